// The Burger Dice table: the players, the kitchen in which this turn's burgers grow, the dice and the bell.

import { burger, colourOf, food, thing, useLooks } from "../../lib/art.js";
import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { animate, flash, fly, isSkipping, pause, pop, shake, spots } from "../../lib/motion.js";
import { playSound } from "../../lib/sound.js";
import { t } from "../../lib/text.js";
import { Board, nameplate } from "../../table/board.js";
import { bin, closedBurger, die, FACES, openBurger } from "./pieces.js";

/** @import {Content} from "../../lib/dom.js" */
/** @import {Schemas, TableEvent} from "../../lib/types.js" */
/** @import {DiceTable, DiceView, Kitchen, Way} from "./pieces.js" */

/** @extends {Board<DiceView>} */
export class DiceBoard extends Board {
  /** The kitchen part-way through a move that is being acted out. @type {Kitchen | null} */
  acting = null;
  /** The last roll of this turn. @type {number[]} */
  faces = this.table.view.first_roll ? [] : (this.table.events.findLast((event) => "faces" in event)?.faces ?? []);
  stamp = "";

  connectedCallback() {
    this.classList.add("dice-table");
    useLooks({});
    super.connectedCallback();
  }

  /** @param {DiceTable} next */
  async show(next) {
    this.acting = structuredClone(this.table.view);
    if (next.events.length) this.draw();
    for (const event of next.events) {
      if (isSkipping()) this.faces = "faces" in event ? event.faces : this.faces;
      else await this.actOut(event, this.acting);
    }
    this.acting = null;
    this.stamp = "";
    if (next.view.turn !== this.table.view.turn && next.view.first_roll) this.faces = [];
    super.show(next);
  }

  /** Advice on the position before a move is stale while that move is acted out. @param {string} action */
  controlFor(action) {
    return this.acting ? null : super.controlFor(action);
  }

  /** @param {Schemas["Mark"]} piece */
  isMarked(piece) {
    return !this.acting && super.isMarked(piece);
  }

  /** @param {TableEvent} event @param {Kitchen} kitchen */
  async actOut(event, kitchen) {
    const kind = event.key.split(".")[1];
    if ("faces" in event) await this.tumble(event.faces);
    if (kind === "no_bun") await this.stampFor(t("dice.stamp.no_bun"), 650);
    if ("steps" in event) await this.place(event.steps, event.points, kitchen);
    if (event.key === "dice.noted") {
      Object.assign(kitchen, { noted: event.count, closed: [], closed_scores: [] });
      await this.stampFor(t("dice.stamp.noted", { count: event.count }), 800);
    }
    if (kind === "bust") {
      playSound("bust");
      shake(this.querySelector(".kitchen"));
      await this.stampFor(t("dice.stamp.bust"), 1100);
    }
    if (event.key === "dice.banked") await this.bank(event, kitchen);
    if (kind === "bust" || kind === "banked")
      Object.assign(kitchen, {
        closed: [],
        closed_scores: [],
        open: null,
        waste: [],
        noted: 0,
        points: 0,
        waste_room: this.table.rules.bust_at,
      });
    if (kind === "final_round" || kind === "tie_break") await this.stampFor(t(`dice.stage.${kind}`), 1200);
  }

  /** @param {number[]} faces */
  async tumble(faces) {
    this.faces = faces;
    this.draw();
    playSound("roll");
    for (const [index, element] of [...this.querySelectorAll(".tray .die")].entries()) {
      const way = index % 2 ? 1 : -1;
      const frames = [
        { translate: `${way * 60}% -160%`, rotate: `${way * 540}deg`, scale: 0.6 },
        { translate: "0 0", rotate: `${way * 120}deg`, scale: 1, offset: 0.55 },
        { translate: "0 -25%", rotate: `${way * 40}deg`, offset: 0.75 },
        { translate: "0 0", rotate: "0deg" },
      ];
      animate(element, frames, 480, index * 40);
    }
    await pause(650);
  }

