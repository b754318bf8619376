// The mat: four tracks of tickets, with each row's tip beside it.

import { colourOf, thing } from "../../lib/art.js";
import { unseen } from "../../lib/controls.js";
import { h, times } from "../../lib/dom.js";
import { toast } from "../../lib/sheet.js";
import { t, term } from "../../lib/text.js";
import { lacking, orderWords, ticketFace, tipIcon, tipWords } from "./pieces.js";

/** @import {CardsBoard} from "./board.js" */
/** @import {Order} from "./pieces.js" */

/** The rows that need room for a ticket. @param {import("./pieces.js").CardsView} view */
export function busyRows(view) {
  return new Set([1, ...view.orders.map((order) => order.row)]);
}

/** @param {CardsBoard} board */
export function mat(board) {
  const { view } = board.table;
  const title = board.look.about?.title;
  const rows = view.tips.map((_, index) => (busyRows(view).has(index + 1) ? "busy" : "bare"));
  const at = (/** @type {number} */ track, /** @type {number} */ row) => ({ "grid-area": `${row + 1} / ${track + 1}` });
  const explainTips = () =>
    toast([
      h("p", null, t("cards.tips")),
      h(
        "ol",
        null,
        view.tips.map((_, row) => h("li", null, tipWords(view, row + 1))),
      ),
    ]);
  const spaces = view.tips.map((_, row) =>
    times(view.tracks, (track) => {
      const space = `${track + 1}.${row + 1}`;
      const awaited = view.space === space && (view.task === "lay" || view.task === "refill");
      // Chromium has been seen to pass over a ticket that had just slid here, and to give its clicks to the space.
      const onclick = () =>
        /** @type {HTMLElement | null} */ (board.querySelector(`.ticket[data-action$=" ${space}"]`))?.click();
      return h(
        "span.space",
        {
          style: at(track + 1, row + 1),
          "data-spot": `space:${space}`,
          class: { awaited, mentioned: board.isMarked({ of: "space", id: space }) },
          onclick,
        },
        awaited && thing("plus"),
      );
    }),
  );
  return h(
    "section.mat",
    {
      "aria-label": t("cards.mat"),
      style: { "grid-template-rows": `auto ${rows.map((row) => `var(--${row}-row)`).join(" ")}` },
    },
    h(
      "button.tips",
      { onclick: explainTips },
      h("span.tip-head", null, t("cards.tips.label")),
      view.tips.map((tip) => h("span.tip", { "aria-hidden": true }, tipIcon(view.tip_amounts[tip]))),
    ),
    times(view.tracks, (track) => h("span.track", { style: at(track + 1, 0), "aria-hidden": true }, track + 1)),
    spaces,
    title && h("p.deck-title", { style: { "grid-area": `${view.tips.length + 1} / 2 / auto / -1` } }, title),
    view.orders.map((order) =>
      h(
        "div.slot",
        { key: order.card, style: at(order.track, order.row), "data-spot": `card:${order.card}` },
        ticket(board, order),
      ),
    ),
  );
}

/** @param {CardsBoard} board @param {Order} order */
function ticket(board, order) {
  const { table } = board;
  const { view } = table;
  const action = board.ticketAction(order);
  const verb = board.can(action) ? action.split(" ")[0] : "";
  const holder = order.owner ?? board.me;
  const held = holder === null ? [] : order.held[holder];
  const missing = lacking(order.recipe, held);
  const urged = verb && !board.isFreeChoice && (verb !== "reserve" || view.must_reserve || table.lesson);
  const label = [
    verb && t(`cards.verb.${verb}`),
    orderWords(order, table),
    holder !== null &&
      (missing.length ? t("cards.order.missing", { ingredients: missing }) : t("cards.order.complete")),
  ];
  return h(
    "button.ticket",
    {
      "data-action": action,
      class: {
        live: verb,
        suggested: urged,
        mentioned: board.isMarked({ of: "order", id: order.space }),
        reserved: order.owner !== null,
        picked: view.space === order.space || view.serving === order.space,
      },
      style: order.owner === null ? {} : colourOf(table.seats[order.owner]),
      onclick: (/** @type {Event} */ touch) => board.touchTicket(order, touch),
    },
    unseen(label.filter(Boolean).join(" ")),
    ticketFace(order, table, held),
    h("span.name-tag", { "aria-hidden": true }, term("order", order.name)),
    verb === "fulfil" && h("span.flag", { "aria-hidden": true }, t("cards.verb.fulfil")),
    verb === "move" && h("span.flag", { "aria-hidden": true }, thing(order.row === view.tips.length ? "door" : "down")),
  );
}
