// Setting up a table: who plays, who starts, and the house rules. Routes: new/GAME, and new/GAME/real for real dice.

import { knownGame, openNewTable, refusalOf, server, upload } from "../lib/api.js";
import { avatar, thing } from "../lib/art.js";
import { button, fileButton, form, iconButton, linkButton, problem, segments, select } from "../lib/controls.js";
import { prefer, preferences } from "../lib/device.js";
import { h, valueFrom } from "../lib/dom.js";
import { changedRules, ruleFields } from "../lib/house-rules.js";
import { Screen } from "../lib/screen.js";
import { optionFields } from "../lib/table-options.js";
import { botText, t } from "../lib/text.js";

/** @import {Options} from "../lib/types.js" */
/** @typedef {{kind: string, name: string, character: string}} Draft `kind` is "here", "open", or a bot's level */

export default class SetupScreen extends Screen {
  /** Who last ate a burger, or null to draw lots. @type {Draft | null} */
  first = null;

  /** @type {import("../lib/api.js").Refused | null} */
  deckFaults = null;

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
      { kind: this.realDice ? "here" : "normal", name: "", character: two },
    ];
    /** @type {Record<string, string | number>} */
    this.rules = last.rules ?? {};
    /** @type {Options} */
    this.options = { pace: 1, turn_clock: null, hints: this.realDice, ...last.options };
    /** @type {{name: string, data: {cards: unknown[], specials: {copies: number}[]}} | null} */
    this.deck = last.deck ?? null;
  }

  heading() {
    return this.realDice ? t("real.title") : this.info.title;
  }

  /** @param {() => unknown} change */
  edit(change) {
    change();
    this.draw();
  }

  content() {
    const changed = changedRules(this.game, this.rules).length + Number(this.deck !== null);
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
        h(
          "details.panel",
          null,
          h("summary", null, t("setup.house_rules"), changed > 0 && ` (${t("setup.changed", { count: changed })})`),
          h(
            "div.stack",
            null,
            ruleFields(this.game, this.rules, (changes) => this.edit(() => Object.assign(this.rules, changes))),
            this.info.decks && this.deckFields(),
            optionFields(this.options, this.isOnline(), (changes) =>
              this.edit(() => Object.assign(this.options, changes)),
            ),
          ),
        ),
        this.problem && problem(this.problem),
        h("button.button.primary.big", null, t(this.isOnline() ? "setup.open" : "setup.start")),
      ),
    );
  }

  isOnline() {
    return this.seats.some((seat) => seat.kind === "open");
  }

  /** @param {Draft} seat */
  nameOf(seat) {
    const number = this.seats.indexOf(seat) + 1;
    if (seat.kind === "here") return seat.name.trim() || t("setup.player", { number });
    return seat.kind === "open" ? t("seat.open") : botText(seat.kind);
  }

  /** @param {Draft} seat @param {number} index */
  seatRow(seat, index) {
    const number = index + 1;
    /** @type {[string, string][]} */
    const kinds = [
      [t("setup.kind.here"), "here"],
      [t("setup.kind.open"), "open"],
      ...this.info.bots.map((level) => /** @type {[string, string]} */ ([botText(level), level])),
    ];
    const oninput = (/** @type {Event} */ event) => this.edit(() => Object.assign(seat, { name: valueFrom(event) }));
    const nameField = {
      value: seat.name,
      oninput,
      placeholder: t("setup.player", { number }),
      autocomplete: "off",
      dir: "auto",
    };
    const isBot = this.info.bots.includes(seat.kind);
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
        avatar({ character: seat.kind === "open" ? null : seat.character, bot: isBot ? seat.kind : null }),
      ),
      h(
        "div.seat-fields",
        null,
        seat.kind === "here" && h("input", { ...nameField, "aria-label": t("setup.name", { number }) }),
        select(kinds, seat.kind, (kind) => this.edit(() => Object.assign(seat, { kind })), {
          "aria-label": t("setup.kind", { number }),
        }),
      ),
      this.seats.length > this.info.min_seats &&
        iconButton("close", t("setup.remove", { number }), () => this.edit(() => this.seats.splice(index, 1))),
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
    const adder = (/** @type {string} */ kind) =>
      button([thing("plus"), t(`setup.add.${kind}`)], () =>
        this.edit(() => this.seats.push({ kind, name: "", character })),
      );
    return h("div.buttons", null, (this.realDice ? ["here", "normal"] : ["here", "open", "normal"]).map(adder));
  }

  firstPicker() {
    if (this.isOnline()) return h("p", null, t("setup.online"));
    /** @type {[import("../lib/dom.js").Content, Draft | null][]} */
    const options = this.seats.map((seat) => [[avatar(seat), this.nameOf(seat)], seat]);
    const first = this.first && this.seats.includes(this.first) ? this.first : null;
    return segments(t("setup.first"), [[[thing("dice"), t("setup.lots")], null], ...options], first, (seat) =>
      this.edit(() => Object.assign(this, { first: seat })),
    );
  }

  deckFields() {
    const { deck } = this;
    const forget = () => this.edit(() => Object.assign(this, { deck: null }));
    const copies = deck?.data.specials.reduce((sum, special) => sum + special.copies, 0);
    return [
      h("h3", null, t("setup.deck")),
      h(
        "p",
        { role: "status" },
        deck
          ? t("setup.deck.own", { name: deck.name, cards: deck.data.cards.length, specials: copies })
          : t("setup.deck.bundled"),
      ),
      this.deckFaults && problem({ reason: { key: "setup.deck.faults" } }, this.deckFaults),
      h(
        "div.buttons",
        null,
        fileButton(t("setup.deck.upload"), ".csv,.xlsx,.tsv,.txt", (file) => this.readDeck(file)),
        deck
          ? button(t("setup.deck.forget"), forget)
          : linkButton([thing("download"), t("setup.deck.download")], `api/games/${this.game}/deck.xlsx`, {
              download: true,
            }),
      ),
    ];
  }

  /** @param {File} file */
  async readDeck(file) {
    try {
      this.deck = { name: file.name, data: await upload(`games/${this.game}/decks`, file) };
      this.deckFaults = null;
    } catch (error) {
      this.deckFaults = refusalOf(error);
    }
    this.draw();
  }

  start() {
    const { game, rules, options, deck } = this;
    const seats = this.seats.map((seat) => {
      if (seat.kind === "open") return {};
      return {
        character: seat.character,
        ...(seat.kind === "here" ? { name: this.nameOf(seat) } : { bot: seat.kind }),
      };
    });
    const chosen = this.first ? this.seats.indexOf(this.first) : -1;
    const first = this.isOnline() ? 0 : chosen >= 0 ? chosen : Math.floor(Math.random() * seats.length);
    const me = this.seats.find((seat) => seat.kind === "here" && seat.name.trim());
    return this.attempt(async () => {
      const seated = [...seats.slice(first), ...seats.slice(0, first)];
      await openNewTable({ game, seats: seated, rules, options, deck: deck?.data, real_dice: this.realDice });
      prefer({ setups: { ...preferences.setups, [this.savedAs]: { seats: this.seats, rules, options, deck } } });
      if (me) prefer({ name: me.name.trim(), character: me.character });
    });
  }
}

customElements.define("setup-screen", SetupScreen);
