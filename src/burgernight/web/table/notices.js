// The one line above the board that says what is holding the game up, and offers the remedy.

import { server } from "../lib/api.js";
import { button, linkButton } from "../lib/controls.js";
import { knownTable } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { percent, t } from "../lib/text.js";

/** @import {Snapshot} from "../lib/types.js" */
/** @import TableScreen from "./screen.js" */

/** @param {TableScreen} screen @param {Snapshot} table */
export function notice(screen, table) {
  const line = (/** @type {string} */ text, /** @type {import("../lib/dom.js").Content} */ remedy = null) =>
    h("div.holdup", { role: "status" }, h("span.grow", null, text), remedy);
  const standIn = (/** @type {number} */ seat, /** @type {boolean} */ on) => () =>
    screen.request("PUT", `/seats/${seat}/stand-in`, { on });

  if (!screen.connection.up) return line(t("net.reconnecting"));
  if (screen.connection.tokens.length && !table.mine.length && table.status !== "lobby")
    return line(t("notice.seat_lost"));
  if (screen.television && knownTable(table.id)?.tokens.length)
    return line(t("notice.own_seat"), linkButton(t("notice.back_to_seat"), `#/t/${table.id}`));
  if (table.over && !screen.resultShown)
    return line(
      t("table.over"),
      button(t("end.result"), () => screen.showResult(true)),
    );
  if (table.status !== "playing") return null;
  if (table.solving !== null) return line(t("notice.solving", { share: percent(table.solving) }));
  const covered = table.mine.find((seat) => table.seats[seat].standing_in);
  if (covered !== undefined) {
    return line(
      t("notice.standing_in", { name: table.seats[covered].name }),
      button(t("menu.take_back"), standIn(covered, false)),
    );
  }
  const { actor } = table;
  if (actor === null || table.mine.includes(actor) || table.mine.every((seat) => table.seats[seat].resigned))
    return null;
  const seat = table.seats[actor];
  const stalling = screen.secondsSinceMove() > server.away_seconds;
  if (seat.bot || seat.standing_in || seat.resigned || (seat.present && !stalling)) return null;
  const text = t(seat.present ? "notice.slow" : "notice.away", { name: seat.name });
  return line(text, button(t("menu.stand_in"), standIn(actor, true)));
}
