// The companion: the Burger Dice table for people who roll their own dice, with keys in place of the tray.

import { thing } from "../../lib/art.js";
import { button, form, unseen } from "../../lib/controls.js";
import { prefer, preferences } from "../../lib/device.js";
import { h, loadStyle, times, valueFrom } from "../../lib/dom.js";
import { toast } from "../../lib/sheet.js";
import { playSound } from "../../lib/sound.js";
import { t } from "../../lib/text.js";
import { DiceBoard } from "./board.js";
import { openCorrection, openTurnList } from "./corrections.js";
import { Entries, endsTurn, isChoice } from "./entries.js";
import { faceKeys, faceWords, rollSoFar, typedFace } from "./keys.js";
import { scoreSheet } from "./score-sheet.js";

/** @import {Act, Send} from "../../table/board.js" */
/** @import {Connection} from "../../table/connection.js" */
/** @import {DiceTable, Kitchen} from "./pieces.js" */

await Promise.all(["real-dice.css", "entries.css"].map((file) => loadStyle(new URL(file, import.meta.url))));

const POINT_KEYS = 12;

/** @param {string} entry */
function entryWords(entry) {
  if (isChoice(entry)) return t(`dice.way.${entry}`);
  if (entry === "stop") return t("dice.stop");
  return endsTurn(entry) ? t("real.scored", { count: Number(entry.split(" ")[1]) }) : entry;
}

export class RealDiceBoard extends DiceBoard {
  otherPoints = "";
  #leaving = new AbortController();

  /** @param {DiceTable} first @param {Act} act @param {Send} send @param {Connection} connection */
  constructor(first, act, send, connection) {
    super(first, act);
    this.entries = new Entries(connection, {
      changed: () => this.draw(),
      refused: (refusal) => toast(refusal.message),
      unused: (entries) => toast(t("real.unused", { entries: entries.map(entryWords) })),
    });
    if (this.entries.unsent.length) this.entries.advance();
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

  /** Whether the keys are out. They stay while a bot plays if someone is entering the turn after it,
   * or is likely to, as at a table that enters points only. */
  get #entering() {
    const { unsent, faces } = this.entries;
    const { actions, over, online, mine } = this.table;
    const keepsScore = Boolean(preferences.pointsOnly) && !online && mine.length > 0;
    return actions.length > 0 || (!over && (keepsScore || unsent.length + faces.length > 0));
  }

  get pointsOnly() {
    return Boolean(preferences.pointsOnly) && this.#entering && this.entries.atTurnStart;
  }

  /** @param {DiceTable} next */
  show(next) {
    if (!this.pointsOnly || next.events.some((event) => "faces" in event)) return super.show(next);
    // A table in a hurry wants the next name at once.
    if (next.step !== this.table.step) playSound("money");
    return super.show({ ...next, events: [] });
  }

  undoUnsent() {
    const { entries } = this;
    if (entries.faces.splice(0).length) this.draw();
    else if (!entries.unsent.length) return false;
    else if (!entries.takeBack()) toast(t("real.undo_later"));
    return true;
  }

  /** Stop and the placing choice are entries like any other. @param {string} action @param {Event} [touch] */
  attempt(action, touch) {
    if (!this.#entering || action === "roll") return super.attempt(action, touch);
    if (action === "stop" && this.entries.faces.length) toast(t("real.finish_roll"));
    else if (action === "stop" && this.entries.atTurnStart) toast(t("dice.why.roll_first"));
    else this.entries.add(action);
    return null;
  }

  /** @param {string} action */
  can(action) {
    return action === "stop" && this.#entering ? !this.entries.atTurnStart : super.can(action);
  }

  /** Real dice have tumbled already. @param {number[]} faces */
  async tumble(faces) {
    if (!this.table.actions.length) return super.tumble(faces);
    this.faces = faces;
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    if (!this.querySelector(".entered") || document.querySelector("dialog[open]")) return;
    const face = typedFace(event);
    if (face) this.entries.press(face);
    else if (event.key === "Backspace") this.rubOut();
  }

  rubOut() {
    this.entries.faces.pop();
    this.draw();
  }

  get #choosing() {
    return this.can("this") && !this.acting && !isChoice(this.entries.unsent[0]);
  }

