// What a finished game did to each player's climb, and the level to offer next.

import { climb, MOST_HELPED_TURNS, resultId, standingOf, TOP_LEVEL } from "../lib/climb.js";
import { h } from "../lib/dom.js";
import { botText, levelOf, t } from "../lib/text.js";

/** @import {Snapshot} from "../lib/types.js" */

const WINS = ["won", "helped", "head_start"];

/** For each seat of this device: its result, and its standing just before and after. @param {Snapshot} table */
function steps(table) {
  const { results } = climb();
  return table.mine.flatMap((seat) => {
    const place = results.findIndex((result) => result.name && result.id === resultId(table, seat));
    if (place < 0) return [];
    const { name, game } = results[place];
    const [before, after] = [place, place + 1].map((end) => standingOf(name, game, results.slice(0, end)));
    return { ...results[place], before, after };
  });
}

/** @param {Snapshot} table */
export function climbNotes(table) {
  return steps(table).map(({ name, level, outcome, before, after }) => {
    const line = (/** @type {string} */ key) =>
      h(
        "p.centred.climb-note",
        null,
        t(key, { name, number: level, of: TOP_LEVEL, count: MOST_HELPED_TURNS, text: botText(`level${after.level}`) }),
      );
    if (outcome === "won") return level >= before.level && line(level < TOP_LEVEL ? "climb.won" : "climb.top");
    if (outcome === "lost") return after.level < before.level && line("climb.down");
    return line(`climb.${outcome}`);
  });
}

/** One level up after a win, and one down after the loss that leads there.
 * @param {Snapshot} table @returns {{change: 1 | -1, bot: string} | null} */
export function nextLevel(table) {
  const [all, top] = [steps(table), Math.max(...table.seats.map((seat) => levelOf(seat.bot)))];
  if (all.some(({ outcome }) => WINS.includes(outcome)))
    return top < TOP_LEVEL ? { change: 1, bot: `level${top + 1}` } : null;
  const wentDown = all.some(({ before, after }) => after.level < before.level && top > after.level);
  return wentDown ? { change: -1, bot: `level${top - 1}` } : null;
}
