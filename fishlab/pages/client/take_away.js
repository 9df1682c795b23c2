// Buttons that copy, download or print. They work with no connection.

import { copyText } from "./copying.js";
import { offerWayOut } from "./framed.js";

const NO_DOWNLOAD = "Did nothing download?";

/** @param {HTMLElement} button @returns {boolean} Whether it was one of these. */
export function takeAway(button) {
  const { copy, download, text = "", print } = button.dataset;
  if (copy !== undefined) copyText(copy, button);
  else if (download) saveFile({ name: download, text });
  else if (print !== undefined) printPage();
  else return false;
  return true;
}

function printPage() {
  window.print();
  offerWayOut("Did nothing print?");
}

/** The browser follows a download's link by itself. @param {Element} clicked */
export function noteDownloadLink(clicked) {
  if (clicked.closest("a[download]")) offerWayOut(NO_DOWNLOAD);
}

/** @param {{name: string, text?: string, base64?: string}} file */
export function saveFile({ name, text, base64 = "" }) {
  const content = text ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
  offerWayOut(NO_DOWNLOAD, text === undefined ? undefined : { name, text });
}
