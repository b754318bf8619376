// Motion that explains: cards and money travel to where the events sent them.

import { art, avatar, thing } from "../../lib/art.js";
import { h } from "../../lib/dom.js";
import { animate, flash, fly, pop, slide, spots } from "../../lib/motion.js";
import { playSound } from "../../lib/sound.js";
import { t } from "../../lib/text.js";
import { dish } from "./look.js";
import { customer, ingredientCard, money, specialBack, specialCard } from "./pieces.js";

/** @import {EventHandlers} from "../../lib/types.js" */
/** @import {CardsBoard} from "./board.js" */
/** @import {CardsTable} from "./pieces.js" */

/**
 * The board already shows the result, so nothing here holds up the next move.
 * @param {CardsBoard} board @param {CardsTable} old @param {Map<string, DOMRect>} before where things were
 */
export function actOut(board, old, before) {
  const after = spots(board);
  const at = (/** @type {string} */ name) => after.get(name) ?? before.get(name);
  for (const slot of /** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll(".slot"))) {
    const [from, to] = [before, after].map((places) => places.get(slot.dataset.spot ?? ""));
    if (from && to) slide(slot, from, to);
  }
  const middle = board.querySelector(".mat")?.getBoundingClientRect();
  let delay = 0;
  let layingFrom = "";

  /** @param {{seat: number}} event @param {number} dollars @param {DOMRect | undefined} from */
  const pay = (event, dollars, from) => {
    fly(thing("dollar"), from, at(`seat:${event.seat}`), delay);
    flash(h("b.gain", null, `+${money(dollars)}`), at(`seat:${event.seat}`), { delay: delay + 450 });
    delay += 700;
  };
  /** @param {{ingredient: string}} event @param {string} from @param {string} to */
  const carry = (event, from, to) => {
    fly(ingredientCard(event.ingredient), at(from), at(to), delay);
    playSound("card");
  };
  /** @param {{seat: number}} event */
  const takeSpecial = ({ seat }) => {
    fly(specialBack(), at("specials"), at(`hand:${seat}`) ?? at(`seat:${seat}`), delay);
    delay += 150;
    playSound("card");
  };

  /** @type {EventHandlers} */
  const scenes = {
    "cards.drew"(event) {
      carry(event, `pile:${event.pile}`, `pantry:${event.seat}`);
      animate(board.spot(`pile:${event.pile}`), [{ scale: "0.1 1" }, { scale: "1 1" }], 250);
    },
    "cards.gave": (event) => carry(event, `pantry:${event.seat}`, `pantry:${event.other}`),
    "cards.stole": (event) => carry(event, `pantry:${event.other}`, `pantry:${event.seat}`),
    "cards.binned": (event) =>
      flash([ingredientCard(event.ingredient), thing("flame")], at(`pantry:${event.other}`), { drift: "0 3rem" }),
    "cards.special": takeSpecial,
    "cards.special.yours": takeSpecial,
    "cards.reserved"(event) {
      fly(avatar(board.table.seats[event.seat]), at(`seat:${event.seat}`), at(`card:${event.card}`));
      pop(board.spot(`card:${event.card}`), 500);
      playSound("stack");
    },
    "cards.laying"(event) {
      layingFrom = `pile:${event.pile}`;
    },
    "cards.order"(event) {
      const [slot, from, to] = [board.spot(`card:${event.card}`), at(layingFrom), at(`card:${event.card}`)];
      if (slot && from && to) slide(slot, from, to);
      animate(slot, [{ scale: "0.1 0.8" }, { scale: "1 1" }], 400);
      playSound("card");
    },
    "cards.fulfilled"(event) {
      const ticket = before.get(`card:${event.card}`);
      const recipe = old.view.orders.find((order) => order.card === event.card)?.recipe ?? [];
      const served = dish({ name: event.order, recipe }, { plate: true });
      flash(h("div.dish", null, served, customer({ card: event.card, row: 1 })), ticket, {
        ms: 1100,
      });
      playSound("money");
      delay += 350;
      pay(event, event.count, ticket);
    },
    "cards.tip.dollars": (event) => pay(event, event.count, middle),
    "cards.walked_out"(event) {
      const leaver = h("div.dish", null, customer({ card: event.card, row: 5 }), art("things", "door"));
      flash(leaver, before.get(`card:${event.card}`), { drift: "50vw 0" });
      playSound("bust");
    },
    "cards.fined"(event) {
      scenes["cards.walked_out"]?.({ ...event, key: "cards.walked_out" });
      flash(h("b.gain.loss", null, money(-event.count)), at(`seat:${event.seat}`), { delay: 300 });
    },
    "cards.played"(event) {
      if (event.seat !== old.seat)
        flash(specialCard({ name: event.special, effect: event.effect, amount: event.amount }), middle, { ms: 1800 });
    },
    "cards.swapped_tokens"() {
      for (const token of board.querySelectorAll(".ticket .avatar")) pop(token);
    },
    "cards.last_round": () => flash(h("p.stamp", null, t("cards.last_round.stamp")), middle, { ms: 1800 }),
  };
  // tsc cannot see that the key and the event belong together.
  for (const event of board.table.events) scenes[event.key]?.(/** @type {never} */ (event));
}
