// What every game's board is: an element that is handed snapshots, and reports the player's choices.

import { server } from "../lib/api.js";
import { avatar, colourOf } from "../lib/art.js";
import { h, renderKeepingFocus } from "../lib/dom.js";
import { shake } from "../lib/motion.js";
import { toast } from "../lib/sheet.js";
import { namesOf, say, t } from "../lib/text.js";

/** @import {Content} from "../lib/dom.js" */
/** @import {Hint, Schemas, Snapshot} from "../lib/types.js" */
/** @import {Connection} from "./connection.js" */

/** Makes a move, and gives the table after it, or null if it was not made.
 * @typedef {(action: string) => Promise<Snapshot | null>} Act */

/** @typedef {"/actions" | "/undo" | "/finish" | `/turns/${number}`} MovePath */

/** The same for any other request that answers the step on show. It throws a refusal.
 * @typedef {(method: "POST" | "PUT", path: MovePath, body: object) => Promise<Snapshot | null>} Send */

/**
 * What web/games/NAME/index.js exports.
 * @typedef {object} GameModule
 * @property {new (first: Snapshot, act: Act) => Board<any>} Board
 * @property {(score: number) => string} scoreText
 * @property {(table: Snapshot) => string} tieBreak a sentence on the tie-break that decided the game, if one did
 * @property {(table: Snapshot, board?: Board<any> | null) => Content} [scoreSheet] null while there is none
 * @property {new (table: Snapshot) => HTMLElement & {run: () => Promise<void>}} [Finale] a screen before the result
 * @property {(hint: Hint) => [string, number][]} [hintFigures] labels and their chances
 * @property {() => Promise<new (first: Snapshot, act: Act, send: Send, connection: Connection) => Board<any>>} [loadRealDiceBoard]
 * @property {() => Promise<new (data: Schemas["GameStrategy"]) => HTMLElement>} [loadStrategy]
 */

/** WebKit ends a second import of a module early, while the first still awaits its styles.
 * @type {Map<string, Promise<GameModule>>} */
const imports = new Map();

/** @param {string} game @returns {Promise<GameModule>} */
export function loadGame(game) {
  if (!Object.hasOwn(server.games, game)) throw new Error(`There is no game ${game}.`);
  const loading = imports.get(game) ?? import(`../games/${game}/index.js`);
  imports.set(game, loading);
  return loading;
}

/** @template View */
export class Board extends HTMLElement {
  /** The action that the coach recommends. */
  advised = "";
  /** The pieces and players that the coach names. @type {Schemas["Mark"][]} */
  marks = [];
  /** When a turn of this device's last gave way to another. */
  handedOverAt = -Infinity;
  /** Where entries can be corrected, opens a turn for that. @type {((turn?: number) => unknown) | null} */
  correct = null;
  /** At a live table, ends a game that is already won. @type {(() => unknown) | null} */
  finish = null;
  /** A hint takes room from the board, and so can push what it points at out of view. */
  #resizes = new ResizeObserver(() => this.#revealAdvised());

  /** @param {Snapshot<View>} first @param {Act} act */
  constructor(first, act) {
    super();
    this.table = first;
    this.act = act;
  }

  connectedCallback() {
    this.classList.add("board");
    this.#resizes.observe(this);
    this.draw();
  }

  /** Go to the next snapshot, acting out its events. @param {Snapshot<View>} table @returns {Promise<void> | void} */
  show(table) {
    const turn = this.ownTurn;
    if (table.step !== this.table.step) Object.assign(this, { advised: "", marks: [] });
    this.table = table;
    if (turn !== null && turn !== this.ownTurn) this.handedOverAt = performance.now();
    this.draw();
  }

  /** Names the turn on show, if this device can act in it. */
  get ownTurn() {
    const { actions, actor, view } = /** @type {Snapshot} */ (this.table);
    return actions.length ? `${view.turn} ${actor}` : null;
  }

  /** Whether the acting player's secrets are hidden from the others who share this screen. */
  isCurtained() {
    return false;
  }

  /** Show what the coach speaks of. @param {{action: string, marks: Schemas["Mark"][]} | null} advice */
  point(advice) {
    Object.assign(this, { advised: advice?.action ?? "", marks: advice?.marks ?? [] }).draw();
  }

  /** Whether the coach names this. Behind a curtain that would tell of the hand. @param {Schemas["Mark"]} piece */
  isMarked({ of, id, seat }) {
    return this.marks.some((mark) => mark.of === of && mark.id === id && mark.seat === seat) && !this.isCurtained();
  }

  /** Gives a board that holds moves of its own the first go at Undo. Whether that settled it. */
  undoUnsent() {
    return false;
  }

  draw() {
    renderKeepingFocus(this, this.content());
    const action = this.table.lesson ? this.table.actions[0] : this.advised;
    const control = action && !this.isCurtained() ? this.controlFor(action) : null;
    const before = this.querySelector("[data-advised]");
    if (control === before) return;
    before?.removeAttribute("data-advised");
    control?.setAttribute("data-advised", "");
    this.#revealAdvised();
  }

  #revealAdvised() {
    // A board that is only a picture must not scroll the page that it is on.
    if (this.inert) return;
    for (const selector of [".mentioned", "[data-advised]"])
      this.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** What to touch next, in order to take this action. @param {string} action */
  controlFor(action) {
    return this.querySelector(`[data-action="${CSS.escape(action)}"]`);
  }

  /** In a guided game, the guide speaks in place of the board's own prompt. @param {string} text */
  promptLine(text) {
    return !this.table.lesson && h("p.prompt", null, text);
  }

  /** @returns {Content} */
  content() {
    return null;
  }

  get names() {
    return namesOf(this.table).map((name) => name ?? "");
  }

  /** @param {string} action */
  can(action) {
    return this.table.actions.includes(action);
  }

  /** Why the action cannot be taken now, in the rules' own words if they gave any. @param {string} action */
  whyNot(action) {
    const { refusals, actor, over, mine } = this.table;
    if (Object.hasOwn(refusals, action)) return say(refusals[action], this.names);
    if (over || actor === null) return t("move.over");
    return t(mine.length ? "refused.not_your_turn" : "turn.watching", { name: this.names[actor] });
  }

  /** Take the action, or say why not. @param {string} action @param {Event} [touch] */
  attempt(action, touch) {
    if (this.can(action)) return this.act(action);
    shake(/** @type {Element | undefined} */ (touch?.currentTarget));
    toast(this.whyNot(action));
    return null;
  }

  /** @param {string} name @returns {HTMLElement | null} */
  spot(name) {
    return this.querySelector(`[data-spot="${CSS.escape(name)}"]`);
  }
}

/** A word on a seat that is not simply being played by its owner. @param {Snapshot} table @param {number} number */
export function seatState(table, number) {
  const seat = table.seats[number];
  if (seat.resigned) return t("seat.resigned");
  if (seat.standing_in) return t("seat.standing_in");
  return table.online && !seat.bot && !seat.present ? t("seat.away") : "";
}

/** A player's picture and name, as each board shows them. @param {Snapshot} table @param {number} number */
export function nameplate(table, number) {
  const seat = table.seats[number];
  const state = seatState(table, number);
  return [
    avatar(seat),
    h(
      "span.nameplate",
      { style: colourOf(seat) },
      h("bdi.name", null, namesOf(table)[number]),
      state && h("span.tag", null, state),
    ),
  ];
}
