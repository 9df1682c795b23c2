// What is shown is what is stored: once every reply is in, each control takes Python's value.

/** @param {HTMLElement} page @param {Element | null} inUse A field with input still to be sent. */
function matchControls(page, inUse) {
  for (const radio of page.querySelectorAll("[type=radio]")) radio.checked = radio.defaultChecked;
  for (const option of page.querySelectorAll("option[selected]:not(:checked)")) option.selected = true;
  for (const slider of page.querySelectorAll("[type=range]:not(:active)")) {
    if (slider !== inUse) slider.value = slider.defaultValue;
  }
  for (const box of page.querySelectorAll(":is(textarea, [type=text])[data-action]")) {
    if (box !== inUse && box.value !== box.defaultValue) replaceText(box, box.defaultValue);
  }
}

/** Keeps the caret beside the same letters. @param {HTMLTextAreaElement} box @param {string} text */
function replaceText(box, text) {
  const { value, selectionEnd } = box;
  const isBeforeChange = text.startsWith(value.slice(0, selectionEnd));
  const caret = isBeforeChange ? selectionEnd : Math.max(0, text.length - (value.length - selectionEnd));
  box.value = text;
  if (box === document.activeElement) box.setSelectionRange(caret, caret);
}
