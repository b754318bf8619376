// What this device remembers: its preferences, and the tables at which it holds seats.

import { host } from "./host.js";

/** @import {Result, Snapshot} from "./types.js" */

/**
 * @typedef {object} Preferences
 * @property {string} [language]
 * @property {string} theme "auto", "light" or "dark"
 * @property {boolean} sound
 * @property {number} speed of animations
 * @property {string} [name]
 * @property {string} [character]
 * @property {boolean} [pointsOnly] with real dice
 * @property {Record<string, any>} setups the last set-up of each game
 */

/**
 * @typedef {object} KnownTable
 * @property {string} id
 * @property {string[]} tokens
 * @property {number} at when it was last played here
 * @property {string} [game]
 * @property {string[]} [names]
 * @property {(string | null)[]} [bots] the level of each of those, or null for a person
 * @property {string} [status] a snapshot's, or "unseated" once the tokens have stopped working
 * @property {string} [firstGame] of its run of rematches, all of which take the same tokens
 * @property {string | null} [rematch] the one that this device has heard of
 * @property {{entries: string[], place: {turn: number, index: number}}} [unsent] real-dice entries that the server has not stored yet
 * @property {boolean} [left] after resigning, so that it is not listed until it has a result
 * @property {boolean} [invited] to a rematch that it has not opened yet
 * @property {boolean} [lesson]
 * @property {boolean} [retry] a second try from a position of another game
 * @property {string[]} [helped] each seat and turn in which it had a hint or a stand-in
 * @property {string | null} [commitment] as this device first saw it
 * @property {Result | null} [result]
 */

const TABLE_PREFIX = "burgernight:table:";
const PREFERENCES = "burgernight:preferences";

/** Stands in where the browser refuses to store, so that a game still works until the tab closes.
 * @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function read(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value null removes it */
export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

function storedKeys() {
  try {
    return [...new Set([...Object.keys(localStorage), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}

/** Whether something will be forgotten when the tab closes. */
export function hasUnsaved() {
  return unsaved.size > 0;
}

/** @type {Preferences} */
export const preferences = { theme: "auto", sound: true, speed: 1, setups: {}, ...read(PREFERENCES) };

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  write(PREFERENCES, Object.assign(preferences, read(PREFERENCES), changes));
  applyTheme();
}

export function applyTheme() {
  document.documentElement.dataset.theme = preferences.theme;
}

/** @param {string} id @returns {KnownTable | null} */
export function knownTable(id) {
  return read(TABLE_PREFIX + id);
}

/** @param {string} id @param {KnownTable | null} known */
function writeTable(id, known) {
  write(TABLE_PREFIX + id, known);
  host.remembered(id, known);
}

/** The latest first. @returns {KnownTable[]} */
export function knownTables() {
  const keys = storedKeys().filter((key) => key.startsWith(TABLE_PREFIX));
  return keys.flatMap((key) => read(key) ?? []).sort((a, b) => b.at - a.at);
}

/** Tokens are added to those already held. @param {string} id @param {Partial<KnownTable>} facts */
export function rememberTable(id, facts) {
  const before = knownTable(id);
  const tokens = [...new Set([...(before?.tokens ?? []), ...(facts.tokens ?? [])])];
  const commitment = before?.commitment ?? facts.commitment;
  const stillOver = before?.status === "over" && (facts.status ?? "over") === "over";
  const at = facts.at ?? (stillOver ? before.at : Date.now());
  writeTable(id, { ...before, ...facts, id, tokens, commitment, at });
}

/** What lists of games show of a table at which this device has a seat.
 * @param {Snapshot} table @param {Partial<KnownTable>} [more] */
export function rememberSnapshot(table, more = {}) {
  const { id, game, seats, status, result, commitment, lesson, first_game } = table;
  rememberTable(id, {
    game,
    names: seats.flatMap((seat) => seat.name ?? []),
    bots: seats.flatMap((seat) => (seat.name ? [seat.bot] : [])),
    status,
    result,
    lesson: Boolean(lesson),
    retry: Boolean(table.retry),
    firstGame: first_game,
    // A commitment proves something only if it was seen before the end.
    ...(status === "over" ? {} : { commitment }),
    ...more,
  });
}

/** The tokens held at any game of this table's run of rematches, the latest first. @param {Snapshot} table */
export function tokensOfRun({ first_game }) {
  const run = knownTables().filter(
    (known) => known.status !== "unseated" && (known.firstGame ?? known.id) === first_game,
  );
  return [...new Set(run.flatMap((known) => known.tokens))];
}

/** @param {string} id @param {string} token */
export function forgetToken(id, token) {
  const known = knownTable(id);
  if (known) writeTable(id, { ...known, tokens: known.tokens.filter((each) => each !== token) });
}

/** @param {string} id */
export function forgetTable(id) {
  writeTable(id, null);
}
