// Buttons that copy, download or print. They work with no connection.

/** @param {HTMLElement} button @returns {boolean} Whether it was one of these. */
export function takeAway(button) {
  const { copy, download, text = "", print } = button.dataset;
  if (copy !== undefined) copyText(copy, button);
  else if (download) downloadText(download, text);
  else if (print !== undefined) window.print();
  else return false;
  return true;
}

/** @param {string} text @param {HTMLElement} button */
async function copyText(text, button) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP there is no clipboard API.
    const box = Object.assign(document.createElement("textarea"), { value: text });
    button.after(box);
    box.select();
    copied = document.execCommand("copy");
    box.remove();
    button.focus();
  }
  const result = Object.assign(document.createElement("b"), { role: "status", className: "fl-copied" });
  button.parentElement?.querySelector(".fl-copied")?.remove();
  button.parentElement?.append(result);
  setTimeout(() => (result.textContent = copied ? "Copied" : "Select the text and copy it yourself"));
}

/** @param {string} name @param {string} text */
export function downloadText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
