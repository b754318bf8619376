// The log: what happened, in plain words.

import { colourOf } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { say, t } from "../lib/text.js";

/** @import {Snapshot, TableEvent} from "../lib/types.js" */

const LINES_SHOWN = 300;
const isTurn = (/** @type {TableEvent} */ event) => event.key.endsWith(".turn");

export class Log {
  /** @type {TableEvent[]} */
  events = [];
  /** Screen readers speak each line that is added to this, once and in order. */
  announcer = Object.assign(document.createElement("div"), { className: "unseen", role: "log" });

  /** @param {Snapshot} table @param {boolean} aloud */
  add(table, aloud) {
    this.events.push(...table.events);
    if (aloud) for (const event of table.events.slice(-30)) this.announce(sentence(table, event));
  }

  /** @param {string} text */
  announce(text) {
    this.announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
    while (this.announcer.childElementCount > 40) this.announcer.firstElementChild?.remove();
  }

  #sinceTheDeal() {
    return this.events.slice(Math.max(0, this.events.findIndex(isTurn)));
  }

  /** The latest news, in a line or two. @param {Snapshot} table */
  latest(table) {
    const news = this.#sinceTheDeal()
      .slice(-4)
      .filter((event) => !isTurn(event));
    return news.length
      ? news.slice(-2).map((event) => `${sentence(table, event)} `)
      : h("span", { "aria-hidden": true }, t("log"));
  }

  /** With a line above what has happened since this device's last turn. @param {Snapshot} table */
  list(table) {
    const own = (/** @type {TableEvent} */ event) => table.mine.includes(event.seat);
    const played = this.#sinceTheDeal();
    const lastOfOthers = played.findLastIndex((event) => !own(event));
    const lastOwn = played.slice(0, lastOfOthers + 1).findLast(own);
    const lines = this.events
      .slice(-LINES_SHOWN)
      .map((event) => [
        h(
          "li",
          { key: event.n, style: table.seats[event.seat] && colourOf(table.seats[event.seat]) },
          sentence(table, event),
        ),
        event === lastOwn && h("li.divider", null, t("log.since")),
      ]);
    const content = lines.length ? h("ol.log", null, lines) : h("p.soft", null, t("log.empty"));
    return h("div.log-scroll", { tabindex: 0, role: "group", "aria-label": t("log") }, content);
  }
}

/** @param {Snapshot} table @param {TableEvent} event */
function sentence(table, event) {
  const names = table.seats.map((seat) => seat.name);
  return say(event, names);
}
