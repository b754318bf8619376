// How far each name has climbed through the levels. docs/playing.md has the rulings.
// Only results are stored, each under its game's id, so none counts twice and two devices' can be put together.

import { knownTable, read, rememberTable, write } from "./device.js";
import { levelOf } from "./text.js";

/** @import {Result, Snapshot} from "./types.js" */
/** @typedef {{id: string, at: number, game: string, name: string, level: number, outcome: string}} ClimbResult */

export const TOP_LEVEL = 8;
export const MOST_HELPED_TURNS = 2;
const LOSSES_TO_GO_DOWN = 3;
const KEY = "burgernight:climb";

/** @param {any} result @returns {result is ClimbResult} */
function isClimbResult(result) {
  const hasText = ["id", "game", "name", "outcome"].every((field) => typeof result?.[field] === "string");
  return hasText && Number.isFinite(result.at) && levelOf(`level${result.level}`) === result.level && result.level > 0;
}

/** As it is stored, with the earliest result first. @returns {{version: number, results: ClimbResult[]}} */
export function climb() {
  const results = read(KEY)?.results;
  return { version: 1, results: Array.isArray(results) ? results.filter(isClimbResult) : [] };
}

/** Those that are here already stay as they are. @param {unknown[]} added @returns {number} how many were damaged */
export function addResults(added) {
  const [sound, { results }] = [added.filter(isClimbResult), climb()];
  const all = new Map([...sound, ...results].map((result) => [result.id, result]));
  if (all.size > results.length) write(KEY, { version: 1, results: [...all.values()].sort((a, b) => a.at - b.at) });
  return added.length - sound.length;
}

/** @param {string} one @param {string} other */
export function isSameName(one, other) {
  return one.toLowerCase() === other.toLowerCase();
}

/** The latest to have played first. */
export function climbers() {
  const names = climb().results.flatMap(({ name }) => name || []);
  return [...new Map(names.reverse().map((name) => [name.toLowerCase(), name])).values()];
}

/** The ids stay, so that opening one of the games does not bring the name back. @param {string} name */
export function forgetClimber(name) {
  const results = climb().results.map((result) => (isSameName(result.name, name) ? { ...result, name: "" } : result));
  write(KEY, { version: 1, results });
}

/** The `level` to play next, and the highest that was `beaten`.
 * @param {string} name @param {string} game @param {ClimbResult[]} [results] */
export function standingOf(name, game, results = climb().results) {
  let [level, beaten, losses] = [1, 0, 0];
  for (const result of results) {
    if (result.game !== game || !name || !isSameName(result.name, name)) continue;
    if (result.outcome === "won" && result.level >= level)
      [level, beaten, losses] = [Math.min(result.level + 1, TOP_LEVEL), Math.max(beaten, result.level), 0];
    if (result.outcome === "lost" && result.level <= level && ++losses === LOSSES_TO_GO_DOWN)
      [level, losses] = [Math.max(level - 1, 1), 0];
  }
  return { level, beaten };
}

/** The seat that is to act has had a hint, or a bot plays for it. @param {Snapshot} table */
export function noteHelp({ id, actor, view }) {
  const [turn, helped] = [`${actor} ${view.turn}`, knownTable(id)?.helped ?? []];
  if (!helped.includes(turn)) rememberTable(id, { helped: [...helped, turn] });
}

/** The luck's fingerprint, which a copy of the game shares. @param {Snapshot} table @param {number} seat */
export function resultId({ commitment }, seat) {
  return `${commitment?.slice(0, 16)} ${seat}`;
}

/** Safe to call whenever a table is seen. @param {Snapshot} table @param {number} [at] */
export function noteResult(table, at = Date.now()) {
  const { game, seats, mine, result, commitment } = table;
  // A lesson and real dice have no commitment: their results are given, or can be corrected.
  if (!result || !commitment || table.retry || !seats.some((seat) => levelOf(seat.bot))) return;
  addResults(
    mine.map((seat) => ({
      id: resultId(table, seat),
      at,
      game,
      name: seats[seat].name,
      ...ruling(table, result, seat),
    })),
  );
}

/** @param {Snapshot} table @param {Result} result @param {number} me */
function ruling({ id, seats, rules }, { standings }, me) {
  const starts = String(rules.head_start ?? "").split(",");
  const bots = seats.flatMap(({ bot }, seat) => {
    const lead = standings[me].map((value, at) => value - standings[seat][at]).find(Boolean) ?? 0;
    const edge = Number(starts[me] ?? 0) - Number(starts[seat] ?? 0);
    return levelOf(bot) ? { level: levelOf(bot), lead: seats[me].resigned ? -1 : lead, edge } : [];
  });
  const ahead = bots.filter(({ lead }) => lead < 0);
  if (ahead.length > bots.length / 2) {
    const outcome = ahead.some(({ edge }) => edge < 0) ? "outrun" : "lost";
    return { level: Math.min(...ahead.map((bot) => bot.level)), outcome };
  }
  const level = Math.max(...bots.map((bot) => bot.level));
  if (bots.some(({ lead }) => lead <= 0)) return { level, outcome: "even" };
  if (bots.some(({ edge }) => edge > 0)) return { level, outcome: "head_start" };
  const helped = knownTable(id)?.helped?.filter((turn) => turn.startsWith(`${me} `)).length ?? 0;
  return { level, outcome: helped > MOST_HELPED_TURNS || seats[me].standing_in ? "helped" : "won" };
}
