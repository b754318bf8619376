// Where each player's money came from: counted up as the game ends, and then kept as its score sheet.

import { avatar, colourOf, thing } from "../../lib/art.js";
import { button, homeLink, unseen } from "../../lib/controls.js";
import { h, render } from "../../lib/dom.js";
import { flash, pause, pop, resume, shake, skip } from "../../lib/motion.js";
import { playSound } from "../../lib/sound.js";
import { namesOf, t } from "../../lib/text.js";
import { money } from "./pieces.js";

/** @import {CardsTable} from "./pieces.js" */
/** @typedef {import("../../lib/types.js").Schemas["TakingsJson"]} Takings */
/** @typedef {keyof Takings} Source */

/** In the order of the count. @type {Source[]} */
const SOURCES = ["head_start", "orders", "tips", "specials", "fines"];
const PAYMENT_MS = 480;
// A long game's payments come quicker.
const LONGEST_SOURCE_MS = 3200;

const sum = (/** @type {number[]} */ amounts) => amounts.reduce((total, amount) => total + amount, 0);
const isUsed = (/** @type {Takings[]} */ takings, /** @type {Source} */ source) =>
  takings.some((own) => own[source].length > 0);

/** @param {CardsTable} table */
export function scoreSheet({ seats, view: { takings, players } }) {
  if (!takings) return null;
  const row = (/** @type {string} */ name, /** @type {number[]} */ amounts) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, t(`cards.takings.${name}`)),
      amounts.map((amount) => h("td", { class: { bust: amount < 0 } }, money(amount))),
    );
  const sourceRow = (/** @type {Source} */ source) =>
    row(
      source,
      takings.map((own) => sum(own[source])),
    );
  const heads = namesOf({ seats }).map((name, seat) =>
    h("th", { scope: "col" }, avatar(seats[seat]), h("bdi", null, name)),
  );
  const totals = players.map(({ dollars }) => dollars ?? 0);
  return h(
    "table.score-sheet.takings",
    null,
    h("thead", null, h("tr", null, h("th", { scope: "col" }, unseen(t("cards.takings.source"))), heads)),
    h("tbody", null, SOURCES.filter((source) => source !== "head_start" || isUsed(takings, source)).map(sourceRow)),
    h("tfoot", null, row("total", totals)),
  );
}

/** A whole screen, on which each player's pile of notes grows payment by payment. */
export class MoneyCount extends HTMLElement {
  /** @type {Source | null} */
  #source = null;
  #skipped = false;
  #said = "";

  /** @param {CardsTable} table */
  constructor({ seats, view }) {
    super();
    this.seats = seats;
    this.takings = view.takings ?? [];
    this.sources = SOURCES.filter((source) => isUsed(this.takings, source));
    this.totals = seats.map(() => 0);
  }

  /** Settles once all is counted, or the count is skipped. */
  async run() {
    // Having caught up with the last moves is no wish to miss this.
    resume();
    this.#draw();
    this.querySelector("button")?.focus();
    await this.#wait(600);
    for (const source of this.sources) await this.#count(source);
    await this.#wait(700);
  }

  get #isWatched() {
    return this.isConnected && !this.#skipped;
  }

  /** @param {number} ms */
  async #wait(ms) {
    if (this.#isWatched) await pause(ms);
  }

  /** @param {Source} source */
  async #count(source) {
    this.#source = source;
    const payments = this.takings.map((own) => own[source]);
    const items = payments.map((own, seat) => `${namesOf(this)[seat]} ${money(sum(own))}`);
    this.#said = t("cards.count.said", { source: t(`cards.takings.${source}`), items });
    this.#draw();
    pop(this.querySelector(".sources [aria-current]"));
    await this.#wait(450);
    const rounds = Math.max(...payments.map((own) => own.length));
    const ms = Math.min(PAYMENT_MS, LONGEST_SOURCE_MS / rounds);
    for (let round = 0; round < rounds && this.#isWatched; round++) {
      for (const [seat, own] of payments.entries()) if (round < own.length) this.#pay(seat, own[round], ms);
      playSound(source === "fines" ? "card" : "money");
      this.#draw();
      await this.#wait(ms);
    }
  }

  /** @param {number} seat @param {number} dollars @param {number} ms until the next payment */
  #pay(seat, dollars, ms) {
    this.totals[seat] += dollars;
    const total = this.querySelectorAll(".counted")[seat];
    const { left, bottom, width } = total.getBoundingClientRect();
    const gain = h("b.gain", { class: { loss: dollars < 0 } }, dollars < 0 ? money(dollars) : `+${money(dollars)}`);
    flash(gain, new DOMRect(left, bottom + 24, width), { ms, drift: "0 1rem" });
    (dollars < 0 ? shake : pop)(total);
  }

  #skip() {
    this.#skipped = true;
    skip();
    resume();
  }

  #draw() {
    const tallest = Math.max(1, ...this.takings.map((own) => sum(Object.values(own).flat()) - sum(own.fines)));
    const sources = this.sources.map((source) =>
      h("li", { "aria-current": source === this.#source || null }, t(`cards.takings.${source}`)),
    );
    render(
      this,
      h(
        "header.bar",
        null,
        homeLink(),
        h("h1", null, h("span", null, t("cards.count"))),
        button(t("lesson.skip"), () => this.#skip(), { "aria-label": t("cards.count.skip") }),
      ),
      h(
        "main.play.counting",
        null,
        h("ol.sources", { "aria-hidden": true }, sources),
        h(
          "div.tills",
          { "aria-hidden": true, style: { "--tallest": tallest } },
          this.seats.map((_, seat) => this.#till(seat)),
        ),
        h("p.unseen", { role: "status" }, this.#said),
      ),
    );
  }

  /** @param {number} number */
  #till(number) {
    const seat = this.seats[number];
    const total = this.totals[number];
    const best = Math.max(...this.totals.filter((_, other) => !this.seats[other].resigned));
    return h(
      "div.till",
      { class: { leads: total > 0 && total === best && !seat.resigned }, style: colourOf(seat) },
      h(
        "div.heap",
        { style: { "--dollars": Math.max(0, total) } },
        h("b.counted", null, money(total)),
        thing(total < 0 ? "iou" : "dollar"),
        h("i"),
      ),
      avatar(seat),
      h("span.nameplate", null, h("bdi.name", null, namesOf(this)[number])),
    );
  }
}

customElements.define("money-count", MoneyCount);
