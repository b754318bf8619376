// Start-up and routing. Routes live after the "#", so the pages work under any path prefix,
// and a private link's token never reaches a server's log.

import { loadServerInfo } from "./lib/api.js";
import { applyTheme } from "./lib/device.js";
import { host } from "./lib/host.js";
import { closeSheets } from "./lib/sheet.js";
import { lastResort, loadAllPhrases, loadLanguage, useOwnNames } from "./lib/text.js";
import "./lib/touches.js";

/** @typedef {new (...parts: string[]) => HTMLElement} ScreenClass */

/** @type {Record<string, () => Promise<{default: ScreenClass}>>} */
const ROUTES = {
  home: () => import("./screens/home.js"),
  new: () => import("./screens/setup.js"),
  rules: () => import("./screens/rules.js"),
  cards: () => import("./screens/cards.js"),
  strategy: () => import("./screens/strategy.js"),
  history: () => import("./screens/history.js"),
  replay: () => import("./screens/replay.js"),
  review: () => import("./screens/review.js"),
  puzzle: () => import("./screens/puzzle.js"),
  t: () => import("./table/screen.js"),
};

const stage = /** @type {HTMLElement} */ (document.getElementById("screen"));

async function showRoute() {
  const hash = location.hash;
  const [name = "", ...parts] = hash.split("/").slice(1);
  const route = Object.hasOwn(ROUTES, name) ? name : "home";
  const [screen] = await Promise.all([ROUTES[route](), route === "home" || loadAllPhrases()]);
  if (hash !== location.hash) return;
  closeSheets();
  useOwnNames(false);
  // A screen reader would otherwise be left on a control that is gone.
  if (stage.querySelector("main")) stage.focus({ preventScroll: true });
  stage.replaceChildren(new screen.default(...parts));
  scrollTo(0, 0);
}

function showLastResort() {
  const page = Object.assign(document.createElement("main"), { className: "page" });
  page.append(Object.assign(document.createElement("p"), { className: "notice", textContent: lastResort() }));
  stage.replaceChildren(page);
}

function showUnreachable() {
  showLastResort();
  setTimeout(start, 2000);
}

/** A browser never retries a module that failed to load, so only a fresh page can. Too early, that is an error page.
 * @param {string} hash of the screen that failed */
async function reloadOnceReachable(hash) {
  if (hash === location.hash) showLastResort();
  while (hash === location.hash) {
    await new Promise((resolve) => setTimeout(resolve, 2000));
    const answer = await fetch(location.pathname, { cache: "no-store" }).catch(() => null);
    if (answer?.ok && hash === location.hash) return location.reload();
  }
}

async function start() {
  try {
    const [{ languages }] = await Promise.all([loadServerInfo(), host.prepare()]);
    await loadLanguage(languages);
  } catch {
    return showUnreachable();
  }
  const route = (hash = location.hash) => showRoute().catch(() => reloadOnceReachable(hash));
  addEventListener("hashchange", () => route());
  await route();
  host.settleIn();
}

applyTheme();
start();
