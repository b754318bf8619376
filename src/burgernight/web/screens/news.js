// Games go on while this device is elsewhere, so the home page asks how each stands.

import { call, refusalOf } from "../lib/api.js";
import { art, thing } from "../lib/art.js";
import { noteResult } from "../lib/climb.js";
import { forgetTable, knownTable, knownTables, rememberSnapshot, rememberTable } from "../lib/device.js";
import { levelOf, namesOf } from "../lib/text.js";

/** @import {KnownTable} from "../lib/device.js" */
/** @import {Snapshot} from "../lib/types.js" */

const MOST_UNFINISHED = 20;
const MOST_FINISHED = 3;

/** Those that have not ended, and those whose seat this device lost and has yet to hear about. */
export function unfinishedTables() {
  const listed = ["lobby", "playing", "unseated"];
  return knownTables().filter((table) => !table.lesson && listed.includes(table.status ?? ""));
}

/** Its players' names in the reader's language. @param {KnownTable} table */
export function knownNames({ names = [], bots = [] }) {
  return namesOf({ seats: names.map((name, seat) => ({ name, bot: bots[seat] })) }).map(String);
}

/** The face of its strongest bot, or else its game's picture. @param {Pick<KnownTable, "game" | "bots">} table */
export function tablePicture({ game = "", bots = [] }) {
  const level = Math.max(0, ...bots.map(levelOf));
  return level ? art("levels", `level${level}`) : thing(game);
}

/** Brings what this device remembers up to date, and finds rematches that it is invited to.
 * @param {boolean} onlyRematches since looking at a lobby would count as being in it
 * @returns {AsyncGenerator<Snapshot | null>} each table as it is asked about, or null if it gave no answer */
export async function* askAboutTables(onlyRematches) {
  const finished = knownTables().filter((table) => table.status === "over" && !table.lesson);
  const due = [
    ...unfinishedTables().slice(0, onlyRematches ? 0 : MOST_UNFINISHED),
    ...finished.slice(0, MOST_FINISHED),
  ];
  for (const known of due) {
    const table = known.status === "unseated" ? null : await askAbout(known);
    if (table?.rematch && table.rematch !== known.rematch && !knownTable(table.rematch)) {
      rememberTable(table.rematch, { tokens: known.tokens, status: "lobby", invited: true });
      due.push(/** @type {KnownTable} */ (knownTable(table.rematch)));
    }
    yield table;
  }
}

/** @param {KnownTable} known */
async function askAbout({ id, tokens, status, game, at }) {
  try {
    /** @type {Snapshot} */
    const table = await call("GET", `tables/${id}`, { tokens });
    rememberSnapshot(table, { rematch: table.rematch, at });
    noteResult(table);
    return table;
  } catch (error) {
    const refused = refusalOf(error).status;
    if (status === "over") return null;
    if (refused === 410 || (refused === 401 && !game)) forgetTable(id);
    else if (refused === 401) rememberTable(id, { status: "unseated", at });
    return null;
  }
}
