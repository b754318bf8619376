// The pieces of Big Fat Burger, as pictures and as words.

import { art, avatar, food, ownPicture, thing } from "../../lib/art.js";
import { h, times } from "../../lib/dom.js";
import { namesOf, t, term } from "../../lib/text.js";
import { anyFood, dish, orderPicture, specialArt } from "./look.js";

/**
 * @import {Schemas, Snapshot} from "../../lib/types.js"
 * @typedef {Schemas["OrderJson"]} Order
 * @typedef {Schemas["PileJson"]} Pile
 * @typedef {Schemas["HoldingsJson"]} Holdings
 * @typedef {Schemas["SpecialJson"]} Special
 * @typedef {Schemas["CardsViewJson"]} CardsView
 * @typedef {Snapshot<CardsView>} CardsTable
 */

/** @param {number} dollars */
export function money(dollars) {
  return (dollars < 0 ? "−" : "") + t("cards.dollars", { count: Math.abs(dollars) });
}

/** @param {string[]} recipe @param {boolean[]} have for each of its Ingredients */
export function lacking(recipe, have) {
  return recipe.filter((_, index) => !have[index]);
}

/** @param {string[]} recipe @param {boolean[]} have for each of its Ingredients */
export function recipeIcons(recipe, have) {
  const icons = recipe.map((kind, index) =>
    h("span.need", { class: { have: have[index] } }, food(kind), have[index] && h("i", null, thing("check"))),
  );
  return h(
    "span.recipe",
    {
      style: { "--count": recipe.length, "--across": recipe.length > 4 ? Math.ceil(recipe.length / 2) : recipe.length },
    },
    icons,
  );
}

/** @param {{card: number, row: number}} order a customer is crosser in each row down */
export function customer({ card, row }) {
  return art("people", `customer-${(card % 4) + 1}-${row}`, { class: { customer: true } });
}

/** @param {Order} order @param {CardsTable} table @param {boolean[]} held */
export function ticketFace(order, table, held) {
  const own = orderPicture(order);
  return h(
    "span.ticket-face",
    { "aria-hidden": true },
    h(
      "span.ticket-head",
      null,
      own && ownPicture(own, "svg.art.small-dish"),
      customer(order),
      order.owner !== null && avatar({ ...table.seats[order.owner], standing_in: false, resigned: false }),
      h("b.price", null, money(order.value)),
    ),
    h("span.dish-name", null, term("order", order.name)),
    dish(order),
    recipeIcons(order.recipe, held),
  );
}

/** @param {Order} order @param {CardsTable} table */
export function orderWords(order, table) {
  const { name, value, recipe, track, row, owner } = order;
  const claim = owner === null ? t("cards.order.free") : t("cards.order.reserved", { name: namesOf(table)[owner] });
  return `${t("cards.order.words", { order: name, price: money(value), ingredients: recipe, track, row })} ${claim}`;
}

/** @param {string} kind */
export function ingredientCard(kind) {
  return h("span.card", null, food(kind));
}

export function specialBack() {
  return h("span.card.back", null, art("specials", "back"));
}

/** @param {{effect: string, amount: number}} special */
export function effectWords({ effect, amount }) {
  return t(`cards.effect.${effect}`, { count: amount });
}

/** @param {{name: string, effect: string, amount: number}} special */
export function specialCard(special) {
  return h(
    "span.special-card",
    null,
    specialArt(special),
    h("b", null, term("special", special.name)),
    h("span", null, effectWords(special)),
  );
}

/** @param {{dollars: number, ingredients: number, specials: number}} tip with dollars and Ingredients, it is a choice */
export function tipIcon({ dollars, ingredients, specials }) {
  if (dollars + ingredients + specials === 0) return h("b", null, "–");
  const cards = [times(ingredients, anyFood), times(specials, specialBack)];
  return [
    dollars > 0 && h("b", null, ingredients ? `${money(dollars)}/` : `+${money(dollars)}`),
    ingredients + specials > 0 && h("span.tip-cards", null, cards),
  ];
}

/** @param {CardsView} view @param {number} row from 1 */
export function tipWords({ tips, tip_amounts }, row) {
  const { dollars, ingredients, specials } = tip_amounts[tips[row - 1]];
  if (specials) return t("cards.tip.pays.specials", { count: specials });
  if (!dollars) return t("cards.tip.pays.none");
  const price = money(dollars);
  return ingredients
    ? t("cards.tip.pays.choice", { price, offer: t("cards.tip.pays.ingredients", { count: ingredients }) })
    : price;
}

/** A player's money: a pile whose height can be seen, with the total only where the rules show it.
 * @param {Holdings} holdings */
export function moneyStack({ stack, dollars }) {
  const layers = Math.min(stack, 10);
  const notes = times(layers, (index) => art("things", "dollar", { style: { "--layer": index } }));
  const label = dollars === null ? t(stack < 0 ? "cards.stack.debt" : "cards.stack", { count: stack }) : money(dollars);
  return h(
    "span.money",
    { role: "img", "aria-label": label },
    h("span.notes", { class: { empty: stack === 0 } }, stack < 0 ? thing("iou") : stack ? notes : thing("dollar")),
    dollars !== null && h("b", null, money(dollars)),
  );
}