  /** The server says where each die goes. @param {Schemas["DieStep"][]} steps
   * @param {number} points of the burger that they close @param {Kitchen} kitchen */
  async place(steps, points, kitchen) {
    const at = spots(this);
    const inTray = [...this.faces];
    for (const [index, { face, to }] of steps.entries()) {
      const position = inTray.indexOf(face);
      inTray[position] = 0;
      fly(die(face), at.get(`die:${position}`), at.get(to === "waste" ? "bin" : "open"), index * 130);
    }
    await pause(300);
    for (const { face, to } of steps) {
      await pause(130);
      if (to === "waste")
        Object.assign(kitchen, { waste: [...kitchen.waste, face], waste_room: kitchen.waste_room - 1 });
      if (to === "open") kitchen.open = [];
      if (to === "fill") kitchen.open?.push(FACES[face]);
      if (to === "close" && kitchen.open) {
        fly(burger(kitchen.open), at.get("open"), at.get("shelf"));
        kitchen.closed.push(kitchen.open);
        kitchen.closed_scores.push(points);
        kitchen.points += points;
        kitchen.open = null;
        playSound("stack");
      }
      this.draw();
      pop(this.spot(to === "waste" ? "bin" : to === "close" ? "points" : "open"));
    }
  }

  /** @param {Schemas["DiceTurnEnded"]} event @param {Kitchen} kitchen */
  async bank(event, kitchen) {
    const at = spots(this);
    const player = at.get(`seat:${event.seat}`);
    playSound("money");
    for (const [index, fillings] of kitchen.closed.entries())
      fly(burger(fillings), at.get("shelf"), player, index * 100);
    flash(h("b.gain", null, `+${event.count}`), player, { delay: 400, drift: "0 1rem" });
    await pause(550);
  }

  /** @param {string} text @param {number} ms */
  async stampFor(text, ms) {
    this.stamp = text;
    this.draw();
    animate(
      this.querySelector(".stamp"),
      [
        { scale: 2.4, opacity: 0 },
        { scale: 1, opacity: 1 },
      ],
      200,
    );
    await pause(ms);
    this.stamp = "";
  }

  content() {
    const { view, seats } = this.table;
    const kitchen = this.acting ?? view;
    return [
      h(
        "ol.cooks",
        { "aria-label": t("players"), "data-count": seats.length },
        seats.map((_, seat) => this.cook(seat)),
      ),
      view.race && h("p.banner", null, this.race(view.race)),
      this.kitchen(kitchen),
      h("div.controls", null, this.finishButton() || this.promptLine(this.prompt()), this.controls()),
    ];
  }

  /** @param {Kitchen} kitchen @returns {Content} */
  kitchen(kitchen) {
    return h(
      "section.kitchen",
      { "aria-label": t("dice.kitchen") },
      h(
        "div.shelf",
        null,
        h(
          "div.plates",
          { "data-spot": "shelf" },
          kitchen.noted > 0 &&
            h("span.noted", null, thing("notepad"), t("dice.noted_points", { count: kitchen.noted })),
          kitchen.closed.map((fillings, index) => closedBurger(fillings, kitchen.closed_scores[index])),
          !kitchen.points && h("span.vacant", null, t("dice.shelf")),
        ),
        h(
          "p.points",
          { "data-spot": "points", class: { mentioned: this.isMarked({ of: "closed" }) } },
          h("b", null, kitchen.points),
          t("dice.this_turn"),
        ),
      ),
      openBurger(kitchen.open),
      bin(kitchen, this.table.rules.bust_at, this.isMarked({ of: "waste" })),
      this.stamp && h("p.stamp", { "aria-hidden": true }, this.stamp),
    );
  }

