// The teacher's classes in IndexedDB: one record, whose key is new at each change.
// `browser/dashboard.py` decides what to take and what to store.

/** @import { Reply } from "../../pages/client/protocol.js" */
/** @import { Python } from "./python.js" */

const [DATABASE, CLASSES] = ["fishlab", "classes"];

export class StoredClasses {
  /** The record that Python was last given, or gave. @type {IDBValidKey | undefined} */
  #key;
  #wouldLoseWork = false;
  #hasAskedToPersist = false;

  /** @param {Python} python */
  static async open(python) {
    return new StoredClasses(python, await opened().catch(() => undefined));
  }

  /** @param {Python} python @param {IDBDatabase} [database] Left out where storage is forbidden. */
  constructor(python, database) {
    this.python = python;
    this.database = database;
    addEventListener("beforeunload", (event) => this.#wouldLoseWork && event.preventDefault());
  }

  /**
   * Python sees other tabs' changes before it answers, and its own are stored before they show.
   * @param {() => Promise<Reply[]>} answer @returns {Promise<Reply[]>}
   */
  async around(answer) {
    const exchange = async () => {
      await this.#catchUp().catch(() => this.#lose());
      const replies = await answer();
      const news = (await this.#store()) ? JSON.parse(await this.python.call("news")) : [];
      this.#wouldLoseWork = await this.python.call("would_lose_work");
      return [...replies, ...news];
    };
    // There are no locks over plain HTTP, where the check on the key is the only guard.
    return this.database && navigator.locks ? navigator.locks.request(`${DATABASE} ${CLASSES}`, exchange) : exchange();
  }

  async #catchUp() {
    const records = this.#records("readonly");
    const [key] = await result(records.getAllKeys());
    if (key === this.#key) return;
    await this.python.call("found", key && (await result(records.get(key))));
    this.#key = key;
  }

  /** Also when the browser's data is cleared under an open page, which closes its database. */
  async #lose() {
    this.database &&= await opened().catch(() => undefined);
    const forbidden = () => this.python.call("not_stored", "forbidden");
    return this.database ? this.#catchUp().catch(forbidden) : forbidden();
  }

  /** @returns {Promise<boolean>} Whether there was anything to store. */
  async #store() {
    const record = await this.python.call("to_store");
    if (!record) return false;
    try {
      if (await this.#replaceWith(record)) await this.python.call("stored");
      else await this.python.call("not_stored", "overtaken");
    } catch {
      await this.python.call("not_stored", "full");
    }
    return true;
  }

  /** @param {{image?: Uint8Array}} record @returns {Promise<boolean>} False if another tab got there first. */
  async #replaceWith(record) {
    const records = this.#records("readwrite");
    if ((await result(records.getAllKeys()))[0] !== this.#key) return false;
    const key = record.image && `${Date.now()} ${Math.random()}`;
    // The old record goes only if the new one was taken.
    if (key) records.put(record, key);
    if (this.#key) records.delete(this.#key);
    await new Promise((oncomplete, onabort) => Object.assign(records.transaction, { oncomplete, onabort }));
    this.#key = key;
    // Or the browser may drop them when the disk is nearly full.
    if (key && !this.#hasAskedToPersist) navigator.storage?.persist().catch(() => {});
    this.#hasAskedToPersist ||= Boolean(key);
    return true;
  }

  /** @param {IDBTransactionMode} mode */
  #records(mode) {
    return /** @type {IDBDatabase} */ (this.database).transaction(CLASSES, mode).objectStore(CLASSES);
  }
}

async function opened() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(CLASSES);
  const database = await result(request);
  // Or it would hold up whoever is deleting it.
  database.onversionchange = () => database.close();
  return database;
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
