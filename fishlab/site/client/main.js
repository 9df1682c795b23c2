// Starts the static site in a tab.

import { art } from "../../pages/client/assets.js";
import { wasReloaded } from "../../pages/client/link.js";
import { checkDevice } from "./check.js";
import { Downloads } from "./downloads.js";
import { Links } from "./links.js";
import { keepForOffline } from "./offline.js";
import { firstRoute, given, showProblem } from "./opened.js";
import { Stage, holdBackLinks } from "./stage.js";

async function start() {
  if (document.documentElement.dataset.problem || firstRoute === "licences") return;
  const downloads = new Downloads();
  art.load(downloads);
  if (firstRoute === "check") return checkDevice(downloads);
  holdBackLinks();
  const stage = new Stage(downloads);
  // A teacher's page shares its document and its Python with no other.
  if (firstRoute in given.studentsPages) new Links(stage);
  await stage.open(firstRoute, wasReloaded());
  await stage.firstShown;
  await keepForOffline(downloads);
  downloads.letGo();
}

start().catch(showProblem);
