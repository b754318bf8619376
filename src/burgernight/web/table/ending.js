// A finished game's page: the result and what decided it, the score sheet, the log, and all that can follow.

import { playNow, refusalOf, takeLesson } from "../lib/api.js";
import { avatar, colourOf, thing } from "../lib/art.js";
import { button, linkButton } from "../lib/controls.js";
import { knownTable } from "../lib/device.js";
import { h, times } from "../lib/dom.js";
import { downloadButton } from "../lib/downloads.js";
import { fly } from "../lib/motion.js";
import { toast } from "../lib/sheet.js";
import { playSound } from "../lib/sound.js";
import { botNote, namesOf, say, t } from "../lib/text.js";
import { climbNotes } from "./next-level.js";
import { rematchButtons } from "./rematch.js";

/** @import {Result, Snapshot} from "../lib/types.js" */
/** @import {GameModule} from "./board.js" */
/** @import TableScreen from "./screen.js" */

const MAIN_BUTTON = { class: { primary: true, big: true, suggested: true } };

/** @param {Snapshot} table */
export function verdict(table) {
  const seats = table.result?.winners ?? [];
  return say({ key: seats.length ? "end.winner" : "table.over", seats, count: seats.length }, namesOf(table));
}

/** @param {TableScreen} screen @param {Snapshot} table @param {Result} result @param {GameModule} game */
export function ending(screen, table, result, game) {
  const tieBreak = game.tieBreak(table);
  const scores = game.scoreSheet?.(table, screen.board);
  return h(
    "main.page.wide.finished",
    null,
    h(
      "section.ending.panel.stack",
      { "aria-label": t("end.result"), tabindex: -1 },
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
      table.lesson ? afterLesson(table) : afterGame(screen, table),
    ),
    h(
      "div.stack",
      null,
      scores &&
        h(
          "section.panel.stack",
          null,
          h("h2", null, t("scores")),
          h("div.scrolling", { tabindex: 0, role: "group", "aria-label": t("scores") }, scores),
        ),
      h("section.panel.stack", null, h("h2", null, t("log")), screen.log.list(table, "ending")),
    ),
  );
}

/** @param {Snapshot} table */
function afterLesson({ game }) {
  const open = (/** @type {typeof playNow} */ how) => () => how(game).catch((error) => toast(refusalOf(error).message));
  return [
    h("p.centred", null, t(`lesson.${game}.end`)),
    button(t("lesson.play"), open(playNow), MAIN_BUTTON),
    h("div.buttons", null, button(t("lesson.again"), open(takeLesson)), linkButton(t("home"), "#/")),
  ];
}

/** @param {TableScreen} screen @param {Snapshot} table */
function afterGame(screen, table) {
  const correct = table.mine.length > 0 && screen.board?.correct;
  return [
    climbNotes(table),
    rematchButtons(screen, table, MAIN_BUTTON),
    h(
      "div.buttons",
      null,
      table.can_review && linkButton([thing("bulb"), t("review")], `#/review/${table.id}`),
      linkButton([thing("play"), t("replay")], `#/replay/${table.id}`),
      correct
        ? button([thing("edit"), t("real.correct")], () => correct())
        : button([thing("eye"), t("end.look")], () => screen.showResult(false)),
      downloadButton(t("end.record"), `tables/${table.id}/record`, recordName(table)),
    ),
    table.commitment && luck(table),
  ];
}

/** @param {Snapshot} table */
function recordName({ game, id }) {
  return `burgernight-${game}-${id.slice(0, 8)}.json`;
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
    seat.bot && !table.lesson && botNote(seat.bot),
    !table.lesson && t("end.wins", { count: seat.wins, games: table.game_number }),
  ];
  return h(
    "li",
    { class: { winner: result.winners.includes(number) }, style: colourOf(seat) },
    avatar(seat),
    h(
      "div.grow",
      null,
      h("strong", null, h("bdi", null, namesOf(table)[number])),
      h("p.soft", null, notes.filter(Boolean).join(" · ")),
    ),
    h("strong.final-score", null, game.scoreText(result.scores[number])),
  );
}

/** @param {Snapshot} table */
export function luck(table) {
  const seen = knownTable(table.id)?.commitment;
  return h(
    "details",
    null,
    h("summary", null, t("luck")),
    h(
      "div.stack",
      null,
      h("p", null, t("luck.commitment"), " ", h("code", null, table.commitment)),
      table.over && seen && h("p", null, t(seen === table.commitment ? "luck.same" : "luck.changed", { seen })),
      table.over && [h("p", null, t("luck.how")), h("code", null, `burgernight replay ${recordName(table)}`)],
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
