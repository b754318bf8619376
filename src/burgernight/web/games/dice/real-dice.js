// The companion: the Burger Dice table for people who roll their own dice, with keys in place of the tray.

import { refusalOf } from "../../lib/api.js";
import { thing } from "../../lib/art.js";
import { button, form, unseen } from "../../lib/controls.js";
import { prefer, preferences } from "../../lib/device.js";
import { h, loadStyle, times, valueFrom } from "../../lib/dom.js";
import { toast } from "../../lib/sheet.js";
import { playSound } from "../../lib/sound.js";
import { t } from "../../lib/text.js";
import { DiceBoard } from "./board.js";
import { openCorrection, openTurnList } from "./corrections.js";
import { faceKeys, faceWords, rollSoFar } from "./keys.js";
import { scoreSheet } from "./score-sheet.js";

/** @import {Act, Send} from "../../table/board.js" */
/** @import {DiceTable, Kitchen} from "./pieces.js" */

await loadStyle(new URL("real-dice.css", import.meta.url));

const FEWEST_POINTS = 3;
const POINT_KEYS = 12;

export class RealDiceBoard extends DiceBoard {
  /** The faces of the roll that is being entered. @type {number[]} */
  entered = [];
  otherPoints = "";
  #leaving = new AbortController();

  /** @param {DiceTable} first @param {Act} act @param {Send} send */
  constructor(first, act, send) {
    super(first, act);
    this.send = send;
    this.correct = (/** @type {number | undefined} */ turn) =>
      turn === undefined ? openTurnList(this) : openCorrection(this, turn);
  }

  connectedCallback() {
    this.#leaving = new AbortController();
    addEventListener("keydown", (key) => this.type(key), { signal: this.#leaving.signal });
    super.connectedCallback();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  get pointsOnly() {
    return Boolean(preferences.pointsOnly) && this.table.view.first_roll && !this.acting?.points && this.can("roll");
  }

  /** @param {DiceTable} next */
  show(next) {
    // Dice that were touched for one player must not land in another's turn.
    if (next.view.turn !== this.table.view.turn) this.entered = [];
    if (!this.pointsOnly || next.events.some((event) => event.faces)) return super.show(next);
    // A table in a hurry wants the next name at once.
    this.table = next;
    this.draw();
    playSound("money");
    return Promise.resolve();
  }

  /** Real dice have tumbled already. @param {number[]} faces */
  async tumble(faces) {
    if (!this.table.actions.length) return super.tumble(faces);
    this.faces = faces;
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  type({ key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || !this.querySelector(".entered") || document.querySelector("dialog[open]"))
      return;
    if (key === "Backspace") this.rubOut();
    else if (/^[1-6]$/.test(key)) /** @type {HTMLElement} */ (this.querySelectorAll(".key")[Number(key) - 1]).click();
  }

  /** @param {number} face */
  press(face) {
    this.entered.push(face);
    if (this.entered.length === 3) {
      this.faces = this.entered.splice(0);
      this.enter(this.faces.join(""));
    }
    this.draw();
  }

  rubOut() {
    this.entered.pop();
    this.draw();
  }

  /** @param {string} entry */
  enter(entry) {
    return this.send("POST", "/entries", { entry }).catch((error) => toast(refusalOf(error).message));
  }

  /** @param {Kitchen} kitchen */
  kitchen(kitchen) {
    if (!this.pointsOnly) return super.kitchen(kitchen);
    return h("section.paper", { tabindex: 0, "aria-label": t("real.sheet") }, scoreSheet(this.table, this));
  }

  prompt() {
    const { view } = this.table;
    if (!this.can("roll")) return super.prompt();
    if (this.pointsOnly) return t("real.prompt.points", { name: this.names[view.active ?? 0] });
    if (view.unused < 3) return t("real.prompt.out_of_dice");
    return view.points ? super.prompt() : t("real.prompt.roll");
  }

  controls() {
    if (!this.can("roll")) return super.controls();
    const switchMode = () => {
      prefer({ pointsOnly: !preferences.pointsOnly });
      this.draw();
    };
    const tools = [
      this.table.view.first_roll && button(t(this.pointsOnly ? "real.by_roll" : "real.by_points"), switchMode),
      this.table.can_undo && button([thing("edit"), t("real.correct")], () => openTurnList(this)),
    ];
    return h("div.keypad", null, this.pointsOnly ? this.pointKeys() : this.rollKeys(), h("div.buttons", null, tools));
  }

  rollKeys() {
    const { entered } = this;
    const last = !entered.length && !this.table.view.first_roll ? this.faces : [];
    const label = entered.length ? t("real.rub_out", { faces: entered.map(faceWords) }) : t("real.nothing_entered");
    return [
      h(
        "div.pair",
        null,
        h(
          "button.slots",
          { class: { past: !entered.length }, onclick: () => this.rubOut() },
          unseen(label),
          rollSoFar(entered.length ? entered : last),
          h("small", null, t("dice.unused", { count: this.table.view.unused })),
        ),
        this.bell(),
      ),
      faceKeys((face) => this.press(face)),
    ];
  }

  pointKeys() {
    const score = (/** @type {number | string} */ points) => {
      if (this.isDoubleTap(`points ${points}`)) return null;
      this.otherPoints = "";
      return this.enter(`points ${points}`);
    };
    const oninput = (/** @type {Event} */ event) => {
      this.otherPoints = valueFrom(event);
    };
    const field = {
      inputmode: "numeric",
      "aria-label": t("real.more"),
      placeholder: t("real.more"),
      value: this.otherPoints,
      oninput,
    };
    return [
      h(
        "div.keys",
        null,
        times(POINT_KEYS, (index) => button(index + FEWEST_POINTS, () => score(index + FEWEST_POINTS))),
      ),
      form(
        () => score(this.otherPoints),
        h(
          "div.row",
          null,
          button(t("real.bust"), () => score(0), { class: { primary: true } }),
          h("input.grow", field),
          h("button.button", null, t("real.bank")),
        ),
      ),
    ];
  }
}

customElements.define("real-dice-board", RealDiceBoard);
