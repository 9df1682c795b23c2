// Calls the methods of the `Tab` in `worker.js`, and of its open page's `Bridge`.

/** @import { Settings } from "../../pages/client/protocol.js" */
/** @import { Downloads } from "./downloads.js" */
import { TEACHERS_PAYLOAD, given } from "./opened.js";

const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "library.zip"];
const APP = ["app.zip", TEACHERS_PAYLOAD].filter((name) => name in given.sizes);

export class Python {
  /** Answers come in order. @type {{resolve: (value: any) => void, reject: (error: unknown) => void}[]} */
  #waiting = [];
  #worker;

  constructor() {
    // From a disk, a module worker starts only from a data: address.
    const source = document.getElementById("fl-worker")?.textContent ?? "";
    this.#worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
    this.#worker.onmessage = ({ data }) => {
      const call = this.#waiting.shift();
      if (data.error) call?.reject(Object.assign(new Error(), data.error));
      else call?.resolve(data.result);
    };
    this.#worker.onerror = ({ message = "The browser would not start a worker" }) => {
      for (const call of this.#waiting.splice(0)) call.reject(new Error(message));
    };
  }

  /** @param {Downloads} downloads */
  start(downloads) {
    const site = JSON.stringify({ root: given.root, is_one_file: given.isOneFile, index: given.index });
    const sent = [...RUNTIME, ...APP].map(async (name) => {
      const bytes = await downloads.unzipped(name);
      this.#worker.postMessage({ name, bytes }, [bytes]);
    });
    return Promise.all([this.call("start", site, APP), downloads.all, ...sent]);
  }

  /** Later calls go to this page. @param {string} route @returns {Promise<Settings>} */
  async open(route) {
    return JSON.parse(await this.call("open", route));
  }

  /** @param {string} method @param {unknown[]} given @returns {Promise<any>} */
  call(method, ...given) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage({ method, given });
    });
  }
}
