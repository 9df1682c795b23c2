// What only the editor needs from the browser.

const LONGEST_SIDES = [1000, 800, 640, 480];
// Six of these fit in a lesson.
const PICTURE_BYTES = 100_000;
const BOXES = ".fl-edit-field > :is(textarea, input)";
const ONE_LINE = `${BOXES}:is(input, [data-action=edit-type])`;
const BUSY = ".fl-page[aria-busy]";

/** A phone's photo is far too large for a link, and says where it was taken. @param {File} file */
async function smaller(file) {
  const picture = new Image();
  picture.src = URL.createObjectURL(file);
  await picture.decode().finally(() => URL.revokeObjectURL(picture.src));
  let jpeg = new Blob();
  for (const side of LONGEST_SIDES) {
    jpeg = await drawn(picture, Math.min(1, side / Math.max(picture.width, picture.height)));
    if (jpeg.size <= PICTURE_BYTES) break;
  }
  return new File([jpeg], file.name);
}

/** @param {HTMLImageElement} picture @param {number} scale */
function drawn(picture, scale) {
  const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // A JPEG would show a clear background as black.
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.75 });
}

/** Swaps the chosen file before the page sends it. @param {Event} event */
async function shrinkPicture(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const file = input.matches("[data-purpose=picture]") && input.files?.[0];
  if (!file || "isShrunk" in event) return;
  event.stopPropagation();
  const chosen = new DataTransfer();
  // Python has the words for one that is no picture.
  chosen.items.add(await smaller(file).catch(() => new File([], file.name)));
  input.files = chosen.files;
  input.dispatchEvent(Object.assign(new Event("change", { bubbles: true }), { isShrunk: true }));
}

/** A link that holds the draft must wait for the last of the typing. @param {MouseEvent} event */
function followLatest(event) {
  if (!(/** @type {Element} */ (event.target).closest(`${BUSY} [data-latest]`))) return;
  event.preventDefault();
  const waiting = setInterval(() => {
    if (document.querySelector(BUSY)) return;
    clearInterval(waiting);
    /** @type {HTMLElement | null} */ (document.querySelector("[data-latest]"))?.click();
  }, 50);
}

/** A box that is being typed in has the browser's own undo. @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  if (/** @type {Element} */ (event.target).matches("textarea, [type=text]")) return;
  const action = key === "y" || event.shiftKey ? "edit-redo" : "edit-undo";
  /** @type {HTMLElement | null} */ (document.querySelector(`[data-action=${action}]`))?.click();
}

/** Only a step's prose has lines, so Enter goes on to the next box. @param {KeyboardEvent} event */
function enterGoesOn(event) {
  const box = /** @type {Element} */ (event.target);
  if (event.key !== "Enter" || event.isComposing || !box.matches(ONE_LINE)) return;
  event.preventDefault();
  const boxes = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(BOXES)]);
  boxes.slice(boxes.indexOf(/** @type {HTMLElement} */ (box)) + 1).find((one) => one.offsetParent)?.focus();
}

document.addEventListener("keydown", enterGoesOn);
document.addEventListener("change", shrinkPicture, { capture: true });
document.addEventListener("click", followLatest, { capture: true });
document.addEventListener("keydown", undoByKey);

export {};
