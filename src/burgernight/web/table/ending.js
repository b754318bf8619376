// The end screen: the result, what decided it, a rematch, and how to check the luck.

import { avatar, colourOf, thing } from "../lib/art.js";
import { button, linkButton } from "../lib/controls.js";
import { knownTable } from "../lib/device.js";
import { h, times } from "../lib/dom.js";
import { fly } from "../lib/motion.js";
import { playSound } from "../lib/sound.js";
import { say, t } from "../lib/text.js";

/** @import {Result, Snapshot} from "../lib/types.js" */
/** @import {GameModule} from "./board.js" */
/** @import TableScreen from "./screen.js" */

/** @param {Snapshot} table */
export function verdict(table) {
  const seats = table.result?.winners ?? [];
  const names = table.seats.map((seat) => seat.name);
  return say({ key: seats.length ? "end.winner" : "table.over", seats, count: seats.length }, names);
}

/** @param {TableScreen} screen @param {Snapshot} table @param {Result} result @param {GameModule} game */
export function ending(screen, table, result, game) {
  const tieBreak = game.tieBreak(table);
  const rematch = async () => {
    const answer = await screen.request("POST", "/rematch");
    if (answer) screen.follow(answer.id);
  };
  return h(
    "section.ending",
    { "aria-label": t("end.result"), tabindex: 0 },
    h(
      "div.panel.stack",
      null,
      h(
        "div.podium",
        null,
        result.winners.map((seat) => avatar(table.seats[seat])),
        thing("trophy"),
      ),
      h("h2", null, verdict(table)),
      tieBreak && h("p.centred", null, tieBreak),
      h(
        "ol.rows",
        null,
        ranking(table, result).map((seat) => resultRow(table, result, game, seat)),
      ),
      table.mine.length > 0 &&
        !table.rematch &&
        button(t("end.rematch"), rematch, { class: { primary: true, big: true, suggested: true } }),
      table.rematch &&
        button(t("end.next_game"), () => screen.follow(table.rematch ?? ""), { class: { primary: true, big: true } }),
      h(
        "div.buttons",
        null,
        button([thing("eye"), t("end.look")], () => screen.showResult(false)),
        linkButton([thing("download"), t("end.record")], `api/tables/${table.id}/record`, { download: true }),
      ),
      luck(table),
    ),
  );
}

/** Seats from first to last, with those who resigned at the end. @param {Snapshot} table @param {Result} result */
function ranking(table, result) {
  const keys = table.seats.map((seat, number) => [Number(!seat.resigned), ...result.standings[number]]);
  return times(keys.length, (seat) => seat).sort(
    (a, b) => keys[b].map((key, at) => key - keys[a][at]).find(Boolean) ?? 0,
  );
}

/** @param {Snapshot} table @param {Result} result @param {GameModule} game @param {number} number */
function resultRow(table, result, game, number) {
  const seat = table.seats[number];
  const notes = [
    seat.resigned && t("seat.resigned"),
    table.game_number > 1 && t("end.wins", { count: seat.wins, games: table.game_number }),
  ];
  return h(
    "li",
    { class: { winner: result.winners.includes(number) }, style: colourOf(seat) },
    avatar(seat),
    h(
      "div.grow",
      null,
      h("strong", null, h("bdi", null, seat.name)),
      h("p.soft", null, notes.filter(Boolean).join(" · ")),
    ),
    h("strong.final-score", null, game.scoreText(result.scores[number])),
  );
}

/** @param {Snapshot} table */
function luck(table) {
  const seen = knownTable(table.id)?.commitment;
  return h(
    "details",
    null,
    h("summary", null, t("luck")),
    h(
      "div.stack",
      null,
      h("p", null, t("luck.commitment"), " ", h("code", null, table.commitment)),
      seen && h("p", null, t(seen === table.commitment ? "luck.same" : "luck.changed", { seen })),
      h("p", null, t("luck.how")),
      h("code", null, `burgernight replay burgernight-${table.game}-${table.id.slice(0, 8)}.json`),
    ),
  );
}

/** A fountain of burgers and coins from the trophy. @param {Element} root */
export function celebrate(root) {
  const from = root.querySelector(".podium")?.getBoundingClientRect();
  playSound("win");
  for (let index = 0; index < 18; index++) {
    const to = new DOMRect(Math.random() * innerWidth, Math.random() * innerHeight * 0.7);
    fly(thing(index % 3 ? "coin" : "react-laugh"), from, to, index * 60);
  }
}
