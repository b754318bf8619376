// A game's rules page, which is a piece of HTML among the text files.

import { Refused } from "./api.js";
import { language } from "./text.js";

/** @param {string} game */
export async function loadRules(game) {
  const response = await fetch(`text/${language}/rules-${game}.html`).catch(() => null);
  if (!response?.ok) throw new Refused(0, { key: "net.unreachable" });
  const article = document.createElement("article");
  article.className = "prose";
  // The project's own file. No user's text is ever in it.
  article.innerHTML = await response.text();
  return article;
}
