// Starts a page of the static site.

import { art } from "../../pages/client/assets.js";
import { Screen } from "../../pages/client/screen.js";
import { checkDevice } from "./check.js";
import { StoredClasses } from "./classes.js";
import { Downloads } from "./downloads.js";
import { keepForOffline } from "./offline.js";
import { given, route, showProblem } from "./opened.js";
import { Python } from "./python.js";
import { WorkerTransport } from "./transport.js";

async function start() {
  if (document.documentElement.dataset.problem || route === "licences") return;
  holdBackLinks();
  const downloads = new Downloads();
  art.load(downloads);
  if (route === "check") return checkDevice(downloads);
  const python = new Python();
  await python.start(route, downloads);
  const classes = route === "teacher" ? await StoredClasses.open(python) : undefined;
  const transport = new WorkerTransport(python, JSON.parse(await python.call("settings")), downloads, classes);
  const root = /** @type {HTMLElement} */ (document.getElementById("fl-screen"));
  new Screen(transport, root, new AbortController().signal);
  await transport.idle;
  for (const standIn of document.querySelectorAll("#fl-first-screen, #fl-loading, .fl-problems")) standIn.remove();
  await keepForOffline(downloads);
  downloads.letGo();
}

/** The first screen's links were written without the class's settings, and would drop them. */
function holdBackLinks() {
  const hasSettings = [...new URLSearchParams(location.search).keys()].some((key) => key !== "page");
  if (route === "check" || !(hasSettings || given.index)) return;
  for (const link of document.querySelectorAll("#fl-first-screen a")) link.removeAttribute("href");
}

start().catch(showProblem);
