// Correcting what was entered for real dice: pick a turn, and then change any of its dice or just its points.

import { Refused, refusalOf } from "../../lib/api.js";
import { avatar, thing } from "../../lib/art.js";
import { button, field, form, iconButton, problem, segments } from "../../lib/controls.js";
import { h, valueFrom } from "../../lib/dom.js";
import { closeSheets, confirm, openSheet, redrawSheets } from "../../lib/sheet.js";
import { t } from "../../lib/text.js";
import { faceKeys, faceWords, typedFace } from "./keys.js";
import { die } from "./pieces.js";

/** @import {RealDiceBoard} from "./real-dice.js" */
/** @typedef {{faces: number[], choice: string | null}} Roll a face of 0 is still to be entered */

/** @param {RealDiceBoard} board */
export function openTurnList(board) {
  const { turns = [], seats, view } = board.table;
  const rows = turns.map(({ seat, finished }, turn) => {
    const score = finished ? t("real.scored", { count: view.sheet[turn][1] }) : t("real.under_way");
    const label = [avatar(seats[seat]), h("span.grow", null, turnTitle(board, turn)), h("span.soft", null, score)];
    return (
      !seats[seat].bot &&
      h("li", null, h("button.row.grow.choice", { onclick: () => openCorrection(board, turn) }, label))
    );
  });
  return openSheet(t("real.which_turn"), () => h("ul.rows", null, rows.reverse()));
}

/** @param {RealDiceBoard} board @param {number} turn */
function turnTitle(board, turn) {
  const turns = board.table.turns ?? [];
  const { seat } = turns[turn];
  const number = turns.slice(0, turn + 1).filter((each) => each.seat === seat).length;
  return t("real.turn", { name: board.names[seat], number });
}

/** @param {RealDiceBoard} board @param {number} turn */
export async function openCorrection(board, turn) {
  closeSheets();
  const correction = new Correction(board, turn);
  const type = (/** @type {KeyboardEvent} */ event) => correction.type(event);
  addEventListener("keydown", type);
  await openSheet(turnTitle(board, turn), (close) => correction.content(close));
  removeEventListener("keydown", type);
}

class Correction {
  /** @type {Roll[]} */
  rolls = [];
  /** The die that the keys change, counted through all rolls. */
  cursor = 0;
  /** @type {Refused | null} */
  problem = null;

  /** @param {RealDiceBoard} board @param {number} turn */
  constructor(board, turn) {
    this.board = board;
    this.turn = turn;
    const entries = board.table.turns?.[turn].entries ?? [];
    for (const entry of entries) {
      if (/^\d/.test(entry)) this.rolls.push({ faces: [...entry].map(Number), choice: null });
      if (entry === "this" || entry === "next") this.rolls[this.rolls.length - 1].choice = entry;
    }
    this.byRoll = this.rolls.length > 0;
    this.points = String(board.table.view.sheet[turn]?.[1] ?? board.table.view.points);
  }

  /** @param {() => unknown} change */
  edit(change) {
    change();
    this.problem = null;
    redrawSheets();
  }

  /** @param {() => void} close */
  content(close) {
    /** @type {[string, boolean][]} */
    const modes = [
      [t("real.by_roll"), true],
      [t("real.by_points"), false],
    ];
    const oninput = (/** @type {Event} */ event) => this.edit(() => Object.assign(this, { points: valueFrom(event) }));
    const addRoll = () => {
      this.cursor = 3 * this.rolls.length;
      this.rolls.push({ faces: [0, 0, 0], choice: null });
    };
    return form(
      () => this.save(close),
      segments(t("real.mode"), modes, this.byRoll, (byRoll) => this.edit(() => Object.assign(this, { byRoll }))),
      this.byRoll
        ? [
            h(
              "ol.rows",
              null,
              this.rolls.map((roll, index) => this.rollRow(roll, index)),
            ),
            button([thing("plus"), t("real.add_roll")], () => this.edit(addRoll)),
            this.rolls.length > 0 && [
              h("p.soft", null, t("real.pick_a_die")),
              faceKeys((face) => this.edit(() => this.set(face))),
            ],
          ]
        : field(t("real.points"), h("input", { inputmode: "numeric", value: this.points, oninput })),
      this.problem && problem(this.problem),
      h("button.button.primary", null, t("real.save")),
    );
  }

  /** @param {Roll} roll @param {number} index */
  rollRow(roll, index) {
    const number = index + 1;
    const dice = roll.faces.map((face, place) => {
      const at = 3 * index + place;
      const label = t("real.die_of_roll", { number, place: place + 1, text: face ? faceWords(face) : "" });
      const onclick = () => this.edit(() => Object.assign(this, { cursor: at }));
      return h(
        "button.key",
        { type: "button", "aria-label": label, "aria-pressed": at === this.cursor, onclick },
        face ? die(face) : h("span.die.blank"),
      );
    });
    const flip = () => this.edit(() => Object.assign(roll, { choice: roll.choice === "this" ? "next" : "this" }));
    const remove = () => {
      this.rolls.splice(index, 1);
      this.cursor = 0;
    };
    return h(
      "li.roll-row",
      null,
      dice,
      h("span.grow", null, roll.choice && button(t(`dice.way.${roll.choice}`), flip)),
      iconButton("close", t("real.remove_roll", { number }), () => this.edit(remove)),
    );
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    const face = typedFace(event);
    const covered = document.querySelectorAll("dialog[open]").length > 1;
    if (face && this.byRoll && this.rolls.length && !covered) this.edit(() => this.set(face));
  }

  /** @param {number} face */
  set(face) {
    this.rolls[Math.floor(this.cursor / 3)].faces[this.cursor % 3] = face;
    this.cursor = Math.min(this.cursor + 1, 3 * this.rolls.length - 1);
  }

  /** @param {() => void} close */
  async save(close, drop_later_turns = false) {
    const rolls = this.rolls.flatMap(({ faces, choice }) => [
      faces.filter(Boolean).join(""),
      ...(choice ? [choice] : []),
    ]);
    const entries = this.byRoll ? rolls.filter(Boolean) : [`points ${this.points}`];
    if (!this.byRoll && !this.points.trim()) {
      this.problem = new Refused(422, { key: "real.type_points.correction" });
      return redrawSheets();
    }
    try {
      if (await this.board.send("PUT", `/turns/${this.turn}`, { entries, drop_later_turns })) close();
    } catch (error) {
      const { reason, message } = refusalOf(error);
      if (reason.key === "dice.why.in_entry" && !this.byRoll) this.problem = new Refused(422, reason.problem);
      else if (reason.key !== "refused.drops_turns") this.problem = refusalOf(error);
      else if (await confirm(t("real.correct"), message, t("real.save"))) await this.save(close, true);
      redrawSheets();
    }
  }
}
