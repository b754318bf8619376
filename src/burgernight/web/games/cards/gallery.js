// All the cards of a deck, laid out to be looked at.

import { food } from "../../lib/art.js";
import { h, loadStyle } from "../../lib/dom.js";
import { t, term } from "../../lib/text.js";
import { dish, specialArt } from "./look.js";
import { effectWords, money } from "./pieces.js";

/** @import {Content} from "../../lib/dom.js" */
/** @import {AboutDeck, Look} from "./look.js" */

await loadStyle(new URL("gallery.css", import.meta.url));

/** @param {Look} look @param {{specials?: boolean}} [what] */
export function gallery(look, { specials = true } = {}) {
  const { about } = look;
  if (!about) return null;
  look.use();
  return h(
    "div.gallery",
    null,
    shelf("gallery.ingredients", about.ingredients, ingredientFace),
    shelf("gallery.orders", about.orders, orderFace),
    specials && shelf("gallery.specials", about.specials, specialFace),
  );
}

/** @template {{copies: number}} Card @param {string} key @param {Card[]} cards @param {(card: Card) => Content} face */
function shelf(key, cards, face) {
  const count = cards.reduce((sum, card) => sum + card.copies, 0);
  const items = cards.map((card) =>
    h("li", null, face(card), h("span.copies", null, t("gallery.copies", { count: card.copies }))),
  );
  return count > 0 && h("section", { "data-shelf": key }, h("h2", null, t(key, { count })), h("ul", null, items));
}

/** @param {AboutDeck["ingredients"][number]} ingredient */
function ingredientFace({ kind, tracks }) {
  const numbers = tracks.flatMap((copies, track) => (copies ? String(track + 1) : []));
  return [
    food(kind),
    h("b", null, term("ingredient", kind)),
    numbers.length > 0 && h("span", null, t("gallery.tracks", { count: numbers.length, numbers })),
  ];
}

/** @param {AboutDeck["orders"][number]} order */
function orderFace(order) {
  return [
    dish(order),
    h("b", null, term("order", order.name)),
    h("b.worth", null, money(order.value)),
    h("span.needs", null, order.recipe.map(food)),
    h("span", null, order.recipe.map((kind) => term("ingredient", kind)).join(", ")),
  ];
}

/** @param {AboutDeck["specials"][number]} special */
function specialFace(special) {
  return [specialArt(special), h("b", null, term("special", special.name)), h("span", null, effectWords(special))];
}
