// Fetches this document's payloads at once, and shows how far that has got. An open page never needs another.

import { DownloadError, given } from "./opened.js";

const STALLED_MS = 20_000;
const TOTAL = Object.values(given.sizes).reduce((sum, size) => sum + size);

export class Downloads {
  #bytes = 0;
  #stall = 0;
  #loading = /** @type {HTMLElement} */ (document.getElementById("fl-loading"));

  constructor() {
    this.#advance(0);
    /** Each one's gzipped bytes, in pieces. @type {Record<string, Promise<Uint8Array<ArrayBuffer>[]>>} */
    this.pieces = Object.fromEntries(Object.keys(given.sizes).map((name) => [name, this.#fetch(name)]));
    // The one file holds each as text, needed or not.
    for (const text of document.querySelectorAll("[id^='payload ']")) text.remove();
    this.all = Promise.all(Object.values(this.pieces));
  }

  /** @param {string} name */
  async fetchAsset(name) {
    return new Blob(await this.pieces[name]);
  }

  /** Python's own, which it has unpacked by now. The page's assets may yet be asked for. */
  letGo() {
    for (const name in this.pieces) if (name.includes(".")) this.pieces[name].then((pieces) => pieces.splice(0));
  }

  /** @param {string} name */
  async unzipped(name) {
    const pieces = await this.pieces[name];
    // Not by way of a Blob, which would send every byte to another process and back.
    const gzipped = new ReadableStream({
      start(stream) {
        for (const piece of pieces) stream.enqueue(piece);
        stream.close();
      },
    });
    const whole = new Response(gzipped.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    return whole.catch(() => Promise.reject(new DownloadError(`${name} is damaged`)));
  }

  /** @param {string} name */
  async #fetch(name) {
    const inside = document.getElementById(`payload ${name}`);
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const pieces = [];
    try {
      const response = await fetch(given.files[name] ?? `data:;base64,${inside?.textContent}`);
      if (!response.ok) throw new Error(`the site answered ${response.status}`);
      const write = (/** @type {Uint8Array<ArrayBuffer>} */ piece) => {
        pieces.push(piece);
        this.#advance(piece.length);
      };
      await response.body?.pipeTo(new WritableStream({ write }));
      const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
      if (size !== given.sizes[name]) throw new Error(`${size} of ${given.sizes[name]} bytes came`);
      return pieces;
    } catch (error) {
      throw new DownloadError(`${name}: ${/** @type {Error} */ (error).message}`);
    }
  }

  /** @param {number} bytes */
  #advance(bytes) {
    const isDone = (this.#bytes += bytes) >= TOTAL;
    // The last tenth of the bar is Python starting.
    /** @type {HTMLProgressElement} */ (this.#loading.querySelector("progress")).value = (0.9 * this.#bytes) / TOTAL;
    /** @type {Element} */ (this.#loading.querySelector("small")).textContent =
      `${(this.#bytes / 1e6).toFixed(1)} of ${(TOTAL / 1e6).toFixed(1)} MB`;
    this.#loading.dataset.stage = isDone ? "starting" : "downloading";
    clearTimeout(this.#stall);
    if (!isDone) this.#stall = setTimeout(() => (this.#loading.dataset.stage = "stalled"), STALLED_MS);
  }
}
