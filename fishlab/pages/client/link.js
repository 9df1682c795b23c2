// The settings in a page's address. Those in its fragment are never sent to a host.

const FORGOTTEN = "fishlab-setting-forgotten";

/** @param {string[]} keys The names that are wanted. @param {{search: string, hash: string}} address */
export function linkSettings(keys, { search, hash } = location) {
  const given = [...new URLSearchParams(search), ...new URLSearchParams(hash.slice(1))];
  return given.filter(([key]) => keys.includes(key)).sort();
}

/** A browser loads nothing for a link that differs only there. @param {string[]} keys @param {AbortSignal} signal */
export function followFragment(keys, signal) {
  const page = location.pathname + location.search;
  let before = String(linkSettings(keys));
  addEventListener(FORGOTTEN, () => (before = String(linkSettings(keys))), { signal });
  const reload = () => {
    const now = String(linkSettings(keys));
    const isHeading = location.hash && !location.hash.includes("=");
    if (page !== location.pathname + location.search || now === before || isHeading) return;
    history.replaceState({ isNewLink: true }, "");
    location.reload();
  };
  addEventListener("hashchange", reload, { signal });
}

/** So that the next person at this tab neither sees it nor gets it by a reload. @param {string} key */
export function forgetSetting(key) {
  const address = new URL(location.href);
  const others = (/** @type {string} */ part) => part.slice(1).split("&").filter((one) => !one.startsWith(`${key}=`));
  [address.search, address.hash] = [address.search, address.hash].map((part) => others(part).join("&"));
  history.replaceState(history.state, "", address);
  dispatchEvent(new Event(FORGOTTEN));
}

const isNewLink = Boolean(history.state?.isNewLink);
if (isNewLink) history.replaceState(null, "");

/** Whether the document came by a reload, Back or Forward, and not by a link. */
export function wasReloaded() {
  const [loading] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return loading?.type !== "navigate" && !isNewLink;
}
