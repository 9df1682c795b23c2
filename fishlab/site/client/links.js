// Follows links between students' pages within this document, so that Python starts once in a tab.
// Whenever that cannot be done, the browser loads the address as it would have.

/** @import { Stage } from "./stage.js" */
import { published, studentsRouteAt } from "./published.js";

export class Links {
  /** The address of the page on show. After Back, the browser's own is ahead of it. */
  #shown = withoutHash(location);
  /** How far down each page was when it was left. @type {Map<string, number>} */
  #scrolled = new Map();
  /** Where the visitor last asked to go, until they are there. @type {URL | undefined} */
  #wanted;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    addEventListener("click", (event) => this.#click(event));
    addEventListener("popstate", () => this.#go(new URL(location.href), true));
    // After a reload, the browser finds the place itself.
    addEventListener("pagehide", () => (history.scrollRestoration = "auto"));
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const link = /** @type {Element} */ (event.target).closest("a[href]:not([target], [download])");
    const isPlain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!(link instanceof HTMLAnchorElement && isPlain) || event.defaultPrevented) return;
    if (!studentsRouteAt(link.href) || withoutHash(link) === withoutHash(location)) return;
    event.preventDefault();
    this.#go(new URL(link.href), false);
  }

  /** @param {URL} address @param {boolean} isReturn By Back or Forward, which have changed the address already. */
  async #go(address, isReturn) {
    const { stage } = this;
    const isThere = isReturn && withoutHash(address) === this.#shown;
    stage.showBusy(!isThere);
    this.#wanted = isThere ? undefined : address;
    if (isThere) return;
    const route = studentsRouteAt(address.href) ?? "";
    const page = await published(address, route);
    const canStay = (await stage.finish()) && route && page.isThisRelease;
    if (this.#wanted !== address) return;
    this.#wanted = undefined;
    if (!(canStay && (isReturn || addToHistory(address)))) {
      // The browser may keep this page, and bring it back as it is.
      stage.showBusy(false);
      return isReturn ? location.reload() : location.assign(address);
    }
    this.#scrolled.set(this.#shown, scrollY);
    this.#shown = withoutHash(address);
    const top = (isReturn && this.#scrolled.get(this.#shown)) || 0;
    await stage.turnTo(route, { isReturn, top, firstScreen: page.firstScreen });
  }
}

/** @param {URL} address @returns {boolean} False where the browser forbids it, as in some frames. */
function addToHistory(address) {
  try {
    // The browser would scroll the page that is being left, since the next is not yet drawn.
    history.scrollRestoration = "manual";
    history.pushState(null, "", address);
    return true;
  } catch {
    return false;
  }
}

/** @param {{href: string}} address */
function withoutHash({ href }) {
  return href.split("#")[0];
}
