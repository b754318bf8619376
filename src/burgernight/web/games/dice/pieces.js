// The pieces of Burger Dice: dice, burgers and the waste bin.

import { art, burger, food } from "../../lib/art.js";
import { h, times } from "../../lib/dom.js";
import { t } from "../../lib/text.js";

/**
 * @import {Schemas, Snapshot} from "../../lib/types.js"
 * @typedef {Schemas["DiceViewJson"]} DiceView
 * @typedef {Schemas["DiceWay"]} Way
 * @typedef {Snapshot<DiceView, {target: number, bust_at: number}>} DiceTable
 */
/** What one turn has built so far.
 * @typedef {Pick<DiceView, "closed" | "closed_scores" | "open" | "waste" | "waste_room" | "noted" | "points">} Kitchen */

export const FACES = ["", "bun", "patty", "ketchup", "pickle", "cheese", "bun"];

/** @param {number} face @param {import("../../lib/dom.js").Props} [props] */
export function die(face, props = {}) {
  return h("span.die", { "aria-hidden": true, ...props }, food(FACES[face]), h("span.pips", null, face));
}

/** @param {string[]} fillings @param {number} count its points */
export function closedBurger(fillings, count) {
  const label = t("dice.closed_burger", { count, ingredients: fillings });
  return h(
    "span.served",
    { role: "img", "aria-label": label },
    burger(fillings, { plate: true, room: 4 }),
    h("b", null, count),
  );
}

/** @param {string[] | null} fillings */
export function openBurger(fillings) {
  const label = t(!fillings ? "dice.no_burger" : fillings.length ? "dice.open_burger" : "dice.bare_bun", {
    ingredients: fillings,
  });
  const plate = h(
    "svg.burger",
    { viewBox: "0 -55 140 102" },
    h("use", { href: "art/food.svg#plate", y: 26, width: 140, height: 20 }),
  );
  return h(
    "div.station",
    null,
    h(
      "div.picture",
      { "data-spot": "open", "aria-hidden": true },
      fillings ? burger(fillings, { open: true, plate: true, room: 4 }) : plate,
    ),
    h("p.caption", null, label),
  );
}

/** @param {Kitchen} kitchen @param {number} bustAt @param {boolean} [mentioned] by the coach */
export function bin({ waste, waste_room }, bustAt, mentioned) {
  const dice = waste.map((face, index) => {
    const style = { "--column": index % 2, "--level": Math.floor(index / 2), rotate: `${((index * 37) % 40) - 20}deg` };
    return die(face, { style });
  });
  const marks = times(bustAt, (index) => h("i", { class: { full: index < waste.length } }));
  return h(
    "div.station",
    { class: { danger: waste_room <= 1 } },
    h(
      "div.picture",
      { "data-spot": "bin", "aria-hidden": true },
      h(
        "div.bin",
        { class: { mentioned }, style: { "--rise": bustAt > 4 ? "20%" : "31%" } },
        art("things", "bin-back"),
        dice,
        art("things", "bin-front"),
      ),
    ),
    h("p.caption", null, h("span.gauge", null, marks), t("dice.waste", { count: waste.length, limit: bustAt })),
  );
}
