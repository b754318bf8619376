// Burger Dice, as the table screen needs it.

import { loadStyle } from "../../lib/dom.js";
import { t } from "../../lib/text.js";

/** @import {DiceTable} from "./pieces.js" */

export { DiceBoard as Board } from "./board.js";
export { scoreSheet } from "./score-sheet.js";

await loadStyle(new URL("dice.css", import.meta.url));

/** @param {number} score */
export function scoreText(score) {
  return String(score);
}

/** @param {DiceTable} table */
export function tieBreak(table) {
  return table.view.stage === "tie_break" ? t("dice.end.tie_break") : "";
}
