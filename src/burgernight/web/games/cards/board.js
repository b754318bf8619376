// The Big Fat Burger table. It turns touches on tickets, piles, cards and players into the rules' small steps.

import { refusalOf } from "../../lib/api.js";
import { h, times } from "../../lib/dom.js";
import { isSkipping, shake, spots } from "../../lib/motion.js";
import { ask, closeSheets, toast } from "../../lib/sheet.js";
import { t, term } from "../../lib/text.js";
import { Board } from "../../table/board.js";
import { counter } from "./counter.js";
import { actOut } from "./effects.js";
import { dish, Look } from "./look.js";
import { busyRows, mat } from "./mat.js";
import { money, recipeIcons, specialCard, tipWords } from "./pieces.js";
import { ownPlace, rivals } from "./players.js";

/** @import {CardsTable, CardsView, Order, Special} from "./pieces.js" */

// Steps of a compound move that the board takes by itself when there is only one way to take them.
const JOINED_STEPS = ["pick_dish", "stand_in", "serve", "own_token"];

/** @extends {Board<CardsView>} */
export class CardsBoard extends Board {
  /** The Ingredient that the player has chosen to give away. @type {string | null} */
  gift = null;
  /** Said at a free choice, in place of a suggestion. A puzzle sets it. */
  freePrompt = "";
  /** @type {number | null} */
  #chosenVictim = null;
  #wantsToEnd = false;
  #curtainLiftedInTurn = -1;
  /** When the last other player moves to a device of their own, it may still be they who hold this one. */
  #sharedInTurn = -1;
  #warnedInTurn = -1;
  /** On a shared screen, the last player to have had the device. @type {number | null} */
  #lastAtDevice = null;

  /** A replay hands over its record's. A table's is fetched once, and is no part of its snapshots. */
  look = new Look(null);
  #seeksLook = false;

  #asking = false;
  #lowerIfHidden = () => document.hidden && this.setCurtain(false);

