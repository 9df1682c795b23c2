// JupyterLab cuts its address down to a file's path whenever another of its tabs is shown. A class's
// settings, or a teacher's whole lesson, would be lost with the rest.

/** Each notebook's address when it was last on show, by its path. @type {Map<string, string>} */
const lastSeen = new Map();

/** @param {string | URL} address @returns {string} With the settings that it once had, if it has none. */
function restored(address) {
  const { href, pathname, search, hash } = new URL(address, location.href);
  return search || hash ? href : (lastSeen.get(pathname) ?? href);
}

export function keepSettingsInJupyterLab() {
  if (lastSeen.size || !document.querySelector(".jp-LabShell")) return;
  const opened = new URL(performance.getEntriesByType("navigation")[0]?.name ?? location.href);
  opened.searchParams.delete("token");
  lastSeen.set(opened.pathname, opened.href);
  history.replaceState(history.state, "", restored(location.href));
  const push = history.pushState.bind(history);
  history.pushState = (state, unused, address) => {
    lastSeen.set(location.pathname, location.href);
    push(state, unused, address && restored(address));
  };
}
