// What the screens of one page have in common while one person has it open. JupyterLab's tab and
// its kernel both outlast that person, and so does every widget's last frame.

/** @import { Transport } from "./protocol.js" */
import { hideBanner } from "./banner.js";
import { wasReloaded } from "./link.js";
import { StoredWork } from "./storage.js";

/** By storage key. @type {Record<string, StoredWork>} */
const storedWork = {};
/** By what holds the page, and then by storage key. @type {WeakMap<object, Record<string, Visit>>} */
const visits = new WeakMap();

export class Visit {
  /** The page's own words for a lost connection. */
  ifLost = "";
  hasArrived = false;
  /** The ids of the arrivals that have been sent. @type {Set<string | null | undefined>} */
  arrivals = new Set();
  #isAdmitted = false;
  #admit = () => {};
  /** Settles once Python has answered an arrival. Any frame before that may be someone else's. */
  admitted = new Promise((resolve) => (this.#admit = () => resolve(null)));
  /** The root of the screen that speaks for the page. @type {HTMLElement | undefined} */
  main;

  /** @param {string} key @param {Transport} transport */
  static to(key, { notebook, opening }) {
    const holder = notebook ?? opening ?? window;
    const held = visits.get(holder) ?? {};
    visits.set(holder, held);
    return (held[key] ??= new Visit(key, opening?.isReturn ?? (!storedWork[key] && wasReloaded())));
  }

  /** @param {string} key @param {boolean} followsReload */
  constructor(key, followsReload) {
    this.followsReload = followsReload;
    this.stored = storedWork[key] ??= new StoredWork(key);
    // It holds the last person's code.
    hideBanner("lost");
  }

  /** Whether a reply may be shown. @param {string | null | undefined} answers The id that it quotes. */
  admits(answers) {
    this.#isAdmitted ||= this.arrivals.has(answers);
    if (this.#isAdmitted) this.#admit();
    return this.#isAdmitted;
  }
}