  connectedCallback() {
    // Whoever picks up a phone that was put away may not be its last user.
    document.addEventListener("visibilitychange", this.#lowerIfHidden);
    super.connectedCallback();
    this.classList.toggle("awaits-look", this.#lacksLook());
    this.#seekLook();
  }

  #lacksLook() {
    const { id, own_look, view } = this.table;
    return Boolean(id && !this.look.about && (own_look || Object.keys(view.looks).length));
  }

  /** If it fails, the usual art shows, and the next snapshot brings another try. */
  async #seekLook() {
    if (this.#seeksLook || !this.#lacksLook()) return;
    this.#seeksLook = true;
    await Look.ofTable(this.table.id, () => this.isConnected && this.draw()).then(
      (look) => Object.assign(this, { look }),
      refusalOf,
    );
    this.#seeksLook = false;
    this.classList.remove("awaits-look");
    if (this.isConnected) this.draw();
  }

  disconnectedCallback() {
    document.removeEventListener("visibilitychange", this.#lowerIfHidden);
  }

  /** @param {CardsTable} next */
  show(next) {
    const old = this.table;
    const before = next.events.length && !isSkipping() ? spots(this) : null;
    this.#lastAtDevice = this.me;
    if (next.step !== old.step) {
      this.gift = this.#chosenVictim = null;
      this.#wantsToEnd = false;
      // The question was about the old position, and may show a card of the last player's.
      if (this.#asking) closeSheets();
    }
    // Time has passed, so the others look again, and no Special can be played any more.
    if (next.view.task === "give" && old.view.task !== "give") this.#curtainLiftedInTurn = -1;
    super.show(next);
    this.#seekLook();
    if (before) actOut(this, old, before);
  }

  /** The seat at the near edge of the table. */
  get me() {
    return this.table.seat ?? this.#lastAtDevice ?? this.table.mine[0] ?? null;
  }

  /** Whether a touch on a ticket now moves it down and ends the turn. */
  get ending() {
    return this.#wantsToEnd || this.mustEnd();
  }

  /** No move glows then, since that would pass for a clue. */
  get isFreeChoice() {
    return this.freePrompt !== "" && this.table.view.task === "main" && !this.ending;
  }

  /** Whose Ingredients are laid out to pick from. */
  get victim() {
    if (this.table.view.picking !== "ingredient") return null;
    const targets = this.#targets();
    return targets.length === 1 ? targets[0] : this.#chosenVictim;
  }

  content() {
    const { view } = this.table;
    this.look.use(view.looks);
    // In a guided game, the guide gives this warning.
    const warns = view.last_round && !this.table.over && !this.table.lesson;
    this.style.setProperty("--busy-rows", String(busyRows(view).size));
    this.classList.toggle("unseated", this.me === null);
    return [
      warns && h("p.banner", null, t("cards.last_round.banner", { name: this.names[view.last_seat] })),
      rivals(this),
      mat(this),
      h("div.guide", null, this.promptLine(this.prompt()), view.active !== null && this.actionMarks()),
      counter(this),
      this.me !== null && ownPlace(this, this.me),
    ];
  }

  actionMarks() {
    const { actions_left, actions_taken } = this.table.view;
    const marks = [...actions_taken.map(() => h("i.used")), ...times(actions_left, () => h("i"))];
    return h("p.action-marks", null, h("span", null, marks), t("cards.actions_left", { count: actions_left }));
  }

  prompt() {
    const { view, actions } = this.table;
    if (view.active === null) return t("table.over");
    if (!actions.length) return t("cards.prompt.other", { name: this.names[view.active] });
    const values = { track: view.space?.[0], count: view.to_give };
    if (view.task === "give" && this.gift) return t("cards.prompt.give_to");
    if (view.picking === "ingredient" && this.victim === null) return t("cards.prompt.victim");
    const pushes = view.task === "hurry" ? (view.in_play.at(-1)?.amount ?? 1) : 1;
    if (pushes > 1) return t("cards.prompt.hurry_more", { count: pushes });
    const onePile = view.task === "draw" && actions.length === 1;
    if (onePile) return t("cards.prompt.draw_from", { pile: actions[0].split(" ")[1] });
    if (view.task !== "main") return t(`cards.prompt.${view.task}`, values);
    if (this.ending) return t("cards.prompt.time");
    if (this.isFreeChoice) return this.freePrompt;
    if (this.#offers("fulfil")) return t("cards.prompt.ready");
    if (view.must_reserve) return t(view.actions_left ? "cards.prompt.reserve" : "cards.prompt.reserve_last");
    if (actions.some((action) => /^draw \d/.test(action))) return t("cards.prompt.act");
    return t(this.can("draw special") ? "cards.prompt.second" : "cards.prompt.end");
  }

  /** @param {string} verb */
  #offers(verb) {
    return this.table.actions.some((action) => action.startsWith(`${verb} `));
  }

  /** Take these steps, and then any further steps of the same move that leave no choice. @param {string[]} steps */
  async #perform(steps) {
    /** @type {CardsTable | null} */
    let table = this.table;
    for (const step of steps) if (table?.actions.includes(step)) table = await this.act(step);
    while (table?.actions.length === 1 && JOINED_STEPS.includes(table.view.task ?? ""))
      table = await this.act(table.actions[0]);
    return table;
  }

  /** @param {string} action @param {Event} [touch] */
  attempt(action, touch) {
    return this.can(action) ? this.#perform([action]) : super.attempt(action, touch);
  }

  /** @param {string} action */
  controlFor(action) {
    const [, verb, kind, seat] = action.match(/^(give|pick) (.+) (?:to|from) (\d)$/) ?? [];
    if (verb === "give" && this.gift !== kind) return super.controlFor(`choose ${kind}`);
    if (verb) return super.controlFor(action) ?? this.spot(`seat:${seat}`);
    return super.controlFor(action) ?? (/^(move|end)/.test(action) ? this.querySelector(".end-turn") : null);
  }

  /** What a touch on this ticket means now. @param {Order} order */
  ticketAction(order) {
    const { view, seat } = this.table;
    if (view.picking === "order") return `pick ${order.space}`;
    if (this.ending) return `move ${order.space}`;
    return `${order.owner !== null && order.owner === seat ? "fulfil" : "reserve"} ${order.space}`;
  }

  /** @param {Order} order @param {Event} touch */
  async touchTicket(order, touch) {
    const action = this.ticketAction(order);
    const aid = action.startsWith("fulfil") && this.#aidFor(order);
    if (aid) return this.#offerAid(order, aid);
    if (this.can(action)) return this.attempt(action);
    const { view, actions, refusals } = this.table;
    const reason = Object.hasOwn(refusals, action) ? this.whyNot(action) : actions.length ? this.prompt() : "";
    if (reason) shake(/** @type {Element} */ (touch.currentTarget));
    const facts = t("cards.order.facts", {
      ingredients: order.recipe,
      price: money(order.value),
      tip: tipWords(view, order.row),
    });
    toast(
      h(
        "div.row",
        null,
        dish(order, { plate: true }),
        h(
          "div",
          null,
          h("b", null, term("order", order.name)),
          h("p", null, facts),
          reason && h("p.reason", null, reason),
        ),
      ),
    );
  }

  /** A Special in hand that would complete this Order, or make it pay more. @param {Order} order */
  #aidFor(order) {
    return this.isCurtained() ? null : this.table.view.hand?.find((special) => special.id === order.aid);
  }

  /** @type {typeof ask} */
  async #ask(...question) {
    this.#asking = true;
    const answer = await ask(...question);
    this.#asking = false;
    return answer;
  }