  /** A question takes the kitchen's place, so that no key moves from under a finger.
   * @param {Kitchen} kitchen */
  kitchen(kitchen) {
    if (this.#choosing) return h("section.question", { "data-any-time": true }, this.ways());
    if (this.entries.needs === "owner" && this.table.actions.length && !this.acting) return this.#whoseEntries();
    if (!this.pointsOnly || !this.table.actions.length) return super.kitchen(kitchen);
    return h("section.paper", { tabindex: 0, "aria-label": t("real.sheet") }, scoreSheet(this.table, this));
  }

  #whoseEntries() {
    const { entries } = this;
    const name = this.names[this.table.view.active ?? 0];
    return h(
      "section.question",
      { key: "whose" },
      h("p", { role: "alert" }, t("real.whose", { name, entries: entries.firstTurn.map(entryWords) })),
      h(
        "div.buttons",
        null,
        button(t("real.whose.keep", { name }), () => entries.settle(true), { class: { primary: true } }),
        button(t("real.whose.drop"), () => entries.settle(false)),
      ),
    );
  }

  finishButton() {
    return this.entries.unsent.length ? null : super.finishButton();
  }

  /** @param {string} text */
  promptLine(text) {
    const { unsent, needs } = this.entries;
    if (!unsent.length) return super.promptLine(text);
    const list = unsent.slice(needs === "another" ? 1 : 0).map((entry) => [" ", h("b", null, entryWords(entry))]);
    const question = (needs === "choice" || needs === "another") && h("span", null, text, " ");
    const next = !needs && endsTurn(unsent.at(-1)) && [" ", t("real.next_player")];
    return h("p.prompt.unsent", null, question, t("real.unsent"), list, next);
  }

  prompt() {
    const { view } = this.table;
    if (!this.can("roll")) return super.prompt();
    if (this.pointsOnly) return t("real.prompt.points", { name: this.names[view.active ?? 0] });
    if (view.out_of_dice) return t("real.prompt.out_of_dice");
    return view.points ? super.prompt() : t("real.prompt.roll");
  }

  controls() {
    if (!this.#entering) return super.controls();
    const switchMode = () => {
      prefer({ pointsOnly: !preferences.pointsOnly });
      this.entries.faces = [];
      this.draw();
    };
    const tools = [
      button(t(this.pointsOnly ? "real.by_roll" : "real.by_points"), switchMode, {
        disabled: !this.entries.atTurnStart,
      }),
      button([thing("edit"), t("real.correct")], () => openTurnList(this), { disabled: !this.table.can_undo }),
    ];
    return h(
      "div.keypad",
      { "data-any-time": true },
      this.pointsOnly ? this.pointKeys() : this.rollKeys(),
      h("div.buttons", null, tools),
    );
  }

  rollKeys() {
    const { faces, unsent } = this.entries;
    const last = unsent.length || this.table.view.first_roll ? [] : this.faces;
    const label = faces.length ? t("real.rub_out", { faces: faces.map(faceWords) }) : t("real.nothing_entered");
    return [
      h(
        "div.pair",
        null,
        h(
          "button.slots",
          { class: { past: !faces.length }, "data-repeatable": true, onclick: () => this.rubOut() },
          unseen(label),
          rollSoFar(faces.length ? faces : last),
          h("small", null, t("dice.unused", { count: this.table.view.unused })),
        ),
        this.bell(unsent.length === 0),
      ),
      faceKeys((face) => this.entries.press(face), faces.length > 0),
    ];
  }

  pointKeys() {
    const score = (/** @type {number | string} */ points) => {
      if (!/^\s*\d{1,6}\s*$/.test(String(points))) return toast(t("real.type_points"));
      this.otherPoints = "";
      this.entries.add(`points ${Number(points)}`);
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
        times(POINT_KEYS, (index) => index + this.table.view.fewest_points).map((points) =>
          button(points, () => score(points)),
        ),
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
