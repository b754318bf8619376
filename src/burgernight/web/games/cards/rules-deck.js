// A deck's own cards, in the rules page.

import { h, render } from "../../lib/dom.js";
import { t, term } from "../../lib/text.js";
import { gallery } from "./gallery.js";
import { Look, specialArt } from "./look.js";
import { effectWords } from "./pieces.js";

/** @import {AboutDeck} from "./look.js" */

/** The page lists the bundled Specials, and ends with the credits. @param {HTMLElement} article @param {AboutDeck} deck */
export async function listDeck(article, deck) {
  const specials = article.querySelector("[data-specials] tbody");
  const cards = document.createElement("div");
  [...article.querySelectorAll(":scope > h2")].at(-1)?.before(cards);
  const draw = () => {
    render(
      cards,
      deck.title && h("h2", null, t("gallery.titled", { title: deck.title })),
      gallery(look, { specials: false }),
    );
    if (specials && !deck.bundled) render(specials, deck.specials.map(specialRow));
  };
  const look = await Look.of(deck, () => article.isConnected && draw());
  if (!deck.bundled) specials?.replaceChildren();
  draw();
}

/** @param {AboutDeck["specials"][number]} special */
function specialRow(special) {
  return h(
    "tr",
    null,
    h("th", { scope: "row" }, specialArt(special), " ", term("special", special.name)),
    h(
      "td",
      null,
      effectWords(special),
      " ",
      h("b", { style: { "white-space": "nowrap" } }, t("gallery.copies", { count: special.copies })),
    ),
  );
}
