// The score sheet: a column a player, and a row a round.

import { avatar } from "../../lib/art.js";
import { unseen } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { headStarts } from "../../lib/house-rules.js";
import { namesOf, t } from "../../lib/text.js";

/** @import {DiceTable} from "./pieces.js" */
/** @typedef {{stage: string, cells: Map<number, {points: number, bust: boolean, turn: number}>}} Round */

/** @param {DiceTable} table */
function roundsOf(table) {
  /** @type {Round[]} */
  const rounds = [];
  for (const [turn, [seat, points, bust, stage]] of table.view.sheet.entries()) {
    const last = rounds.at(-1);
    if (last?.stage !== stage || last.cells.has(seat)) rounds.push({ stage, cells: new Map() });
    rounds.at(-1)?.cells.set(seat, { points, bust, turn });
  }
  return rounds;
}

/** From four players on, a column has no room for the word. @param {number} players */
function bustMark(players) {
  const word = t("dice.sheet.bust");
  return players < 4 ? word : [h("span", { "aria-hidden": true }, "✕"), unseen(word)];
}

/** @param {DiceTable} table @param {import("../../table/board.js").Board<any> | null} [board] */
export function scoreSheet(table, board) {
  const correct = table.mine.length > 0 && board?.correct;
  const heads = namesOf(table).map((name, seat) =>
    h("th", { scope: "col" }, avatar(table.seats[seat]), h("bdi", null, name)),
  );
  const rows = roundsOf(table).map(({ stage, cells }, index) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, stage === "main" ? index + 1 : t(`dice.sheet.${stage}`)),
      table.seats.map(({ name, bot }, seat) => {
        const cell = cells.get(seat);
        const score = cell?.bust && !cell.points ? t("dice.sheet.bust") : cell?.points;
        const shown = cell?.bust && !cell.points ? bustMark(table.seats.length) : score;
        const label = t("real.correct_cell", { score, name });
        const editable =
          cell && correct && !bot && h("button", { "aria-label": label, onclick: () => correct(cell.turn) }, shown);
        return h("td", { class: { bust: cell?.bust } }, editable || shown);
      }),
    ),
  );
  const starts = headStarts(table.rules).map((points) => h("td", null, points || null));
  const start = starts.length > 0 && h("tr", null, h("th", { scope: "row" }, t("head_start.short")), starts);
  const totals = table.view.totals.map((total) => h("td", null, total));
  return h(
    "table.score-sheet",
    null,
    h("thead", null, h("tr", null, h("th", { scope: "col" }, unseen(t("dice.sheet.round"))), heads)),
    h("tbody", null, start, rows),
    h("tfoot", null, h("tr", null, h("th", { scope: "row" }, t("dice.sheet.total")), totals)),
  );
}
