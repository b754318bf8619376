// What has been entered for real dice and is not stored yet. Entries go to the server one by one, in order.
//
// The queue knows the place that its first entry is meant for: a turn, and how many entries of it come before. Whatever
// became of a request, the next snapshot shows whether the entry is there, so it can be sent again with no risk.

import { refusalOf } from "../../lib/api.js";
import { knownTable, rememberTable } from "../../lib/device.js";

/** @import {Refused} from "../../lib/api.js" */
/** @import {Connection} from "../../table/connection.js" */
/** @import {DiceTable} from "./pieces.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(refusal: Refused) => void} refused
 * @property {(entries: string[]) => void} unused these came after the end of their turn or of the game
 */

const RETRY_MS = 1500;

/** @param {string | undefined} entry */
export const isChoice = (entry) => entry === "this" || entry === "next";
/** @param {string | undefined} entry */
export const endsTurn = (entry = "") => entry === "stop" || entry.startsWith("points");

export class Entries {
  /** @type {string[]} */
  unsent = [];
  /** The faces of the roll that is being entered. @type {number[]} */
  faces = [];
  /** What the first entry waits for from the players, if anything: the placing choice, a word on whose it is
   * now that its turn has gone another way, or another entry in its place, since it was refused.
   * @type {"choice" | "owner" | "another" | null} */
  needs = null;
  #place = { turn: 0, index: 0 };
  /** The step at which the first entry was last sent. @type {number | null} */
  #sentAt = null;
  #retryDue = false;

  /** @param {Connection} connection @param {Listener} listener */
  constructor(connection, listener) {
    this.connection = connection;
    this.listener = listener;
    const kept = knownTable(connection.id)?.unsent;
    if (kept) [this.unsent, this.#place] = [kept.entries, kept.place];
    connection.addEventListener("update", () => this.unsent.length && this.advance());
  }

  get #table() {
    return /** @type {DiceTable} */ (this.connection.latest);
  }

  /** Whether the next entry would be the first of a turn. */
  get atTurnStart() {
    if (this.needs === "another") return this.#place.index === 0;
    return this.unsent.length
      ? endsTurn(this.unsent.at(-1))
      : this.#table.view.first_roll || !this.#table.actions.length;
  }

  /** @param {number} face */
  press(face) {
    this.#aim();
    this.faces.push(face);
    if (this.faces.length === 3) this.add(this.faces.join(""));
    else this.listener.changed();
  }

  /** @param {string} entry */
  add(entry) {
    if (isChoice(entry)) {
      if (!this.#table.view.choice || isChoice(this.unsent[0])) return;
      this.#aim();
      this.unsent.unshift(entry);
    } else {
      if (endsTurn(entry)) this.faces = [];
      this.#aim();
      this.faces = [];
      if (this.needs === "another") this.unsent[0] = entry;
      else this.unsent.push(entry);
    }
    this.needs = null;
    this.advance();
  }

  /** Take back the last entry, unless the server may have it already. */
  takeBack() {
    if (this.unsent.length === 1 && this.#sentAt !== null) return false;
    this.unsent.pop();
    this.advance();
    return true;
  }

  /** The entries up to the end of the first turn that they are for. */
  get firstTurn() {
    return this.unsent.slice(0, this.unsent.findIndex(endsTurn) + 1 || undefined);
  }

  /** The players' word on `firstTurn`. @param {boolean} keep for whoever is to play now */
  settle(keep) {
    if (!keep) this.unsent.splice(0, this.firstTurn.length);
    this.#place = this.#present();
    this.advance();
  }

  /** Strike off what is stored, and send the next entry if its place is open. */
  advance() {
    if (this.needs !== "another" || !this.unsent.length) this.needs = this.#proceed();
    const unsent = this.unsent.length ? { entries: this.unsent, place: this.#place } : undefined;
    if (unsent || knownTable(this.connection.id)?.unsent) rememberTable(this.connection.id, { unsent });
    this.listener.changed();
  }

  /** What is begun with nothing before it is meant for the table as it is now. */
  #aim() {
    if (!this.unsent.length && !this.faces.length) this.#place = this.#present();
  }

  #present() {
    const { view, turns = [] } = this.#table;
    return { turn: view.turn, index: turns[view.turn]?.entries.length ?? 0 };
  }

  #proceed() {
    const { view, turns = [], mine, actions, over, step } = this.#table;
    while (this.unsent.length) {
      const [entry] = this.unsent;
      const { turn, index } = this.#place;
      const stored = turns[turn]?.entries[index];
      if (turns[turn] && !mine.includes(turns[turn].seat)) {
        if (!turns[turn].finished) return null;
        this.#place = { turn: turn + 1, index: 0 };
      } else if (stored === entry || (isChoice(stored) && isChoice(entry))) {
        this.#strikeOff(endsTurn(entry) ? { turn: turn + 1, index: 0 } : { turn, index: index + 1 });
      } else if (isChoice(stored)) {
        this.#place = { turn, index: index + 1 };
      } else if (this.#wasVoid(entry)) {
        this.#strikeOff(this.#place);
      } else if (over) {
        this.listener.unused(this.unsent.splice(0));
        this.#sentAt = null;
      } else if (entry === "stop" && turns[turn]?.finished) {
        this.listener.unused([entry]);
        this.#strikeOff({ turn: turn + 1, index: 0 });
      } else if (turn !== view.turn || index !== this.#present().index) {
        this.#sentAt = null;
        return "owner";
      } else if (view.choice && !isChoice(entry)) {
        return "choice";
      } else {
        if (actions.length && (this.#sentAt !== step || this.#retryDue)) this.#send(entry, step);
        return null;
      }
    }
    return null;
  }

  /** A first roll with no bun leaves no entry, only an event. @param {string} entry */
  #wasVoid(entry) {
    const { step, events } = this.#table;
    const isIt = (/** @type {(typeof events)[0]} */ event) =>
      event.key === "dice.no_bun" && event.faces.join("") === entry;
    return this.#sentAt !== null && step > this.#sentAt && events.some(isIt);
  }

  /** @param {{turn: number, index: number}} next */
  #strikeOff(next) {
    this.unsent.shift();
    this.#place = next;
    this.#sentAt = null;
  }

  /** @param {string} entry @param {number} step */
  async #send(entry, step) {
    this.#sentAt = step;
    this.#retryDue = false;
    const refusal = await this.connection.send("POST", "/entries", { step, entry }).then(() => null, refusalOf);
    if (refusal?.reason.key === "refused.stale") await this.connection.send("GET", "").catch(refusalOf);
    if (!refusal || this.#sentAt !== step) return;
    if (refusal.status >= 400 && refusal.status < 500 && ![409, 429].includes(refusal.status)) {
      this.#sentAt = null;
      // Without it, what follows would move up into another player's turn.
      if (this.unsent.length > 1) this.needs = "another";
      else this.unsent.pop();
      this.listener.refused(refusal);
      return this.advance();
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (this.#sentAt !== step || this.connection.closed) return;
    this.#retryDue = true;
    this.advance();
  }
}
