// What every game's board is: an element that is handed snapshots, and reports the player's choices.

import { server } from "../lib/api.js";
import { avatar, colourOf } from "../lib/art.js";
import { h, renderKeepingFocus } from "../lib/dom.js";
import { shake } from "../lib/motion.js";
import { toast } from "../lib/sheet.js";
import { say, t } from "../lib/text.js";

/** @import {Content} from "../lib/dom.js" */
/** @import {Snapshot} from "../lib/types.js" */

/** Makes a move, and gives the table after it, or null if it was not made.
 * @typedef {(action: string) => Promise<Snapshot | null>} Act */

/**
 * What web/games/NAME/index.js exports.
 * @typedef {object} GameModule
 * @property {new (first: Snapshot, act: Act) => Board<any>} Board
 * @property {(score: number) => string} scoreText
 * @property {(table: Snapshot) => string} tieBreak a sentence on the tie-break that decided the game, if one did
 * @property {(table: Snapshot) => Content} [scoreSheet]
 */

/** @param {string} game @returns {Promise<GameModule>} */
export function loadGame(game) {
  if (!Object.hasOwn(server.games, game)) throw new Error(`There is no game ${game}.`);
  return import(`../games/${game}/index.js`);
}

/** @template View */
export class Board extends HTMLElement {
  /** @param {Snapshot<View>} first @param {Act} act */
  constructor(first, act) {
    super();
    this.table = first;
    this.act = act;
  }

  connectedCallback() {
    this.draw();
  }

  /** Go to the next snapshot, acting out its events. @param {Snapshot<View>} table @returns {Promise<void> | void} */
  show(table) {
    this.table = table;
    this.draw();
  }

  draw() {
    renderKeepingFocus(this, this.content());
  }

  /** @returns {Content} */
  content() {
    return null;
  }

  get names() {
    return this.table.seats.map((seat) => seat.name ?? "");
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
    h("span.nameplate", { style: colourOf(seat) }, h("bdi.name", null, seat.name), state && h("span.tag", null, state)),
  ];
}
