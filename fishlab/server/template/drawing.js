// Draws each widget once its model has arrived, however late that is. Voilà's own renderer looks
// for two seconds by the clock, so a browser that stalls for longer would never draw the page.

/** @template T @param {() => T} found @returns {Promise<T>} */
async function whenFound(found) {
  while (!found()) await new Promise((resolve) => setTimeout(resolve, 20));
  return found();
}

/** @returns {Promise<void>} */
async function drawWidgets() {
  const app = await whenFound(() => /** @type {any} */ (window).jupyterapp);
  const manager = await app.widgetManagerPromise.promise;
  const outputs = [...document.querySelectorAll("script[data-widget]")];
  const ids = outputs.map((output) => JSON.parse(output.textContent ?? "").model_id);
  // One that was closed while the notebook ran never comes.
  await whenFound(() => manager.restoredStatus || ids.every((id) => manager.has_model(id)));
  // All are ready before any is drawn, since the first screen's arrival is answered on every one.
  const models = await Promise.all(ids.map((id) => manager.has_model(id) && manager.get_model(id)));
  models.forEach(async (model, index) => {
    if (!model) return;
    const { luminoWidget } = await manager.create_view(model);
    luminoWidget.constructor.attach(luminoWidget, outputs[index].parentElement);
  });
}

drawWidgets();
