// What lies before each player: Ingredients, Tokens, Specials and money.

import { colourOf, food, thing } from "../../lib/art.js";
import { unseen } from "../../lib/controls.js";
import { h, times } from "../../lib/dom.js";
import { headStarts } from "../../lib/house-rules.js";
import { toast } from "../../lib/sheet.js";
import { t, term } from "../../lib/text.js";
import { nameplate } from "../../table/board.js";
import { specialArt } from "./look.js";
import { moneyStack, specialBack } from "./pieces.js";

/** @import {CardsBoard} from "./board.js" */

/** @param {CardsBoard} board @param {number} seat */
function holdingsWords(board, seat) {
  const { ingredients, specials, tokens } = board.table.view.players[seat];
  const headStart = headStarts(board.table.rules)[seat];
  return [
    t(ingredients.length ? "cards.holds" : "cards.holds.nothing", { name: board.names[seat], ingredients }),
    t("cards.holds.specials", { count: specials }),
    t("cards.holds.tokens", { count: tokens }),
    ...(headStart ? [t("cards.head_start", { seat: board.names[seat], count: headStart })] : []),
  ].join(" ");
}

/** @param {CardsBoard} board @param {number} seat */
function playerPanel(board, seat) {
  const { view, seats } = board.table;
  const holdings = view.players[seat];
  const target = board.isTarget(seat);
  const onclick = () => (target ? board.touchPlayer(seat) : toast(holdingsWords(board, seat)));
  const active = seat === view.active;
  const isNamed = (/** @type {string} */ kind, /** @type {number} */ index) =>
    holdings.ingredients.indexOf(kind) === index && board.isMarked({ of: "ingredient", id: kind, seat });
  return h(
    "button.player",
    {
      key: seat,
      onclick,
      class: {
        active,
        live: target,
        mentioned: board.isMarked({ of: "player", seat }),
        suggested: target && board.victim === null,
        picked: target && board.victim === seat,
      },
      "aria-current": active,
      "data-spot": `seat:${seat}`,
      style: colourOf(seats[seat]),
    },
    nameplate(board.table, seat),
    h(
      "span.belongings",
      null,
      h(
        "span.tokens",
        { "aria-hidden": true },
        times(holdings.tokens, () => h("i")),
      ),
      seat !== board.me && h("span.special-count", { "aria-hidden": true }, specialBack(), holdings.specials),
      moneyStack(holdings),
    ),
    h(
      "span.pantry",
      {
        "aria-hidden": true,
        "data-spot": `pantry:${seat}`,
      },
      holdings.ingredients.map((kind, index) =>
        h("span.held", { class: { over: index >= view.hand_limit, mentioned: isNamed(kind, index) } }, food(kind)),
      ),
      times(view.hand_limit - holdings.ingredients.length, () => h("span.held.vacant")),
    ),
    unseen(holdingsWords(board, seat)),
  );
}

/** Everyone but the player at this device, in playing order from them. @param {CardsBoard} board */
export function rivals(board) {
  const count = board.table.seats.length;
  const { me } = board;
  const seats = me === null ? times(count, (seat) => seat) : times(count - 1, (step) => (me + 1 + step) % count);
  return h(
    "section.rivals",
    { "aria-label": t("players"), "data-count": seats.length },
    seats.map((seat) => playerPanel(board, seat)),
  );
}

/** @param {CardsBoard} board @param {number} me */
export function ownPlace(board, me) {
  return h(
    "section.own",
    { "aria-label": t("cards.own") },
    playerPanel(board, me),
    h("div.hand", { "data-spot": `hand:${me}` }, hand(board, me)),
  );
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > 14 ? `${letters.slice(0, 13).join("")}…` : name;
}

/** @param {CardsBoard} board @param {number} me */
function hand(board, me) {
  const { view } = board.table;
  const count = view.players[me].specials;
  if (!count) return h("span.no-specials", null, t("cards.hand.empty"));
  if (!view.hand) return h("span.special-count", null, specialBack(), t("cards.holds.specials", { count }));
  if (board.isCurtained()) {
    return h(
      "button.curtain",
      { onclick: () => board.setCurtain(true) },
      h("span", null, t("cards.curtain", { name: shortened(board.names[me]) })),
    );
  }
  const { hand } = view;
  const different = hand.filter((special, index) => hand.findIndex((other) => other.id === special.id) === index);
  const cards = different.map((special) => {
    const copies = hand.filter((other) => other.id === special.id).length;
    const action = `play ${special.id}`;
    return h(
      "button.special",
      {
        key: special.id,
        "data-action": action,
        class: { live: board.can(action), mentioned: board.isMarked({ of: "special", id: special.id }) },
        onclick: () => board.touchSpecial(special),
      },
      specialArt(special),
      h("span.special-name", null, term("special", special.name)),
      copies > 1 && h("b.badge", null, `×${copies}`),
    );
  });
  const label = t("cards.curtain.lower");
  const lower = { "aria-label": label, title: label, onclick: () => board.setCurtain(false) };
  return [cards, board.table.mine.length > 1 && h("button.lower-curtain", lower, thing("eye"))];
}
