// The log: what happened, in plain words.

import { colourOf } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { language, namesOf, say, t } from "../lib/text.js";

/** @import {Snapshot, TableEvent} from "../lib/types.js" */

const LINES_SHOWN = 300;
const isTurn = (/** @type {TableEvent} */ event) => event.key.endsWith(".turn");

export class Log {
  /** @type {TableEvent[]} */
  events = [];
  /** @type {Map<string, HTMLElement>} */
  #lines = new Map();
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

  /** Made once, since the whole log is drawn at every move.
   * @param {Snapshot} table @param {TableEvent} event @param {string} place */
  #line(table, event, place) {
    const key = `${place} ${language} ${event.n}`;
    const known = this.#lines.get(key);
    if (known) return known;
    const line = Object.assign(document.createElement("li"), { textContent: sentence(table, event) });
    if (table.seats[event.seat]) line.style.setProperty("--player", colourOf(table.seats[event.seat])["--player"]);
    this.#lines.set(key, line);
    return line;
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

  /** With a line above what has happened since this device's last turn.
   * @param {Snapshot} table @param {string} place a line can stand in only one */
  list(table, place) {
    const played = this.#sinceTheDeal();
    // Where turns are announced, an event belongs to the turn, whoever it befalls.
    const announced = played.length > 0 && isTurn(played[0]);
    let mover = -1;
    const own = played.map((event) => {
      if (!announced || isTurn(event)) mover = event.seat;
      return table.mine.includes(mover);
    });
    const lastOwn = own.includes(false) && played[own.lastIndexOf(true, own.lastIndexOf(false))];
    const lines = this.events
      .slice(-LINES_SHOWN)
      .map((event) => [this.#line(table, event, place), event === lastOwn && h("li.divider", null, t("log.since"))]);
    const content = lines.length ? h("ol.log", null, lines) : h("p.soft", null, t("log.empty"));
    return h("div.log-scroll", { tabindex: 0, role: "group", "aria-label": t("log") }, content);
  }
}

/** @param {Snapshot} table @param {TableEvent} event */
function sentence(table, event) {
  return say(event, namesOf(table));
}
