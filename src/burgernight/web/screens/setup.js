// Setting up a table: who plays, who starts, and the house rules.

import { openNewTable, server } from "../lib/api.js";
import { avatar, thing } from "../lib/art.js";
import { button, field, form, iconButton, problem, segments, select } from "../lib/controls.js";
import { prefer, preferences } from "../lib/device.js";
import { h, valueFrom } from "../lib/dom.js";
import { Screen } from "../lib/screen.js";
import { optionFields } from "../lib/table-options.js";
import { t } from "../lib/text.js";

/** @import {HouseRule, Options} from "../lib/types.js" */
/** @typedef {{kind: string, name: string, character: string}} Draft `kind` is "here", "open", or a bot's level */

export default class SetupScreen extends Screen {
  /** Who last ate a burger, or null to draw lots. @type {Draft | null} */
  first = null;

  constructor(game = "") {
    super();
    this.game = Object.hasOwn(server.games, game) ? game : Object.keys(server.games)[0];
    this.info = server.games[this.game];
    const last = structuredClone(preferences.setups[this.game] ?? {});
    const [one, two] = this.info.characters;
    /** @type {Draft[]} */
    this.seats = last.seats ?? [
      { kind: "here", name: preferences.name ?? "", character: one },
      { kind: "normal", name: "", character: two },
    ];
    /** @type {Record<string, string | number>} */
    this.rules = last.rules ?? {};
    /** @type {Options} */
    this.options = { pace: 1, turn_clock: null, ...last.options };
  }

  heading() {
    return this.info.title;
  }

  /** @param {() => unknown} change */
  edit(change) {
    change();
    this.draw();
  }

  content() {
    const changedRules = this.info.house_rules.filter((rule) => this.ruleValue(rule) !== String(rule.default)).length;
    return this.page(
      form(
        () => this.start(),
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
          h(
            "summary",
            null,
            t("setup.house_rules"),
            changedRules > 0 && ` (${t("setup.changed", { count: changedRules })})`,
          ),
          h(
            "div.stack",
            null,
            this.info.house_rules.map((rule) => this.ruleField(rule)),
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
    return seat.kind === "open" ? t("seat.open") : t(`bot.${seat.kind}`);
  }

  /** @param {Draft} seat @param {number} index */
  seatRow(seat, index) {
    const number = index + 1;
    /** @type {[string, string][]} */
    const kinds = [
      [t("setup.kind.here"), "here"],
      [t("setup.kind.open"), "open"],
      ...this.info.bots.map((level) => /** @type {[string, string]} */ ([t(`bot.${level}`), level])),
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
    return h("div.buttons", null, ["here", "open", "normal"].map(adder));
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

  /** @param {HouseRule} rule */
  ruleValue(rule) {
    return String(this.rules[rule.name] ?? rule.default);
  }

  /** @param {HouseRule} rule */
  ruleField(rule) {
    const label = t(`rule.${this.game}.${rule.name}`);
    const choose = (/** @type {string} */ value) => this.edit(() => Object.assign(this.rules, { [rule.name]: value }));
    if (rule.choices) {
      /** @type {[string, string][]} */
      const options = rule.choices.map((choice) => [t(`rule.${this.game}.${rule.name}.${choice}`), choice]);
      return segments(label, options, this.ruleValue(rule), choose);
    }
    const oninput = (/** @type {Event} */ event) => choose(valueFrom(event));
    const input = h("input", { type: "number", min: rule.min, max: rule.max, value: this.ruleValue(rule), oninput });
    return field(`${label} (${rule.min}–${rule.max})`, input);
  }

  start() {
    const { game, rules, options } = this;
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
      await openNewTable({ game, seats: [...seats.slice(first), ...seats.slice(0, first)], rules, options });
      prefer({ setups: { ...preferences.setups, [game]: { seats: this.seats, rules, options } } });
      if (me) prefer({ name: me.name.trim(), character: me.character });
    });
  }
}

customElements.define("setup-screen", SetupScreen);
