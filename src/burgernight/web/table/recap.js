// What each bot did in its last turn. At a full table their moves go by quickly, and this stays to be read.

import { avatar } from "../lib/art.js";
import { h, loadStyle } from "../lib/dom.js";
import { namesOf, say, t } from "../lib/text.js";

/** @import {Phrase, Snapshot, TableEvent} from "../lib/types.js" */

await loadStyle(new URL("../style/recap.css", import.meta.url));

// Each has a phrase under "recap.". The weightiest first, since a phone has room for little else.
const TOLD = [
  "dice.banked",
  "dice.bust",
  "dice.bust.keeps",
  "cards.fulfilled",
  "cards.fined",
  "cards.stole",
  "cards.binned",
  "cards.swapped_tokens",
  "cards.gave",
  "cards.played",
  "cards.reserved",
  "cards.drew",
  "cards.special",
  "cards.moved",
];
const MOST_DEEDS = 3;

/** The seat whose cards or money it touches, if any. @param {Snapshot} table @param {Phrase} event */
function befalls({ view }, { key, seat, other, card }) {
  if (key === "cards.moved") return view.orders.find((/** @type {{card: number}} */ each) => each.card === card)?.owner;
  return key === "cards.fined" ? seat : other;
}

/** The events of each bot's latest turn, if a person has not moved since.
 * @param {Snapshot} table @param {TableEvent[]} events @returns {[number, Phrase[]][]} in the order of play */
function botsTurns({ seats }, events) {
  if (seats.filter((seat) => seat.bot).length < 2) return [];
  // Where turns are announced, an event belongs to the turn, whoever it befalls.
  const announced = events[0]?.key.endsWith(".turn");
  /** @type {Map<number, Phrase[]>} */
  const turns = new Map();
  let mover = -1;
  for (const event of /** @type {Phrase[]} */ (events)) {
    const begins = announced ? event.key.endsWith(".turn") : (event.seat ?? mover) !== mover;
    if (event.key.startsWith("table.")) continue;
    if (begins) {
      mover = event.seat;
      turns.delete(mover);
      if (seats[mover].bot) turns.set(mover, []);
    }
    if (seats[mover]?.bot) turns.get(mover)?.push(event);
    else if (!event.key.endsWith(".turn")) turns.clear();
  }
  return [...turns];
}

/** @param {Snapshot} table @param {number} seat @param {Phrase[]} events */
function summary(table, seat, events) {
  const you = table.mine.length === 1 ? table.mine[0] : -1;
  const drawn = events.filter(({ key }) => key === "cards.drew");
  const told = TOLD.flatMap((key) => events.filter((event) => event.key === key))
    .filter((event) => !drawn.slice(1).includes(event))
    .map((event) => {
      const other = event.other ?? event.seat;
      const yours = befalls(table, event) === you;
      const key = `recap.${event.key}${yours ? ".you" : event.key === "cards.fined" && other === seat ? ".own" : ""}`;
      const values = { ...event, other, ingredients: drawn.map((each) => each.ingredient) };
      return { yours, text: say({ ...values, key }, namesOf(table)) };
    });
  const once = told.filter(({ text }, at) => !told.slice(0, at).some((other) => other.text === text));
  const parts = once
    .sort((a, b) => Number(b.yours) - Number(a.yours))
    .slice(0, MOST_DEEDS)
    .map(({ yours, text }, at) => [at > 0 && " · ", yours ? h("mark", null, text) : text]);
  return parts.length ? parts : "…";
}

/** For the line under a phone's board, or null while it should tell the latest news instead.
 * @param {Snapshot} table @param {TableEvent[]} events that stand */
export function recap(table, events) {
  const turns = botsTurns(table, events);
  const cells = turns.map(([seat, turn]) =>
    h(
      "span",
      { key: seat },
      avatar(table.seats[seat]),
      h("span.unseen", null, namesOf(table)[seat]),
      h("span.deed", null, summary(table, seat, turn)),
    ),
  );
  return turns.length ? h("span.recap", { "data-count": turns.length }, cells) : null;
}

/** For a wide screen. @param {Snapshot} table @param {TableEvent[]} events that stand */
export function recapPanel(table, events) {
  const rows = botsTurns(table, events).map(([seat, turn]) =>
    h(
      "li",
      { key: seat },
      avatar(table.seats[seat]),
      h("span", null, h("b", null, namesOf(table)[seat]), " ", summary(table, seat, turn)),
    ),
  );
  const props = { key: "recap", tabindex: 0, "aria-label": t("log.since") };
  return (
    rows.length > 0 && h("section.side-panel.recap-panel", props, h("h2", null, t("log.since")), h("ul", null, rows))
  );
}
