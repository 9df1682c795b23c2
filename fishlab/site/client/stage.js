// The page on show, and the change from one to the next in the same Python.

/** @import { Downloads } from "./downloads.js" */
import { Screen } from "../../pages/client/screen.js";
import { StoredClasses } from "./classes.js";
import { given, showProblem } from "./opened.js";
import { Python } from "./python.js";
import { WorkerTransport } from "./transport.js";

// A page whose Python takes longer than this to store its work is left for a new Python.
const PATIENCE_MS = 5000;

const html = document.documentElement;
const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

export class Stage {
  #python = new Python();
  #closer = new AbortController();
  /** @type {Screen | undefined} */
  #screen;
  #noteShown = () => {};
  /** Settles when Python has drawn its first page. */
  firstShown = new Promise((resolve) => (this.#noteShown = () => resolve(null)));

  /** @param {Downloads} downloads */
  constructor(downloads) {
    this.downloads = downloads;
    this.started = this.#python.start(downloads);
  }

  /**
   * Whatever is on show stays until Python has drawn this page.
   * @param {string} route @param {boolean} isReturn @returns {Promise<boolean>} False if another took its turn.
   */
  async open(route, isReturn) {
    this.#closer.abort();
    this.#screen = undefined;
    const [python, { signal }] = [this.#python, (this.#closer = new AbortController())];
    await this.started;
    if (signal.aborted) return false;
    const settings = await python.open(route);
    const classes = route === "teacher" ? await StoredClasses.open(python) : undefined;
    if (signal.aborted) return false;
    const transport = new WorkerTransport(python, settings, this.downloads, { isReturn }, classes);
    const root = element("fl-screen").appendChild(document.createElement("div"));
    this.#screen = new Screen(transport, root, signal);
    await transport.idle;
    if (signal.aborted) return false;
    while (root.previousSibling) root.previousSibling.remove();
    for (const standIn of document.querySelectorAll("#fl-first-screen, #fl-loading, .fl-problems")) standIn.remove();
    this.#noteShown();
    if (route === "home") this.#warmUp(signal);
    return true;
  }

  /** @returns {Promise<boolean>} Whether this page has stored its work, and Python is fit for another. */
  async finish() {
    if (html.dataset.problem || this.#screen?.transport.isWorking() === false) return false;
    const stored = Promise.resolve(this.#screen?.finish()).then(() => true);
    return Promise.race([stored, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, false))]);
  }

  /** @param {boolean} isBusy */
  showBusy(isBusy) {
    element("fl-screen").ariaBusy = isBusy ? "true" : null;
  }

  /**
   * Does what a browser does for a new document: its title, its focus and its scrolling.
   * @param {string} route @param {{isReturn: boolean, top: number, firstScreen: () => string}} how
   */
  async turnTo(route, { isReturn, top, firstScreen }) {
    html.dataset.route = route;
    document.title = given.studentsPages[route];
    for (const left of element("fl-screen").children) /** @type {HTMLElement} */ (left).inert = true;
    focusTheStart();
    if (element("fl-first-screen")) {
      element("fl-first-screen").innerHTML = firstScreen();
      holdBackLinks();
      scrollTo({ top, behavior: "instant" });
      element("fl-arrived").textContent = document.title;
    }
    if (!(await this.open(route, isReturn).catch(showProblem))) return;
    this.showBusy(false);
    scrollTo({ top, behavior: "instant" });
    if (element("fl-arrived").textContent !== document.title) element("fl-arrived").textContent = document.title;
  }

  /** One page at a time, so that a click never waits for more than one. @param {AbortSignal} signal */
  async #warmUp(signal) {
    do await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    while (!signal.aborted && (await this.#python.call("warm_up")));
  }
}

/** The first screen's links were written without the class's settings, and would drop them. */
export function holdBackLinks() {
  const hasSettings = [...new URLSearchParams(location.search).keys()].some((key) => key !== "page");
  if (!(hasSettings || location.hash.includes("=") || given.index)) return;
  for (const link of document.querySelectorAll("#fl-first-screen a")) link.removeAttribute("href");
}

/** So that Tab goes to the new page's first control, and its shortcuts work at once. */
function focusTheStart() {
  if (!document.hasFocus()) return;
  document.body.tabIndex = -1;
  document.body.focus({ preventScroll: true });
  document.body.removeAttribute("tabindex");
}
