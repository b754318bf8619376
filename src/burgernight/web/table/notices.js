// The one line above the board that says what is holding the game up, and offers the remedy.

import { server } from "../lib/api.js";
import { button, linkButton } from "../lib/controls.js";
import { hasUnsaved } from "../lib/device.js";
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
  const once = (/** @type {string} */ key) => {
    const dismiss = () => screen.dismissed.add(key) && screen.draw();
    return !screen.dismissed.has(key) && line(t(key), button(t("ok"), dismiss));
  };

  if (!screen.connection.up) return line(t("net.reconnecting"));
  if (screen.seats.whyWatching) return line(t(screen.seats.whyWatching));
  if (screen.television && screen.seats.tokens.length)
    return line(t("notice.own_seat"), linkButton(t("notice.back_to_seat"), `#/t/${table.id}`));
  if (table.over && !screen.resultShown)
    return line(
      t("table.over"),
      button(t("end.result"), () => screen.showResult(true)),
    );
  const warning = table.mine.length > 0 && hasUnsaved() && once("notice.no_storage");
  if (warning) return warning;
  if (table.status === "lobby" && table.absent_host !== null && table.host !== null)
    return line(
      t("notice.host_away", { name: table.seats[table.absent_host].name, host: table.seats[table.host].name }),
    );
  if (table.status !== "playing") return null;
  if (table.queued) return line(t("notice.queued"));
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
