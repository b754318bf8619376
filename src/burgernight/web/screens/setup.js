// Setting up a table: who plays, who starts, and the house rules. Routes: new/GAME, and new/GAME/real for real dice.

import { fittingBot, knownGame, openNewTable, playerName, refusalOf, server } from "../lib/api.js";
import { avatar, thing } from "../lib/art.js";
import { botsOnOffer, offeredInstead } from "../lib/bots.js";
import { climbers } from "../lib/climb.js";
import { button, form, iconButton, problem, segments, select } from "../lib/controls.js";
import { prefer, preferences } from "../lib/device.js";
import { h, loadStyle, valueFrom } from "../lib/dom.js";
import { host } from "../lib/host.js";
import {
  changedRules,
  faultyRules,
  headStartFields,
  mostHeadStart,
  presetPicker,
  ruleFields,
} from "../lib/house-rules.js";
import { explainServer } from "../lib/needs-server.js";
import { Screen } from "../lib/screen.js";
import { optionFields } from "../lib/table-options.js";
import { botText, levelName, levelOf, say, t } from "../lib/text.js";
import { DeckPicker } from "./deck-picker.js";

/** @import {Options} from "../lib/types.js" */
/** @typedef {{kind: string, name: string, character: string, headStart?: number}} Draft `kind` is "here", "open", or a bot's level */

const TWINS = ["", " II", " III", " IV", " V", " VI"];
const isBot = (/** @type {Draft} */ { kind }) => kind !== "here" && kind !== "open";

await loadStyle(new URL("../style/setup.css", import.meta.url));

export default class SetupScreen extends Screen {
  /** Who last ate a burger, or null to draw lots. @type {Draft | null} */
  first = null;

  // Drawn once, so that a second try is judged as the first was.
  lot = Math.random();

  /** @type {{seat: Draft, reason: import("../lib/types.js").Phrase} | null} */
  seatFault = null;

  /** A number is not faulty while it is first being typed. */
  triedToStart = false;

  constructor(game = "", mode = "") {
    super();
    this.game = knownGame(game);
    this.info = server.games[this.game];
    this.realDice = mode === "real" && this.info.real_dice;
    this.savedAs = this.realDice ? `${this.game}/real` : this.game;
    const last = structuredClone(preferences.setups[this.savedAs] ?? {});
    const [one, two] = this.info.characters;
    /** @type {Draft[]} */
    this.seats = last.seats ?? [
      { kind: "here", name: preferences.name ?? "", character: one },
      { kind: this.realDice ? "here" : fittingBot(this.game), name: "", character: two },
    ];
    // As "Player 1", someone who has climbed with no name of their own would begin again at level 1.
    const [me, another] = this.seats.filter((seat) => seat.kind === "here");
    if (me && !another && climbers().length) me.name ||= playerName();
    for (const seat of this.seats) if (isBot(seat)) seat.kind = offeredInstead(this.game, seat.kind);
    /** @type {Record<string, string | number>} */
    this.rules = last.rules ?? {};
    /** @type {Options} */
    this.options = { pace: 1, turn_clock: null, hints: this.realDice, ...last.options };
    this.decks = new DeckPicker(this.game, last.deck ?? null, () => this.edit(() => null));
  }

  heading() {
    return this.realDice ? t("real.title") : this.info.title;
  }

  /** @param {() => unknown} change */
  edit(change) {
    change();
    this.problem = null;
    this.draw();
  }

  /** @param {() => unknown} change */
  editSeats(change) {
    this.seatFault = null;
    this.edit(change);
  }

