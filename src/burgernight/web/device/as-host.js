// The app's side of the seam in lib/host.js.

import { knownTable, rememberTable } from "../lib/device.js";
import { host } from "../lib/host.js";
import * as database from "./database.js";
import { engine } from "./engine.js";
import { collectGarbageSoon } from "./garbage.js";
import { offline } from "./offline.js";
import { savedGamesPanel } from "./saved-games.js";
import { isSaying, showStatus, showTrouble } from "./status.js";

// The rest of the app is fetched once a first move is made, or nobody seems about to make one.
const FIRST_MOVE_MS = 8000;

/** @param {string} game */
async function puzzlesOf(game) {
  const response = await fetch(`device/puzzles/${game}.bin`);
  if (!response.ok) throw new TypeError(response.statusText);
  return response.blob();
}

/** @type {Partial<typeof host>} */
const app = {
  isServer: false,

  // A browser writes localStorage out only now and then, so one that was killed may have lost a new table's tokens.
  async prepare() {
    try {
      for (const known of await database.all("listings")) {
        if ((knownTable(known.id)?.at ?? 0) < known.at) rememberTable(known.id, known);
      }
    } catch (error) {
      showTrouble(/** @type {Error} */ (error));
    }
  },

  settleIn() {
    showStatus();
    offline.look();
    engine.start().then((ready) => {
      if (ready) setTimeout(() => offline.fetchAll(), FIRST_MOVE_MS);
      // That says so when it fails too, and tries again by itself.
      else if (engine.lacksFiles) offline.fetchAll();
    });
    navigator.serviceWorker?.addEventListener("controllerchange", () => engine.start());
  },

  async ask(path, question) {
    if (path === "server") return fetch("device/offer.json");
    const [, puzzling] = path.match(/^games\/(\w+)\/puzzles\//) ?? [];
    const answer = await engine.ask(path, puzzling ? { ...question, body: await puzzlesOf(puzzling) } : question);
    if (answer.status === 201) navigator.storage?.persist?.();
    // Slow work is going on, which is when memory is shortest.
    if (answer.status === 202) collectGarbageSoon();
    if (/\/(actions|entries)\?/.test(path)) offline.fetchAll();
    return answer;
  },

  listen: (id, line) => engine.listen(id, line),

  remembered(id, known) {
    (known ? database.put("listings", id, known) : database.deleteTable(id)).catch(showTrouble);
  },

  isSaying,

  panel: (place, redraw) => (place === "home" ? offline.panel : savedGamesPanel(redraw)),
};

Object.assign(host, app);