  /** @param {Order} order @param {Special} special */
  async #offerAid(order, special) {
    const serve = `fulfil ${order.space}`;
    const plain = this.can(serve);
    const held = order.held[order.owner ?? 0];
    const steps = await this.#ask(
      term("order", order.name),
      [
        !plain && [h("div.serving", null, recipeIcons(order.recipe, held)), h("p.centred", null, this.whyNot(serve))],
        specialCard(special),
      ],
      [
        [t("cards.serve_with", { special: special.name }), [`play ${special.id}`, `pick ${order.space}`, serve]],
        plain ? [t("cards.serve_plain"), [serve]] : [t("cancel"), []],
      ],
    );
    if (steps?.length) await this.#perform(steps);
  }

  /** @param {Special} special */
  async touchSpecial(special) {
    const action = `play ${special.id}`;
    const playable = this.can(action);
    const body = [specialCard(special), !playable && h("p.reason.centred", null, this.whyNot(action))];
    if (await this.#ask(t("cards.special.label"), body, playable ? [[t("cards.play"), true]] : []))
      await this.attempt(action);
  }

  canEnd() {
    return this.can("end") || this.#offers("move");
  }

  /** Nothing is left to do but let time pass. */
  mustEnd() {
    const { actions } = this.table;
    // Behind a curtain this would tell the room that the hand has nothing to play.
    const mayJump = !this.isCurtained() && !this.table.lesson;
    return actions.length > 0 && mayJump && actions.every((action) => action.startsWith("move "));
  }

  /** @param {Event} touch */
  async touchEnd(touch) {
    if (!this.canEnd()) return this.attempt("end", touch);
    if (this.mustEnd()) return toast(t("cards.prompt.time"));
    if (!this.#wantsToEnd && !(await this.#sureToEnd())) return;
    if (this.can("end")) return this.attempt("end");
    this.#wantsToEnd = !this.#wantsToEnd;
    this.draw();
  }

  /** Warns, once a turn, of an Order that could still be served. */
  async #sureToEnd() {
    const { view } = this.table;
    const tellsOfHand = (/** @type {Order} */ order) => this.isCurtained() && order.aid && order.lacking;
    const ready = view.orders.find((order) => order.servable && !tellsOfHand(order));
    if (!ready || this.#warnedInTurn === view.turn) return true;
    this.#warnedInTurn = view.turn;
    return this.#ask(
      t("cards.warn.title"),
      h("p", null, t("cards.warn", { order: ready.name, price: money(ready.value) })),
      [
        [t("cards.warn.stay"), false],
        [t("cards.warn.end"), true],
      ],
    );
  }

  #targets() {
    const { actions, view } = this.table;
    if (view.task === "give" && !this.gift) return [];
    return [...new Set(actions.flatMap((action) => action.match(/ (?:to|from) (\d)$/)?.[1] ?? []))].map(Number);
  }

  /** @param {number} seat */
  isTarget(seat) {
    return this.#targets().includes(seat);
  }

  /** @param {number} seat */
  touchPlayer(seat) {
    if (this.gift) return this.attempt(`give ${this.gift} to ${seat}`);
    this.#chosenVictim = seat;
    return this.draw();
  }

  /** @param {string} slug */
  chooseGift(slug) {
    this.gift = slug;
    const targets = this.#targets();
    return targets.length === 1 ? this.touchPlayer(targets[0]) : this.draw();
  }

  isCurtained() {
    const { mine, view, seat } = this.table;
    const hasSecrets = seat !== null && view.players[seat].specials > 0;
    if (mine.length > 1) this.#sharedInTurn = view.turn;
    return this.#sharedInTurn === view.turn && hasSecrets && this.#curtainLiftedInTurn !== view.turn;
  }

  /** @param {boolean} lifted */
  setCurtain(lifted) {
    this.#curtainLiftedInTurn = lifted ? this.table.view.turn : -1;
    if (this.#asking && this.isCurtained()) closeSheets();
    this.draw();
    this.dispatchEvent(new Event("curtain", { bubbles: true }));
  }
}

customElements.define("cards-board", CardsBoard);
