// What is shown is what is stored: once every reply is in, each control takes Python's value.

/** @param {HTMLElement} page @param {(Element | null)[]} inUse Fields with input still to be sent. */
export function matchControls(page, inUse) {
  /** @param {string} selector @returns {NodeListOf<HTMLInputElement & HTMLOptionElement>} */
  const all = (selector) => page.querySelectorAll(selector);
  for (const box of all("[type=radio], [type=checkbox]")) box.checked = box.defaultChecked;
  for (const option of all("option[selected]:not(:checked)")) option.selected = true;
  for (const slider of all("[type=range]:not(:active)")) {
    if (!inUse.includes(slider)) slider.value = slider.defaultValue;
  }
  for (const box of all(":is(textarea, [type=text])[data-action]")) {
    if (!inUse.includes(box) && box.value !== box.defaultValue) replaceText(box, box.defaultValue);
  }
}

/** Keeps the caret beside the same letters. @param {HTMLInputElement} box @param {string} text */
function replaceText(box, text) {
  const [value, selectionEnd] = [box.value, box.selectionEnd ?? 0];
  const isBeforeChange = text.startsWith(value.slice(0, selectionEnd));
  const caret = isBeforeChange ? selectionEnd : Math.max(0, text.length - (value.length - selectionEnd));
  box.value = text;
  if (box === document.activeElement) box.setSelectionRange(caret, caret);
}
