// Keyboard focus across a redraw: back to the same button, or on to the page's suggestion.

function controlName(element) {
  // A button whose value changes from frame to frame has a data-name.
  const { action, value, name = value } = element.dataset ?? {};
  return action && `${action} ${name}`;
}

function restoreFocus(root, before, name, byKeyboard) {
  const scope = root.querySelector("dialog[open]") ?? root;
  if (scope.contains(before) && !before.disabled && controlName(before) === name) return;
  const controls = [...scope.querySelectorAll("[data-action]:enabled")];
  const next =
    controls.find((control) => controlName(control) === name) ??
    scope.querySelector("[data-autofocus]:not(:disabled)") ??
    controls[0];
  next?.focus({ preventScroll: !byKeyboard && !next.matches("[data-reveal]") });
}

// Goes to the start of a step, its prose included, once every screen has had its new frame.
function turnTo(page) {
  const start = page.closest(".fl-section") ?? page;
  setTimeout(() => {
    const cell = firstCellOfStep(page);
    // The focus would pull the notebook past any cells that the student has yet to run.
    (cell ?? start).focus({ preventScroll: true });
    (cell ?? start).scrollIntoView({ block: "start" });
  });
}

/** In JupyterLab, the cell after the last step's. @param {HTMLElement} page @returns {Element | null} */
function firstCellOfStep(page) {
  let cell = page.closest(".jp-Notebook .jp-Cell");
  while (cell?.previousElementSibling && !cell.previousElementSibling.querySelector(".fishlab")) {
    cell = cell.previousElementSibling;
  }
  return cell;
}