  /** @param {number} seat */
  cook(seat) {
    const { view, rules, seats } = this.table;
    const total = view.totals[seat];
    const style = { ...colourOf(seats[seat]), "--progress": `${Math.min(100, (100 * total) / rules.target)}%` };
    return h(
      "li.player",
      {
        class: { active: seat === view.active, mentioned: this.isMarked({ of: "player", seat }) },
        "aria-current": seat === view.active,
        "data-spot": `seat:${seat}`,
        style,
      },
      nameplate(this.table, seat),
      h("span.total", null, h("b", null, total), h("small", null, `/${rules.target}`)),
    );
  }

  /** @param {NonNullable<DiceView["race"]>} race */
  race({ standing, needs }) {
    const { view, actions } = this.table;
    const values = { name: this.names[view.active ?? 0], count: needs };
    return `${t(`dice.stage.${view.stage}`)} ${t(`dice.race.${standing}${actions.length ? ".you" : ""}`, values)}`;
  }

  finishButton() {
    const { view, actions, lesson } = this.table;
    if (!view.won || !actions.length || lesson || !this.finish) return null;
    const props = { "data-action": "finish", class: { finish: true, primary: true, live: true, suggested: true } };
    return button(t("dice.finish"), this.finish, props);
  }

  prompt() {
    const { view, actions } = this.table;
    if (view.active === null) return t("table.over");
    if (!actions.length) return t("dice.prompt.other", { name: this.names[view.active] });
    if (view.choice) return t("dice.prompt.choice", { ingredient: view.choice.filling });
    if (view.first_roll) return t("dice.prompt.first");
    if (view.stopping === "wins") return t("dice.prompt.stop_wins");
    if (!view.points) return t("dice.prompt.nothing_yet");
    if (!view.at_stake) return t("dice.prompt.noted_safe");
    return t(view.can_bust ? "dice.prompt.risk" : "dice.prompt.safe", { count: view.waste_room });
  }

  /** @returns {Content} */
  controls() {
    const { view } = this.table;
    // A replay offers no moves, but shows the ways that the coach compares.
    const compared = view.choice && this.advised;
    if ((this.can("this") || compared) && !this.acting) return this.ways();
    const shown = this.faces.length ? this.faces : (view.choice?.faces ?? []);
    const dice = (shown.length ? shown : [1, 2, 5]).map((face, index) => die(face, { "data-spot": `die:${index}` }));
    return h(
      "div.pair.roll-or-stop",
      null,
      h(
        "button.tray",
        this.control("roll", { suggested: this.can("roll"), unrolled: !shown.length }),
        h("span.dice", null, dice),
        h("span.label", null, t(view.first_roll ? "dice.roll" : "dice.roll_again")),
        h("small", null, t("dice.unused", { count: view.unused })),
      ),
      this.bell(),
    );
  }

  /** @param {string} action @param {Record<string, boolean>} [classes] */
  control(action, classes) {
    return {
      "data-action": action,
      "aria-disabled": !this.can(action),
      class: { live: this.can(action) && !this.acting, ...classes },
      onclick: (/** @type {Event} */ touch) => this.attempt(action, touch),
    };
  }

  /** @param {boolean} [sure] that the points on show are all that it would bank */
  bell(sure = true) {
    return h(
      "button.bell",
      this.control("stop"),
      thing("bell"),
      h("span.label", null, t("dice.stop")),
      h("small", null, t("dice.bank", { count: sure ? (this.acting ?? this.table.view).points : "…" })),
    );
  }

  ways() {
    const { choice } = this.table.view;
    const way = (/** @type {"this" | "next"} */ action) =>
      choice && this.wayButton(action, choice[action], choice.filling);
    return h("div.pair", null, way("this"), way("next"));
  }

  /** @param {string} action @param {Way} way @param {string} filling */
  wayButton(action, way, filling) {
    return h(
      "button.way",
      this.control(action, { suggested: action === "this", mentioned: this.isMarked({ of: "way", id: action }) }),
      h(
        "span.outcome",
        null,
        closedBurger(way.closed, way.points),
        burger(way.open, { open: true, plate: true, room: 6 }),
      ),
      h("span.label", null, food(filling), t(`dice.way.${action}`)),
    );
  }
}

customElements.define("dice-board", DiceBoard);
