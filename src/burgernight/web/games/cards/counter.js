// The counter: the piles and the bell that ends a turn, or whatever a step asks the player to pick.

import { art, food, thing } from "../../lib/art.js";
import { unseen } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t, term } from "../../lib/text.js";
import { anyFood } from "./look.js";
import { lacking, money } from "./pieces.js";

/** @import {Content} from "../../lib/dom.js" */
/** @import {CardsBoard} from "./board.js" */
/** @import {Pile} from "./pieces.js" */

// For the eye. A screen reader gets a whole sentence instead.
const DRAWN = { "aria-hidden": true };

/** @param {CardsBoard} board */
export function counter(board) {
  const picks = board.table.actions.length ? picksFor(board) : [];
  const { view } = board.table;
  const piles = view.piles.map((pile, index) => pileButton(board, pile, index + 1));
  // Which tip is the better depends on what the piles show.
  if (picks.length)
    return h("section.counter.picks", { "aria-label": board.prompt() }, view.task === "tip" && piles, picks);
  return h(
    "section.counter",
    { "aria-label": t("cards.piles") },
    piles,
    specialsButton(board),
    board.me !== null && endButton(board),
  );
}

/** @param {CardsBoard} board @param {string} action @param {boolean} mentioned */
function control(board, action, mentioned) {
  const { task, must_reserve } = board.table.view;
  const live = board.can(action) && !board.ending;
  const ready = board.table.actions.some((each) => each.startsWith("fulfil"));
  return {
    "data-action": action,
    "aria-disabled": !board.can(action),
    class: {
      live,
      mentioned,
      suggested:
        live && !board.isFreeChoice && (task !== "main" || Boolean(board.table.lesson) || (!must_reserve && !ready)),
    },
    onclick: (/** @type {Event} */ touch) => board.attempt(action, touch),
  };
}

/** @param {CardsBoard} board @param {Pile} pile @param {number} number */
function pileButton(board, { size, ingredient, track }, number) {
  const { task } = board.table.view;
  const action = `${task === "lay" || task === "refill" ? "lay" : "draw"} ${number}`;
  const words = t(ingredient ? "cards.pile" : "cards.pile.empty", { number, ingredient, count: size });
  const label = track ? `${words} ${t("cards.pile.track", { track })}` : words;
  return h(
    "button.pile",
    {
      ...control(board, action, board.isMarked({ of: "pile", id: String(number) })),
      "data-spot": `pile:${number}`,
      "data-size": Math.min(size, 4),
    },
    unseen(label),
    ingredient && [food(ingredient), h("span.kind", DRAWN, term("ingredient", ingredient))],
    track && h("span.track-mark", DRAWN, track),
    h("span.size", DRAWN, t("cards.left", { count: size })),
    size > 0 && h("span.pile-name", DRAWN, t("cards.pile.name", { number })),
  );
}

/** @param {CardsBoard} board */
function specialsButton(board) {
  const count = board.table.view.special_deck;
  return h(
    "button.pile.specials",
    { ...control(board, "draw special", board.isMarked({ of: "specials" })), "data-spot": "specials" },
    unseen(t("cards.special_deck", { count })),
    art("specials", "back"),
    h("span.kind", DRAWN, t("cards.special.label")),
    h("span.size", DRAWN, t("cards.left", { count })),
  );
}

/** @param {CardsBoard} board */
function endButton(board) {
  const live = board.canEnd();
  const backOut = board.ending && !board.mustEnd();
  const spent = board.table.view.actions_left === 0 || Boolean(board.table.lesson);
  return h(
    "button.end-turn",
    {
      "aria-disabled": !live,
      class: { live: live && !board.mustEnd(), suggested: live && spent && !board.ending && !board.isFreeChoice },
      onclick: (/** @type {Event} */ touch) => board.touchEnd(touch),
    },
    thing(backOut ? "undo" : "clock"),
    t(backOut ? "cards.not_yet" : "cards.end_turn"),
  );
}

/**
 * @param {Content} picture @param {string} label @param {string} action
 * @param {() => unknown} onclick @param {boolean} [picked]
 */
function pick(picture, label, action, onclick, picked) {
  return h(
    "button.pick.live",
    { key: label, "data-action": action, onclick, class: { picked, suggested: !picked }, "aria-pressed": picked },
    picture,
    h("span.kind", null, label),
  );
}

/** What the Order that is being served still lacks. @param {import("./pieces.js").CardsView} view */
function missingFrom({ orders, serving, active }) {
  const order = orders.find(({ space }) => space === serving);
  return order ? lacking(order.recipe, order.held[active ?? 0]) : [];
}

/** @param {CardsBoard} board @param {string} kind @param {string} action @param {string[]} missing */
function standInPick(board, kind, action, missing) {
  const isMissing = missing.includes(kind);
  return h(
    "button.pick.live",
    {
      key: kind,
      "data-action": action,
      class: { missing: isMissing, suggested: isMissing || !missing.length },
      onclick: () => board.attempt(action),
    },
    food(kind),
    h("span.kind", null, term("ingredient", kind)),
    isMissing && h("b.kind", null, t("cards.missing")),
  );
}

/** @param {CardsBoard} board @returns {Content[]} */
function picksFor(board) {
  const { view, actions, refusals } = board.table;
  const kinds = Object.entries(view.kinds);
  // A lesson shows the choices that it holds back, too.
  const isOffered = (/** @type {string} */ action) => board.can(action) || refusals[action]?.key === "lesson.not_yet";
  /** @param {Content} picture @param {string} label @param {string} action */
  const offer = (picture, label, action) =>
    isOffered(action) ? [pick(picture, label, action, () => board.attempt(action))] : [];
  /** @param {(slug: string) => string} actionFor */
  const ingredients = (actionFor) =>
    kinds.flatMap(([kind, slug]) => offer(food(kind), term("ingredient", kind), actionFor(slug)));

  if (view.task === "tip") {
    return [
      ...offer(thing("dollar"), money(view.tip_amounts.choice.dollars), "tip dollar"),
      ...offer(
        [anyFood(0), anyFood(1)],
        t("cards.tip.pays.ingredients", { count: view.tip_amounts.choice.ingredients }),
        "tip ingredients",
      ),
    ];
  }
  if (view.task === "stand_in") {
    const missing = missingFrom(view);
    return kinds
      .filter(([, slug]) => isOffered(`replace ${slug}`))
      .map(([kind, slug]) => standInPick(board, kind, `replace ${slug}`, missing));
  }
  if (view.task === "give") {
    return kinds
      .filter(([, slug]) => actions.some((action) => action.startsWith(`give ${slug} `)))
      .map(([kind, slug]) =>
        pick(food(kind), term("ingredient", kind), `choose ${slug}`, () => board.chooseGift(slug), board.gift === slug),
      );
  }
  return board.victim === null ? [] : ingredients((slug) => `pick ${slug} from ${board.victim}`);
}
