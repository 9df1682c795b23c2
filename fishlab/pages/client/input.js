// Turns clicks, typing and chosen files into messages.

/** @import { Message } from "./protocol.js" */
import { showNotice } from "./banner.js";
import { controlName } from "./focus.js";
import { Keys } from "./keys.js";
import { Sliding } from "./sliding.js";
import { noteDownloadLink, takeAway } from "./take_away.js";

const TYPING_DELAY_MS = 200;
const INPUT_METHOD_KEY = 229;

/**
 * @typedef {object} Outlet
 * @property {(message: Message, files?: ArrayBuffer[]) => void} send
 * @property {() => boolean} isAwaitingReply
 * @property {() => number} epoch That of the frame on show.
 * @property {(field: string, message: Message, isWriting: boolean) => void} noteEntry Told of what
 *   has been typed or ticked, which does no harm if it is sent twice.
 */

export class Input {
  /** @type {HTMLInputElement | null} */
  #typedIn = null;
  /** @type {HTMLInputElement | null} */
  composing = null;
  byKeyboard = false;

  /** @param {HTMLElement} root @param {number} maxUpload @param {AbortSignal} signal @param {Outlet} outlet */
  constructor(root, maxUpload, signal, outlet) {
    this.root = root;
    this.maxUpload = maxUpload;
    this.outlet = outlet;
    this.keys = new Keys(root, outlet.isAwaitingReply);
    this.sliding = new Sliding(outlet.send, outlet.isAwaitingReply);
    /** @param {string} type @param {(event: any) => unknown} handler @param {EventTarget} target */
    const on = (type, handler, target = root) => target.addEventListener(type, handler, { signal, capture: true });
    on("click", (event) => this.#click(event));
    on("change", ({ target }) => this.#change(target));
    on("input", ({ target, isComposing }) => this.#type(target, isComposing));
    on("compositionstart", ({ target }) => this.#type(target, true));
    on("compositionend", ({ target }) => this.#type(target, false));
    on("focusout", () => this.sendTyped());
    on("close", ({ target }) => outlet.send(act(target.dataset.closing, "")));
    on("keydown", (event) => this.#press(event));
    // After a reload nothing has the focus, and the keys should work at once.
    on("keydown", (event) => event.target === document.body && this.keys.press(event), document);
    on("pointerdown", ({ target }) => this.#closePopup(target), document);
  }

  /** A field or slider with input that is still to be sent. */
  get typed() {
    return this.#typedIn ?? this.sliding.unsent;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // These keys are the input method's. Safari tells of the last one only by its number.
    if (event.isComposing || event.keyCode === INPUT_METHOD_KEY) return;
    // A held key must not play a string of moves.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    else if (event.key === "Enter") submit(/** @type {Element} */ (event.target));
    if (event.key === "Escape") this.#closePopup(null);
    this.keys.press(event);
  }

  /** @param {Node | null} unlessOn */
  #closePopup(unlessOn) {
    const popup = this.root.querySelector("[data-popup]");
    if (!popup?.contains(unlessOn)) popup?.removeAttribute("open");
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const target = /** @type {Element} */ (event.target);
    noteDownloadLink(target);
    const button = target.closest("button");
    if (!button || button.closest(".fl-banner")) return;
    this.byKeyboard = event.detail === 0;
    // The page redraws faster than a double click, whose second half would land on a new move.
    if ((event.detail > 0 && event.detail % 2 === 0) || takeAway(button)) return;
    const { action, value = "", once, upload, pasted, close } = button.dataset;
    this.sendTyped();
    if (close !== undefined) {
      button.closest("dialog")?.close();
    } else if (upload !== undefined) {
      /** @type {HTMLElement} */ (button.nextElementSibling).click();
    } else if (action && pasted !== undefined) {
      const text = button.closest(".fl-paste")?.querySelector("textarea")?.value ?? "";
      if (this.#fits("That text", new Blob([JSON.stringify(text)]).size)) this.outlet.send(act(action, text));
    } else if (action) {
      // Python ignores a once-only action that was aimed at an earlier frame.
      this.outlet.send({ ...act(action, value), epoch: once === undefined ? null : this.outlet.epoch() });
    }
  }

  /** @param {HTMLInputElement} input */
  #change(input) {
    const { action = "", value = "" } = input.dataset;
    if (input.type === "radio") {
      this.outlet.noteEntry(input.name, act(action, value), false);
      this.outlet.send(act(action, value));
    }
    if (input.type === "checkbox") this.outlet.send(act(action, `${value}:${input.checked}`));
    if (input.matches("select")) this.outlet.send(entered(input));
    if (input.type === "file") this.#upload(input);
  }

  /** @param {HTMLInputElement} field @param {boolean} isComposing */
  #type(field, isComposing) {
    const name = controlName(field);
    if (name && field.type === "range") return this.sliding.move(field, entered(field));
    if (!name || !(field.maxLength > 0)) return;
    this.composing = isComposing ? field : null;
    if (isComposing) return;
    if (this.#typedIn !== field) {
      this.sendTyped();
      setTimeout(() => this.sendTyped(), TYPING_DELAY_MS);
    }
    this.#typedIn = field;
    if (field.matches("textarea")) this.outlet.noteEntry(name, entered(field), !field.closest("[data-unkept]"));
  }

  sendTyped() {
    this.sliding.sendNow();
    const field = this.#typedIn;
    this.#typedIn = null;
    if (field) this.outlet.send(entered(field));
  }

  /** @param {HTMLInputElement} input */
  async #upload(input) {
    const files = [...(input.files ?? [])];
    const names = files.map((file) => file.name);
    const size = files.reduce((total, file) => total + file.size, 0);
    const limit = Number(input.dataset.limit ?? this.maxUpload);
    if (files.length && this.#fits(files.length > 1 ? "That set of files" : names[0], size, limit)) {
      const contents = await Promise.all(files.map((file) => file.arrayBuffer()));
      this.outlet.send({ type: "upload", purpose: input.dataset.purpose, names }, contents);
    }
    input.value = "";
  }

  /** @param {string} what @param {number} size */
  #fits(what, size, limit = this.maxUpload) {
    if (size > limit) showNotice(`${what} is over the limit of ${limit / 1e6} MB.`);
    return size <= limit;
  }
}

/** A field in a box that is marked `data-enter` presses that box's button. @param {Element} field */
function submit(field) {
  if (field.matches("input")) field.closest("[data-enter]")?.querySelector("button")?.click();
}

/** @param {string} action @param {string} value @returns {Message} */
function act(action, value) {
  return { type: "act", action, value };
}

/** What was typed or chosen follows the control's own value. @param {HTMLInputElement} field */
function entered({ dataset, value }) {
  return act(dataset.action ?? "", dataset.value ? `${dataset.value}:${value}` : value);
}
