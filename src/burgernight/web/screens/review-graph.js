// The review's graph of each player's chance of winning.

import { colourOf } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { namesOf, percent, t } from "../lib/text.js";

/** @import {Decision, Replay, Review} from "../lib/types.js" */

// Lines differ in more than colour.
const DASHES = ["", "9 5", "2 5", "12 4 2 4", "5 9", "16 3"];

/** With two players one line tells all.
 * @param {Replay} replay @param {Review} review @param {Decision[]} lessons
 * @param {(move: number) => string} routeTo a place in the replay */
export function chancesGraph({ seats }, { graph, turning_point: turn }, lessons, routeTo) {
  const names = namesOf({ seats });
  const last = graph[graph.length - 1].move;
  const first = graph[0].move;
  const across = (/** @type {number} */ move) => (100 * (move - first)) / (last - first);
  const drawn = seats.length === 2 ? [seats[0]] : seats;
  const lineStyle = (/** @type {number} */ seat) => ({ ...colourOf(seats[seat]), "stroke-dasharray": DASHES[seat] });
  const points = (/** @type {number} */ seat) =>
    graph.map(({ move, chances }) => `${across(move)},${100 - 100 * chances[seat]}`).join(" ");
  const marks = lessons.map(({ move, seat }, index) => {
    const chance = graph.findLast((point) => point.move <= move)?.chances[seats.length === 2 ? 0 : seat] ?? 0;
    const style = { left: `${across(move)}%`, top: `${100 - 100 * chance}%`, "z-index": lessons.length - index };
    return h("b.mark", { "aria-hidden": true, style }, index + 1);
  });
  const onclick = (/** @type {MouseEvent} */ touch) => {
    const box = /** @type {Element} */ (touch.currentTarget).getBoundingClientRect();
    location.hash = routeTo(Math.round(first + ((last - first) * (touch.clientX - box.left)) / box.width));
  };
  const halfway = graph[Math.floor(graph.length / 2)].chances;
  const label = t("review.graph", { items: names.map((name, seat) => `${name} ${percent(halfway[seat])}`) });
  const edge = (/** @type {number} */ seat) =>
    seats.length === 2 && h("b", null, t("review.sure", { name: names[seat] }));
  return h(
    "div",
    null,
    h("p.soft", { class: { centred: seats.length === 2 } }, edge(0) || percent(1)),
    h(
      "div.graph",
      { role: "img", "aria-label": label, onclick },
      h(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        seats.length === 2 && [
          h("rect.side-of", { width: 100, height: 100, style: colourOf(seats[1]) }),
          h("polygon.side-of", { points: `0,100 ${points(0)} 100,100`, style: colourOf(seats[0]) }),
        ],
        turn && h("rect.turning", { x: across(turn.move), width: across(turn.end) - across(turn.move), height: 100 }),
        h("path.half", { d: "M0 50H100" }),
        drawn.map((_, seat) => h("polyline", { points: points(seat), style: seats.length > 2 ? lineStyle(seat) : {} })),
      ),
      marks,
    ),
    h(
      "p.row.soft.axis",
      { "aria-hidden": true },
      h("span", null, t("review.start")),
      edge(1),
      h("span", null, t("review.end")),
    ),
    seats.length > 2 &&
      h(
        "ul.legend",
        null,
        names.map((name, seat) =>
          h(
            "li",
            null,
            h(
              "svg",
              { viewBox: "0 0 36 8", "aria-hidden": true },
              h("polyline", { points: "0,4 36,4", style: lineStyle(seat) }),
            ),
            h("bdi", null, name),
          ),
        ),
      ),
  );
}
