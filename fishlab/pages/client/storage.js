// A page's work in the browser: the tab's own copy, and each owner's, which every tab shares.
// Python decides which work is newest. This only reports what it finds, and never writes over
// anything that Python has not seen. School policy can block storage, so each use is guarded.

/** @import { Copy, Message, TabCopy, Work } from "./protocol.js" */

const STORAGE_VERSION = 2;

export class StoredWork {
  /** What was shared when last reported or written, by owner. @type {Map<string, string>} */
  #seen = new Map();
  #reports = 0;
  #latest = 0;

  /** @param {string} key Empty for a page that stores nothing here. */
  constructor(key) {
    this.key = key;
  }

  /** Later than every stored change, even if the clock has been put back. @returns {number} */
  now() {
    return (this.#latest = Math.max(Date.now(), this.#latest + 1));
  }

  /** Whether the browser forbids storing anything. One that is full is found out by `write`. */
  get isForbidden() {
    try {
      return !(localStorage && sessionStorage);
    } catch {
      return true;
    }
  }

  /** Whether another tab has changed anything since the last report. @returns {boolean} */
  get hasNews() {
    return this.#news().length > 0;
  }

  /**
   * Whatever other tabs have changed since the last report, or `everything`.
   * @returns {{stored: Record<string, Copy>, report: number}}
   */
  report(everything = false) {
    const news = everything ? [...this.#shared()] : this.#news();
    if (news.length) this.#reports += 1;
    for (const [owner, raw] of news) this.#seen.set(owner, raw);
    const stored = Object.fromEntries(news.map(([owner, raw]) => [owner, this.#asCopy(parsed(raw))]));
    return { stored, report: this.#reports };
  }

  /** @returns {TabCopy} */
  tab() {
    const notes = parsed(this.#fromTab("@notes"));
    return { ...this.#asCopy({ ...notes, text: this.#fromTab("") }), place: String(notes.place ?? "") };
  }

  /** By field, what `noteTyping` holds. @returns {[string, Message][]} */
  typing() {
    return Object.entries(parsed(this.#fromTab("@typing")));
  }

  /**
   * Leaves what is shared alone while it has news: the reply to the next report brings both together.
   * @param {Work} work
   * @returns {boolean} False if the browser refuses to store someone’s work.
   */
  write({ tab: { text, ...notes }, shared, report }) {
    if (!this.key) return true;
    try {
      sessionStorage.setItem(this.key, text);
      sessionStorage.setItem(`${this.key}@notes`, JSON.stringify(notes));
      if (report !== this.#reports || this.hasNews) return true;
      for (const [owner, copy] of Object.entries(shared)) {
        const raw = JSON.stringify({ version: STORAGE_VERSION, ...copy });
        localStorage.setItem(`${this.key}#${owner}`, raw);
        this.#seen.set(owner, raw);
      }
      return true;
    } catch {
      // The dashboard has only its place to lose.
      return Object.keys(shared).length === 0;
    }
  }

  /**
   * Typing that Python has not yet answered, so that it outlives a reload.
   * @param {string} field @param {Message} [message] Left out once it has been answered.
   */
  noteTyping(field, message) {
    if (!this.key) return;
    const typing = { ...parsed(this.#fromTab("@typing")), [field]: message };
    try {
      sessionStorage.setItem(`${this.key}@typing`, JSON.stringify(typing));
    } catch {
      // The next write says that nothing is being stored.
    }
  }

  /** @returns {[string, string][]} */
  #news() {
    return [...this.#shared()].filter(([owner, raw]) => raw !== this.#seen.get(owner));
  }

  /** @returns {Generator<[string, string]>} */
  *#shared() {
    if (!this.key) return;
    try {
      for (const place of Object.keys(localStorage).filter((key) => key.startsWith(`${this.key}#`))) {
        yield [place.slice(this.key.length + 1), localStorage.getItem(place) ?? ""];
      }
    } catch {
      return;
    }
  }

  /** @param {string} suffix @returns {string} */
  #fromTab(suffix) {
    try {
      return (this.key && sessionStorage.getItem(this.key + suffix)) || "";
    } catch {
      return "";
    }
  }

  /** @param {{text?: unknown, times?: object}} found @returns {Copy} */
  #asCopy({ text, times }) {
    const entries = Object.entries(times ?? {}).filter(([, time]) => Number.isSafeInteger(time));
    this.#latest = Math.max(this.#latest, ...entries.map(([, time]) => time));
    return { text: typeof text === "string" ? text : "", times: Object.fromEntries(entries) };
  }
}

/** What all pages share, which is never private. @param {string} [changed] @returns {string} */
export function preferences(changed) {
  try {
    if (changed) localStorage.setItem("fishlab:preferences", changed);
    return localStorage.getItem("fishlab:preferences") ?? "";
  } catch {
    return "";
  }
}

/** @param {string} json @returns {Record<string, any>} */
function parsed(json) {
  try {
    return JSON.parse(json) ?? {};
  } catch {
    return {};
  }
}
