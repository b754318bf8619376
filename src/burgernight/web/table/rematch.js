// The next game for the same people, and the evening's score.

import { call, refusalOf } from "../lib/api.js";
import { art } from "../lib/art.js";
import { button, linkButton } from "../lib/controls.js";
import { rememberTable } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { botText, namesOf, t } from "../lib/text.js";
import { nextLevel } from "./next-level.js";

/** @import {Props} from "../lib/dom.js" */
/** @import {Snapshot} from "../lib/types.js" */
/** @import TableScreen from "./screen.js" */

const TELEVISION_ASKS_MS = 1500;

/** @param {Snapshot} table */
export function eveningScore({ seats }) {
  const names = namesOf({ seats });
  const items = seats.flatMap(({ wins }, seat) =>
    names[seat] ? t("end.evening.seat", { name: names[seat], count: wins }) : [],
  );
  return t("end.evening", { text: items.join(", ") });
}

/** @param {TableScreen} screen @param {Snapshot} table @param {Props} look of the main button */
export function rematchButtons(screen, table, look) {
  const { rematch, rematch_by, seats, mine } = table;
  if (!mine.length) return rematch && linkButton(t("end.next_game"), nextRoute(screen, rematch), look);
  const open =
    (/** @type {boolean} */ invite, level_change = 0) =>
    async () => {
      const answer = await screen.request("POST", "/rematch", { invite, level_change });
      if (!answer) return;
      rememberTable(answer.id, { tokens: screen.seats.tokens });
      if (screen.isConnected) location.hash = nextRoute(screen, answer.id);
    };
  if (rematch) {
    const invited = rematch_by !== null && !mine.includes(rematch_by);
    return [
      invited && h("p.notice", { role: "status" }, t("end.invited", { name: seats[rematch_by].name })),
      button(t(invited ? "end.take_rematch" : "end.next_game"), open(true), look),
    ];
  }
  // With everyone at this screen there is nobody to invite.
  const allHere = seats.every((seat, number) => seat.bot || mine.includes(number));
  const next = nextLevel(table);
  return [
    next &&
      button([art("levels", next.bot), t("climb.next", { text: botText(next.bot) })], open(!allHere, next.change), {
        ...look,
        "data-level": next.bot,
      }),
    button(t("end.rematch"), open(!allHere), next ? {} : look),
    allHere && button(t("end.other_seats"), open(true)),
  ];
}

/** Nobody touches a television, so it shows the result until the next game begins.
 * @param {TableScreen} screen @param {Snapshot} table */
export async function followOnTelevision(screen, { rematch }) {
  while (rematch && screen.isConnected && screen.connection.latest?.rematch === rematch) {
    const { status } = await call("GET", `tables/${rematch}`).catch(refusalOf);
    if (status === "closed") return;
    if (screen.isConnected && (status === "playing" || status === "over"))
      return location.replace(nextRoute(screen, rematch));
    await new Promise((resolve) => setTimeout(resolve, TELEVISION_ASKS_MS));
  }
}

/** @param {TableScreen} screen @param {string} id */
function nextRoute(screen, id) {
  return `#/t/${id}${screen.television ? "/tv" : ""}`;
}
