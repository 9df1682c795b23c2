// Fetches every payload at once, and shows how far that has got. An open page never needs another.

import { DownloadError, given } from "./opened.js";

const STALLED_MS = 20_000;
const TOTAL = Object.values(given.sizes).reduce((sum, size) => sum + size);

export class Downloads {
  #bytes = 0;
  #stall = 0;
  #loading = /** @type {HTMLElement} */ (document.getElementById("fl-loading"));

  constructor() {
    this.#advance(0);
    /** @type {Record<string, Promise<Blob>>} */
    this.gzipped = Object.fromEntries(Object.keys(given.sizes).map((name) => [name, this.#fetch(name)]));
    this.all = Promise.all(Object.values(this.gzipped));
  }

  /** @param {string} name */
  fetchAsset(name) {
    return this.gzipped[name];
  }

  /** @param {string} name */
  async unzipped(name) {
    const stream = (await this.gzipped[name]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).arrayBuffer().catch(() => Promise.reject(new DownloadError(`${name} is damaged`)));
  }

  /** @param {string} name */
  async #fetch(name) {
    const inside = document.getElementById(`payload ${name}`);
    inside?.remove();
    const counting = new TransformStream({
      transform: (chunk, onward) => {
        this.#advance(chunk.length);
        onward.enqueue(chunk);
      },
    });
    try {
      const response = await fetch(given.files[name] ?? `data:;base64,${inside?.textContent}`);
      if (!response.ok) throw new Error(`the site answered ${response.status}`);
      const blob = await new Response(response.body?.pipeThrough(counting)).blob();
      if (blob.size !== given.sizes[name]) throw new Error(`${blob.size} of ${given.sizes[name]} bytes came`);
      return blob;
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