  content() {
    const changed = changedRules(this.game, this.rules).length + Number(this.seats.some((seat) => seat.headStart));
    const players = this.seats.map((seat) => ({ name: this.distinctName(seat), amount: seat.headStart ?? 0 }));
    const changeRules = (/** @type {object} */ changes) => this.edit(() => Object.assign(this.rules, changes));
    const go = this.busy && this.decks.reading ? "deck.waiting" : this.isOnline() ? "setup.open" : "setup.start";
    return this.page(
      form(
        () => this.start(),
        this.realDice && h("p", null, t("real.how")),
        h(
          "section.panel.stack",
          null,
          h("h2", null, t("setup.players")),
          h(
            "ol.rows",
            null,
            this.seats.map((seat, index) => this.seatRow(seat, index)),
          ),
          this.seats.length < this.info.max_seats && this.addButtons(),
        ),
        h("section.panel", null, this.firstPicker()),
        presetPicker(this.game, this.rules, (rules) => this.edit(() => Object.assign(this, { rules }))),
        h(
          "details.panel",
          null,
          h("summary", null, t("setup.house_rules"), changed > 0 && ` (${t("setup.changed", { count: changed })})`),
          h(
            "div.stack",
            null,
            headStartFields(this.game, this.rules, players, (seat, headStart) =>
              this.edit(() => Object.assign(this.seats[seat], { headStart })),
            ),
            ruleFields(this.game, this.rules, changeRules, this.triedToStart),
            optionFields(this.options, this.isOnline(), (changes) =>
              this.edit(() => Object.assign(this.options, changes)),
            ),
          ),
        ),
        this.info.decks && this.decks.content(),
        this.problem && problem(this.problem),
        h("button.button.primary.big", { "aria-busy": this.busy }, t(go)),
      ),
    );
  }

  /** Says why not. @param {string} kind of seat */
  allows(kind) {
    const needsServer = kind === "open" && !host.isServer;
    if (needsServer) explainServer();
    return !needsServer;
  }

  isOnline() {
    return this.seats.some((seat) => seat.kind === "open");
  }

  /** @param {Draft} seat */
  nameOf(seat) {
    const number = this.seats.indexOf(seat) + 1;
    if (seat.kind === "here") return seat.name.trim() || t("setup.player", { number });
    if (!levelOf(seat.kind)) return seat.kind === "open" ? t("seat.open") : botText(seat.kind);
    const twins = this.seats.filter((other) => other.kind === seat.kind);
    return levelName(levelOf(seat.kind)) + TWINS[twins.indexOf(seat)];
  }

  /** @param {Draft} seat */
  picture(seat) {
    const character = seat.kind === "open" ? null : seat.character;
    return avatar({ character, name: this.nameOf(seat), bot: isBot(seat) ? seat.kind : null });
  }

  /** Open seats, and bots of no level, can share a name. @param {Draft} seat */
  distinctName(seat) {
    return seat.kind === "here" || levelOf(seat.kind)
      ? this.nameOf(seat)
      : `${this.seats.indexOf(seat) + 1}. ${this.nameOf(seat)}`;
  }

  /** @param {Draft} seat @param {number} index */
  seatRow(seat, index) {
    const number = index + 1;
    /** @type {[string, string][]} */
    const kinds = [
      [t("setup.kind.here"), "here"],
      [t("setup.kind.open"), "open"],
      ...botsOnOffer(this.info).map((level) => /** @type {[string, string]} */ ([botText(level), level])),
    ];
    const oninput = (/** @type {Event} */ event) =>
      this.editSeats(() => Object.assign(seat, { name: valueFrom(event) }));
    const fault = this.seatFault?.seat === seat && this.seatFault.reason;
    const marks = fault && { "aria-invalid": true, "aria-describedby": "seat-fault" };
    const nameField = {
      value: seat.name,
      oninput,
      placeholder: t("setup.player", { number }),
      autocomplete: "off",
      dir: "auto",
      ...marks,
    };
    return h(
      "li.seat-row",
      null,
      h(
        "button.icon-button",
        {
          type: "button",
          "aria-label": t("setup.character", { number, name: t(`character.${seat.character}`) }),
          disabled: seat.kind === "open",
          onclick: () => this.edit(() => this.nextCharacter(seat)),
        },
        this.picture(seat),
      ),
      h(
        "div.seat-fields",
        null,
        seat.kind === "here" && h("input", { ...nameField, "aria-label": t("setup.name", { number }) }),
        select(kinds, seat.kind, (kind) => this.editSeats(() => this.allows(kind) && Object.assign(seat, { kind })), {
          "aria-label": t("setup.kind", { number }),
          ...(seat.kind !== "here" && marks),
        }),
        fault && h("p.problem", { id: "seat-fault", role: "alert" }, say(fault)),
      ),
      this.seats.length > this.info.min_seats &&
        iconButton("close", t("setup.remove", { number }), () => this.editSeats(() => this.seats.splice(index, 1))),
    );
  }

