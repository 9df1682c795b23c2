// The user's place across a redraw: how far they have scrolled, and what has the keyboard's focus.

/** @param {Element | null} element @returns {string | undefined} */
export function controlName(element) {
  // A button whose value changes from frame to frame has a data-name.
  const { action, value, name = value } = element instanceof HTMLElement ? element.dataset : {};
  return action && `${action} ${name}`;
}

/**
 * Safari lays a CSS container out before its new nodes are in, and scrolls up to fit the shorter page.
 * @param {HTMLElement} container @param {() => void} redraw
 */
export function holdScroll(container, redraw) {
  // Other browsers keep the place themselves, and a change of min-height would stop them.
  if (CSS.supports("overflow-anchor", "auto")) return redraw();
  container.style.minHeight = `${container.offsetHeight}px`;
  redraw();
  container.getBoundingClientRect(); // Lays it out while it is held.
  container.style.minHeight = "";
}

/**
 * Back to the same button, or on to the page's suggestion.
 * @param {HTMLElement} root @param {Element | null} before What had the focus.
 * @param {string | undefined} name @param {boolean} byKeyboard
 */
export function restoreFocus(root, before, name, byKeyboard) {
  const scope = root.querySelector("dialog[open]") ?? root;
  if (scope.contains(before) && !before?.matches(":disabled") && controlName(before) === name) return;
  // The focus never falls from a page into its pane.
  const own = scope === root && !root.matches("[data-pane]") ? ":not([data-pane] *)" : "";
  const controls = [...scope.querySelectorAll(`[data-action]:enabled${own}`)];
  const next =
    controls.find((control) => controlName(control) === name) ??
    scope.querySelector(`[data-autofocus]:not(:disabled)${own}`) ??
    controls[0];
  if (next instanceof HTMLElement) next.focus({ preventScroll: !byKeyboard && !next.matches("[data-reveal]") });
}

/**
 * Goes to the start of a step, its prose included, once every screen has had its new frame.
 * @param {HTMLElement} step
 */
export function turnTo(step) {
  const start = step.closest(".fl-section") ?? step.closest(".fl-page");
  setTimeout(() => {
    // The focus would pull the notebook past any cells that the student has yet to run.
    const target = (start?.matches(".fl-page") && firstCellOfStep(start)) || start;
    if (!(target instanceof HTMLElement)) return;
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "start" });
  });
}

/** In JupyterLab, goes on from a finished step if the next one's cell has yet to be run. @param {Element} page */
export function turnPast(page) {
  setTimeout(() => {
    const next = page.closest(".jp-Cell")?.nextElementSibling;
    if (!(next instanceof HTMLElement) || page.closest(".jp-Notebook")?.querySelector("[data-current]")) return;
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "start" });
  });
}

/** In JupyterLab, the cell after the last step's. @param {Element} page @returns {Element | null} */
function firstCellOfStep(page) {
  let cell = page.closest(".jp-Notebook .jp-Cell");
  while (cell?.previousElementSibling && !cell.previousElementSibling.querySelector(".fishlab")) {
    cell = cell.previousElementSibling;
  }
  return cell;
}
