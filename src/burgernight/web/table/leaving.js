// Leaving a table for good: abandoning it, or, where others play on, giving up the seat.

import { call, refusalOf } from "../lib/api.js";
import { forgetTable, knownTable, rememberSnapshot, rememberTable } from "../lib/device.js";
import { confirm, toast } from "../lib/sheet.js";
import { t } from "../lib/text.js";

/** @import {Snapshot} from "../lib/types.js" */

const GONE = [401, 404, 410];

/** @param {Snapshot} table */
export function othersArePlaying(table) {
  return table.seats.some((seat, number) => seat.name && !seat.bot && !seat.resigned && !table.mine.includes(number));
}

/** Asks first. @param {string} id @returns {Promise<boolean>} whether this device has left */
export async function leaveTable(id) {
  const tokens = knownTable(id)?.tokens ?? [];
  let damaged = false;
  /** @type {Snapshot | null} */
  const table = await call("GET", `tables/${id}`, { tokens }).catch((error) => {
    damaged = refusalOf(error).status === 500;
    if (damaged || GONE.includes(error.status)) return null;
    throw error;
  });
  if (table?.over) {
    rememberSnapshot(table);
    toast(t("table.over"));
    return true;
  }
  if (
    table?.status === "playing" &&
    table.mine.every((seat) => table.seats[seat].resigned) &&
    othersArePlaying(table)
  ) {
    rememberTable(id, { left: true });
    return true;
  }
  if (!damaged && (!table || table.status === "closed")) {
    // There is nothing left to give up.
    forgetTable(id);
    return true;
  }
  const way = !table || !othersArePlaying(table) ? "abandon" : table.status === "lobby" ? "leave" : "resign";
  const names = table?.mine.map((seat) => table.seats[seat].name);
  if (!(await confirm(t(`leave.${way}`), t(`leave.${way}.question`, { names }), t(`leave.${way}`)))) return false;
  try {
    if (way === "abandon") await call("DELETE", `tables/${id}`, { tokens });
    for (const seat of way === "abandon" ? [] : (table?.mine ?? [])) {
      if (way === "leave") await call("PUT", `tables/${id}/seats/${seat}`, { tokens, body: {} });
      else await call("POST", `tables/${id}/seats/${seat}/resign`, { tokens });
    }
  } catch (error) {
    if (!GONE.includes(refusalOf(error).status)) throw error;
  }
  if (way === "resign") rememberTable(id, { left: true });
  else forgetTable(id);
  return true;
}
