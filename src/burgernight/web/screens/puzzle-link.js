// The home page's way to the puzzles.

import { thing } from "../lib/art.js";
import { linkButton, unseen } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { isDoneToday, streak } from "../lib/puzzle-days.js";
import { t } from "../lib/text.js";

/** @param {string} game */
export function puzzleLink(game) {
  const done = isDoneToday(game);
  const label = [thing(done ? "check" : "flame"), t("puzzle.daily"), done && unseen(t("puzzle.done"))];
  return linkButton(label, `#/puzzle/${game}`, { key: "puzzle" });
}

export function streakLine() {
  const count = streak();
  return count > 1 && h("p.centred", { key: "streak" }, h("b", null, t("puzzle.streak.home", { count })));
}
