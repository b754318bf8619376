// What a puzzle says of a wrong try, and of its answer.

import { h } from "../lib/dom.js";
import { percent, say, t } from "../lib/text.js";

/** @import {Phrase, Schemas} from "../lib/types.js" */
/** @typedef {Schemas["Puzzle"]} Puzzle */

/** @param {Puzzle} puzzle */
export function namesIn({ characters }) {
  return characters.map((character) => t(`character.${character}`));
}

/** @param {Puzzle} puzzle @param {Phrase[]} steps */
function stepWords(puzzle, steps) {
  return steps.map((step) => say(step, namesIn(puzzle))).join(" → ");
}

/** An estimate is rounded, and is never a certainty. @param {Puzzle} puzzle @param {string} move */
function chanceText({ exact, moves }, move) {
  const { chance } = moves[move];
  if (exact) return percent(chance);
  const rounded = Math.round(chance * 20) / 20;
  if (rounded === 0) return t("puzzle.under", { chance: percent(0.1) });
  return rounded === 1 ? t("puzzle.over", { chance: percent(0.9) }) : t("puzzle.about", { chance: percent(rounded) });
}

/** @param {Puzzle} puzzle @param {string} move */
export function chanceWords(puzzle, move) {
  return t("puzzle.chance", { move: stepWords(puzzle, puzzle.moves[move].words), chance: chanceText(puzzle, move) });
}

/** @param {Puzzle} puzzle @param {string} move */
export function missWords(puzzle, move) {
  const better = t("puzzle.better", { chance: chanceText(puzzle, puzzle.solutions[0].move) });
  const verdict = t(move === puzzle.obvious ? "puzzle.miss.obvious" : "puzzle.miss");
  return h("p", null, h("b", null, verdict), " ", chanceWords(puzzle, move), " ", better);
}

/** @param {Puzzle} puzzle @param {Schemas["PuzzleSolution"]} solution
 * @param {(score: number) => string} scoreText @param {string} [miss] the last wrong try */
export function answerWords(puzzle, { move, why, then, gain }, scoreText, miss) {
  const earned = gain > 0 && [" ", t("puzzle.gain", { amount: scoreText(gain) })];
  const other = miss ?? puzzle.obvious;
  const bar = (/** @type {string} */ each) =>
    h(
      "li",
      { class: { best: each === move }, style: { "--chance": `${100 * puzzle.moves[each].chance}%` } },
      h("span", null, stepWords(puzzle, puzzle.moves[each].words)),
      h("b", null, chanceText(puzzle, each)),
    );
  return [
    h("p", null, h("b", null, stepWords(puzzle, puzzle.moves[move].words), ". "), say(why, namesIn(puzzle))),
    then.length > 0 && h("p", null, h("b", null, t("puzzle.then")), " ", stepWords(puzzle, then), ".", earned),
    h("h3", null, t("puzzle.chances")),
    h("ul.puzzle-chances", null, bar(move), bar(other)),
  ];
}
