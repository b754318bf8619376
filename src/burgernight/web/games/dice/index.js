// Burger Dice, as the table screen needs it.

import { loadStyle } from "../../lib/dom.js";
import { t } from "../../lib/text.js";

/** @import {DiceTable} from "./pieces.js" */

export { DiceBoard as Board } from "./board.js";
export { scoreSheet } from "./score-sheet.js";

await Promise.all(
  ["dice.css", "../score-sheet.css", "finish.css"].map((file) => loadStyle(new URL(file, import.meta.url))),
);

/** @param {number} score */
export function scoreText(score) {
  return String(score);
}

/** @param {DiceTable} table */
export function tieBreak(table) {
  return table.view.stage === "tie_break" ? t("dice.end.tie_break") : "";
}

/** @param {import("../../lib/types.js").Hint} hint @returns {[string, number][]} */
export function hintFigures({ chances, bust }) {
  /** @type {[string, number][]} */
  const figures = Object.entries(chances).map(([action, chance]) => [t(`dice.hint.${action}`), chance]);
  return bust === null ? figures : [...figures, [t("dice.hint.bust"), bust]];
}

export async function loadRealDiceBoard() {
  return (await import("./real-dice.js")).RealDiceBoard;
}

export async function loadStrategy() {
  return (await import("./strategy.js")).Strategy;
}
