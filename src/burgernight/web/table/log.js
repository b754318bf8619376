// The log: what happened, in plain words.

import { colourOf } from "../lib/art.js";
import { h, render } from "../lib/dom.js";
import { language, namesOf, say, t } from "../lib/text.js";

/** @import {Snapshot, TableEvent} from "../lib/types.js" */

const isTurn = (/** @type {TableEvent} */ event) => event.key.endsWith(".turn");
const seatOf = (/** @type {TableEvent} */ event) => ("seat" in event ? (event.seat ?? -1) : -1);

export class Log {
  /** @type {TableEvent[]} */
  events = [];
  /** Those whose move was taken back. @type {WeakSet<TableEvent>} */
  #undone = new WeakSet();
  /** @type {WeakMap<TableEvent, Map<string, HTMLElement>>} */
  #lines = new WeakMap();
  /** Screen readers speak each line that is added to this, once and in order. */
  announcer = Object.assign(document.createElement("div"), { className: "unseen", role: "log" });

  /** @param {Snapshot} table @param {boolean} aloud */
  add(table, aloud) {
    for (const event of table.events) {
      if ("kept_moves" in event) this.#goBack(event.kept_moves, event.replayed);
      this.events.push(event);
    }
    if (aloud) for (const event of table.events.slice(-30)) this.announce(sentence(table, event));
  }

  /** What was undone is struck out. What was corrected gives way to the game as it now stands.
   * @param {number} keptMoves @param {TableEvent[]} [replayed] */
  #goBack(keptMoves, replayed) {
    const stands = (/** @type {TableEvent} */ event) => (event.at_move ?? -1) < keptMoves;
    if (replayed) this.events = this.events.filter(stands).concat(replayed);
    else for (const event of this.events) if (!stands(event)) this.#undone.add(event);
  }

  /** @param {string} text */
  announce(text) {
    this.announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
    while (this.announcer.childElementCount > 40) this.announcer.firstElementChild?.remove();
  }

  /** Made once, since the whole log is drawn at every move.
   * @param {Snapshot} table @param {TableEvent} event @param {string} place */
  #line(table, event, place) {
    const undone = this.#undone.has(event);
    const key = `${place} ${language} ${undone}`;
    const made = this.#lines.get(event) ?? new Map();
    if (made.has(key)) return made.get(key);
    const line = document.createElement("li");
    const words = sentence(table, event);
    render(line, undone ? [h("s", null, words), " ", t("log.undone")] : words);
    const seat = table.seats[seatOf(event)];
    if (seat) line.style.setProperty("--player", colourOf(seat)["--player"]);
    this.#lines.set(event, made.set(key, line));
    return line;
  }

  #sinceTheDeal() {
    return this.events.slice(Math.max(0, this.events.findIndex(isTurn)));
  }

  /** What has been played, and not taken back. */
  standing() {
    return this.#sinceTheDeal().filter((event) => !this.#undone.has(event));
  }

  /** The latest news, in a line or two. @param {Snapshot} table @param {string} beforeAny */
  latest(table, beforeAny) {
    const news = this.standing()
      .slice(-4)
      .filter((event) => !isTurn(event));
    const begun = news.some((event) => event.at_move !== undefined);
    if (beforeAny && !begun && !table.view.turn) return beforeAny;
    return news.length
      ? news.slice(-2).map((event) => `${sentence(table, event)} `)
      : h("span", { "aria-hidden": true }, t("log"));
  }

  /** With a line above what has happened since this device's last turn.
   * @param {Snapshot} table @param {string} place a line can stand in only one */
  list(table, place) {
    const played = this.#sinceTheDeal();
    // Where turns are announced, an event belongs to the turn, whoever it befalls.
    const announced = played.length > 0 && isTurn(played[0]);
    let mover = -1;
    const own = played.map((event) => {
      if (!announced || isTurn(event)) mover = seatOf(event);
      return table.mine.includes(mover);
    });
    const lastOwn = !table.over && own.includes(false) && played[own.lastIndexOf(true, own.lastIndexOf(false))];
    const lines = this.events.map((event) => [
      this.#line(table, event, place),
      event === lastOwn && h("li.divider", null, t("log.since")),
    ]);
    const content = lines.length ? h("ol.log", null, lines) : h("p.soft", null, t("log.empty"));
    return h("div.log-scroll", { tabindex: 0, role: "group", "aria-label": t("log") }, content);
  }
}

/** @param {Snapshot} table @param {TableEvent} event */
function sentence(table, event) {
  return say(event, namesOf(table));
}