  /** Whoever has the next character gets this one in exchange. @param {Draft} seat */
  nextCharacter(seat) {
    const { characters } = this.info;
    const next = characters[(characters.indexOf(seat.character) + 1) % characters.length];
    const holder = this.seats.find((other) => other.character === next);
    if (holder) holder.character = seat.character;
    seat.character = next;
  }

  addButtons() {
    const character = this.info.characters.find((each) => this.seats.every((seat) => seat.character !== each)) ?? "";
    const bot = this.seats.findLast(isBot)?.kind ?? fittingBot(this.game);
    const adder = (/** @type {string} */ kind) =>
      button([thing("plus"), t(`setup.add.${kind}`)], () =>
        this.edit(
          () => this.allows(kind) && this.seats.push({ kind: kind === "bot" ? bot : kind, name: "", character }),
        ),
      );
    return h("div.buttons", null, (this.realDice ? ["here", "bot"] : ["here", "open", "bot"]).map(adder));
  }

  firstPicker() {
    if (this.isOnline()) return h("p", null, t("setup.online"));
    /** @type {[import("../lib/dom.js").Content, Draft | null][]} */
    const options = this.seats.map((seat) => [[this.picture(seat), this.nameOf(seat)], seat]);
    const first = this.first && this.seats.includes(this.first) ? this.first : null;
    return segments(t("setup.first"), [[[thing("dice"), t("setup.lots")], null], ...options], first, (seat) =>
      this.edit(() => Object.assign(this, { first: seat })),
    );
  }

  async start() {
    if (this.busy) return;
    this.triedToStart = true;
    this.seatFault = null;
    await this.attempt(async () => {
      if (this.hasFaultyRules()) return;
      // The page can be changed, or left, while a deck is being read.
      if ((await this.decks.isSettled()) && this.isConnected && !this.hasFaultyRules()) await this.openTable();
    });
    this.pointAtFault();
  }

  hasFaultyRules() {
    const most = mostHeadStart(this.game, this.rules);
    return faultyRules(this.game, this.rules).length > 0 || this.seats.some(({ headStart = 0 }) => headStart > most);
  }

  pointAtFault() {
    const marked = this.querySelector('[aria-invalid="true"]');
    if (marked instanceof HTMLElement) {
      marked.closest("details")?.setAttribute("open", "");
      marked.focus();
      marked.scrollIntoView({ block: "center" });
    } else if (!this.problem) this.querySelector(".deck-picker")?.scrollIntoView({ block: "start" });
  }

  async openTable() {
    const { game, rules, options } = this;
    const { deck } = this.decks;
    const chosen = this.first ? this.seats.indexOf(this.first) : -1;
    const first = this.isOnline() ? 0 : chosen >= 0 ? chosen : Math.floor(this.lot * this.seats.length);
    const drafts = [...this.seats.slice(first), ...this.seats.slice(0, first)];
    const seats = drafts.map((seat) => {
      if (seat.kind === "open") return {};
      return {
        character: seat.character,
        ...(seat.kind === "here" ? { name: this.nameOf(seat) } : { bot: seat.kind }),
      };
    });
    const amounts = drafts.map((seat) => seat.headStart ?? 0);
    const inForce = amounts.some(Boolean) ? { ...rules, head_start: amounts.join(",") } : rules;
    try {
      await openNewTable({ game, seats, rules: inForce, options, deck: deck?.data, real_dice: this.realDice });
    } catch (error) {
      const { reason } = refusalOf(error);
      if (reason.key !== "refused.in_seat") throw error;
      this.seatFault = { seat: this.toMend(drafts[reason.number], reason.problem.key), reason: reason.problem };
      return;
    }
    prefer({ setups: { ...preferences.setups, [this.savedAs]: { seats: this.seats, rules, options, deck } } });
    const me = this.seats.find((seat) => seat.kind === "here" && seat.name.trim());
    if (me) prefer({ name: me.name.trim(), character: me.character });
  }

  /** Of two people with one name, the lower on the page, whoever goes first. @param {Draft} seat @param {string} key */
  toMend(seat, key) {
    const isTwin = (/** @type {Draft} */ other) =>
      other.kind === "here" && !this.nameOf(other).localeCompare(this.nameOf(seat), "en", { sensitivity: "accent" });
    return (key === "name.taken" && this.seats.filter(isTwin).at(-1)) || seat;
  }
}

customElements.define("setup-screen", SetupScreen);
