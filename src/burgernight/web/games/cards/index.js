// Big Fat Burger, as the table screen needs it.

import { loadStyle } from "../../lib/dom.js";
import { t } from "../../lib/text.js";

/** @import {CardsTable} from "./pieces.js" */

export { CardsBoard as Board } from "./board.js";
export { money as scoreText } from "./pieces.js";

const STYLES = ["layout", "pieces", "tickets", "counter", "players", "marks"];
await Promise.all(STYLES.map((name) => loadStyle(new URL(`${name}.css`, import.meta.url))));

/** @param {CardsTable} table */
export function tieBreak({ result, seats }) {
  if (!result?.winners.length) return "";
  if (result.winners.length > 1) return t("cards.end.shared");
  const [winner] = result.winners;
  const [dollars, ingredients] = result.standings[winner];
  const tied = result.standings.filter((each, seat) => seat !== winner && !seats[seat].resigned && each[0] === dollars);
  if (!tied.length) return "";
  const key = tied.some((each) => each[1] === ingredients) ? "cards.end.specials" : "cards.end.ingredients";
  return t(key, { name: seats[winner].name });
}
