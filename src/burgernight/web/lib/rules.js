// A game's rules page, which is a piece of HTML among the text files. As written, it gives the default rules.
// For a table, `data-value="NAME"` gets that table's value, and `data-if` or `data-unless="NAME=VALUE"` picks a wording.
// With `data-words="KEY"`, the value is shown as the phrase KEY.VALUE.

import { call, Refused, refusalOf, server } from "./api.js";
import { problem } from "./controls.js";
import { h } from "./dom.js";
import { houseRules } from "./house-rules.js";
import { openSheet, redrawSheets } from "./sheet.js";
import { language, t } from "./text.js";

/** @import {Schemas} from "./types.js" */
/** @typedef {Partial<Schemas["TableRules"]>} Table */

/** @param {string} game @param {Table} [table] */
export async function loadRules(game, table) {
  const response = await fetch(`text/${language}/rules-${game}.html`).catch(() => null);
  if (!response?.ok) throw new Refused(0, { key: "net.unreachable" });
  const article = document.createElement("article");
  article.className = "prose";
  // The project's own file. No user's text is ever in it.
  article.innerHTML = await response.text();
  if (table) fillIn(article, valuesOf(table));
  for (const unused of article.querySelectorAll("[hidden]")) unused.remove();
  if (server.games[game].decks) {
    const { listDeck } = await import("../games/cards/rules-deck.js");
    if (table?.deck) await listDeck(article, table.deck);
    // The rules can be read while the app is still starting.
    else call("POST", `games/${game}/cards`, { body: {} }).then((deck) => listDeck(article, deck), refusalOf);
  }
  return article;
}

/** The sheet opens at once, so that a second touch on a slow line opens no second one.
 * @param {Parameters<typeof houseRules>[0]} table @param {Table | Promise<Table>} inForce */
export async function openRules(table, inForce) {
  /** @type {import("./dom.js").Content} */
  let rules = h("p.centred", { role: "status" }, t("loading"));
  openSheet(t("rules"), () => [houseRules(table), rules]);
  try {
    rules = await loadRules(table.game, await inForce);
  } catch (error) {
    rules = problem(refusalOf(error));
  }
  redrawSheets();
}

/** @param {Table} table */
function valuesOf({ rules, rules_version, deck }) {
  const specials = deck?.specials.reduce((sum, special) => sum + special.copies, 0);
  return { ...rules, rules_version, bundled: deck?.bundled, cards: deck?.cards, specials };
}

/** @param {HTMLElement} article @param {Record<string, unknown>} values */
function fillIn(article, values) {
  for (const element of article.querySelectorAll("[data-value], [data-if], [data-unless]")) {
    const { dataset } = /** @type {HTMLElement} */ (element);
    const [name, wanted] = (dataset.value ?? dataset.if ?? dataset.unless ?? "").split("=");
    if (values[name] === undefined) continue;
    const value = String(values[name]);
    if (dataset.value) element.textContent = dataset.words ? t(`${dataset.words}.${value}`) : value;
    else element.toggleAttribute("hidden", dataset.if ? value !== wanted : value === wanted);
  }
}
