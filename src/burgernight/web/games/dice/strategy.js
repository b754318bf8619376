// The Burger Dice strategy page, drawn from the solver's answers.

import { burger, useLooks } from "../../lib/art.js";
import { field, unseen } from "../../lib/controls.js";
import { h, renderKeepingFocus, valueFrom } from "../../lib/dom.js";
import { language, percent, say, t } from "../../lib/text.js";

/** @import {Content} from "../../lib/dom.js" */
/** @typedef {import("../../lib/types.js").Schemas["DiceStrategy"]} Solved */
/** @typedef {Solved["stop_at"]} Chart by the dice in the waste, and then by the dice on the open burger */

const FILLINGS = ["patty", "cheese", "ketchup", "pickle"];
const hundredths = (/** @type {number} */ points) =>
  points.toLocaleString(language, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

export class Strategy extends HTMLElement {
  /** Places in the list of totals. */
  own = 0;
  other = 0;

  /** @param {Solved} solved */
  constructor(solved) {
    super();
    this.solved = solved;
  }

  connectedCallback() {
    this.className = "stack";
    useLooks({});
    this.draw();
  }

  draw() {
    const { card, first_player, best_mean_points, bust, stop_at_by_totals, before_dice_run_out } = this.solved;
    const stopAt = stop_at_by_totals[this.own][this.other];
    const loss = {
      chance: percent(card.chance, 1),
      points: hundredths(card.mean_points),
      best: hundredths(best_mean_points),
    };
    renderKeepingFocus(this, [
      h(
        "section.panel.prose",
        null,
        h(
          "div.help-card",
          null,
          h("h2", null, t("dice.strategy.card")),
          h(
            "ul",
            null,
            card.lines.map((line) => h("li", null, say(line))),
          ),
        ),
        h("p", null, t("dice.strategy.loss", loss)),
      ),
      h(
        "section.panel.stack",
        null,
        h("h2", null, t("dice.strategy.stop")),
        h("p", null, t("dice.strategy.stop.how"), before_dice_run_out && ` ${t("dice.strategy.stop.noted")}`),
        this.chart(stopAt, (points) =>
          points === null ? [t("dice.strategy.roll"), 0] : [points, Math.min(1, 4 / points) ** 0.7],
        ),
        this.slider("own"),
        this.slider("other"),
      ),
      h(
        "section.panel.stack",
        null,
        h("h2", null, t("dice.strategy.bust")),
        this.chart(bust, (chance) => [percent(chance ?? 0), chance ?? 0]),
      ),
      h("p", null, t("dice.strategy.first", { chance: percent(first_player, 1) })),
    ]);
  }

  /** @param {Chart} rows @param {(value: number | null) => [Content, number]} cell its text, and its heat from 0 to 1 */
  chart(rows, cell) {
    const heads = this.solved.open_labels.map((label, size) =>
      h(
        "th",
        { scope: "col", title: say(label) },
        size ? burger(FILLINGS.slice(0, size - 1), { open: true, room: 4 }) : h("span", { "aria-hidden": true }, "–"),
        unseen(say(label)),
      ),
    );
    const body = rows.map((row, waste) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, waste),
        row.map(cell).map(([text, heat]) => h("td", { style: { "--heat": `${Math.round(100 * heat)}%` } }, text)),
      ),
    );
    const table = h(
      "table.heat-chart",
      null,
      h("thead", null, h("tr", null, h("th", { scope: "col" }, t("dice.strategy.waste")), heads)),
      h("tbody", null, body),
    );
    const caption = t("dice.strategy.open");
    return h(
      "div",
      null,
      h("p.soft.centred", { "aria-hidden": true }, caption),
      h("div.scrolling", { tabindex: 0, role: "group", "aria-label": caption }, table),
    );
  }

  /** @param {"own" | "other"} whose */
  slider(whose) {
    const { totals } = this.solved;
    const total = totals[this[whose]];
    const oninput = (/** @type {Event} */ event) => {
      this[whose] = Number(valueFrom(event));
      this.draw();
    };
    const range = {
      type: "range",
      max: totals.length - 1,
      value: String(this[whose]),
      "aria-valuetext": total,
      oninput,
    };
    return field(t(`dice.strategy.${whose}`, { total }), h("input", range));
  }
}

customElements.define("dice-strategy", Strategy);
