// Big Fat Burger, as the table screen needs it.

import { loadStyle } from "../../lib/dom.js";
import { namesOf, t } from "../../lib/text.js";

/** @import {CardsTable} from "./pieces.js" */

export { CardsBoard as Board } from "./board.js";
export { money as scoreText } from "./pieces.js";
export { MoneyCount as Finale, scoreSheet } from "./takings.js";

const STYLES = ["layout", "pieces", "tickets", "counter", "players", "marks", "../score-sheet", "takings"];
await Promise.all(STYLES.map((name) => loadStyle(new URL(`${name}.css`, import.meta.url))));

/** @param {CardsTable} table */
export function tieBreak({ result, seats, view }) {
  if (!result || view.decided_by === null || view.decided_by === "dollars") return "";
  return t(`cards.end.${view.decided_by}`, { name: namesOf({ seats })[result.winners[0]] });
}
