// For a server's owner: every table on it, and a new link to any seat.

import { call, refusalOf, server } from "../lib/api.js";
import { thing } from "../lib/art.js";
import { button, linkButton, problem } from "../lib/controls.js";
import { knownTable, rememberTable } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { asOwner } from "../lib/owner.js";
import { confirm, openSheet, redrawSheets, toast } from "../lib/sheet.js";
import { dateText, listOf, namesOf, t } from "../lib/text.js";
import { linkBox } from "../table/sharing.js";

/** @import {Refused} from "../lib/api.js" */
/** @import {Schemas} from "../lib/types.js" */
/** @typedef {Schemas["ListedTable"]} ListedTable */
/** @typedef {Schemas["ListedSeat"] & {number: number}} NumberedSeat */

export function showAllTables() {
  /** By id, since a table that is played in meanwhile moves the others down the list. @type {Map<string, ListedTable>} */
  const tables = new Map();
  let [fetched, more, loading] = [0, true, false];
  /** @type {Refused | null} */
  let failure = null;

  async function load() {
    if (loading) return;
    [loading, failure] = [true, null];
    try {
      const page = await call("GET", `owner/tables?skip=${fetched}`, asOwner());
      for (const table of page.tables) tables.set(table.id, table);
      [fetched, more] = [fetched + page.tables.length, page.more];
    } catch (error) {
      failure = refusalOf(error);
    }
    loading = false;
    redrawSheets();
  }

  load();
  return openSheet(t("owner.tables"), () => [
    h("p", null, t(more || tables.size ? "owner.tables.how" : "owner.tables.none")),
    h("ul.rows", null, [...tables.values()].map(tableRow)),
    failure && problem(failure),
    more && tables.size > 0 && button(t("owner.tables.more"), load),
  ]);
}

/** @param {ListedTable} table */
function tableRow(table) {
  const info = server.games[table.game ?? ""];
  const seats = table.seats.map((seat, number) => ({ ...seat, number }));
  const people = table.status === "closed" ? [] : seats.filter((seat) => seat.name && !seat.bot);
  const others = seats.flatMap((seat) => (people.includes(seat) ? [] : (namesOf(table)[seat.number] ?? [])));
  const facts = [t(`owner.status.${table.status}`), dateText(1000 * table.changed_at)];
  if (others.length) facts.push(t("owner.others", { names: listOf(others) }));
  const seatButton = (/** @type {NumberedSeat} */ seat) =>
    button([thing("link"), h("bdi", null, seat.name)], () => giveLink(table, seat), {
      "aria-label": t("owner.link", { name: seat.name }),
    });
  // A game on one screen, which this device has lost, as it does when the server's port changes.
  const lost = !table.online && people.length > 0 && (knownTable(table.id)?.status ?? "unseated") === "unseated";
  return h(
    "li",
    { key: table.id },
    h(
      "div.stack.grow",
      null,
      h(
        "div.row",
        null,
        info && thing(table.game ?? ""),
        h("div.grow", null, h("strong", null, info?.title), h("p.soft", null, facts.join(" · "))),
      ),
      people.length > 0 &&
        h(
          "div.buttons",
          null,
          people.map(seatButton),
          lost && table.status === "playing" && button([thing("play"), t("owner.go_on")], () => goOn(table, people)),
        ),
    ),
  );
}

/** Null if it was refused. @param {ListedTable} table @param {NumberedSeat} seat */
async function newToken({ id }, { number, name }) {
  try {
    // In a lobby, the seats may have moved since the list was made.
    const moved = (await call("GET", `tables/${id}`)).seats[number]?.name !== name;
    if (!moved) return (await call("POST", `owner/tables/${id}/seats/${number}/token`, asOwner())).token;
    toast(t("owner.link.moved"));
  } catch (error) {
    toast(refusalOf(error).message);
  }
  return null;
}

/** @param {ListedTable} table @param {NumberedSeat} seat */
async function giveLink(table, seat) {
  const { name } = seat;
  const title = t("owner.link", { name });
  if (!(await confirm(title, t("menu.hand_back.question", { name }), t("owner.link.make")))) return;
  const token = await newToken(table, seat);
  if (!token) return;
  const route = `t/${table.id}/seat/${token}`;
  await openSheet(title, () => [
    h("p", null, t("menu.hand_back.how", { name })),
    linkBox(route),
    linkButton(t("owner.link.here"), `#/${route}`),
  ]);
}

/** @param {ListedTable} table @param {NumberedSeat[]} people */
async function goOn(table, people) {
  const names = listOf(people.map((seat) => seat.name ?? ""));
  if (!(await confirm(t("owner.go_on"), t("owner.go_on.question", { names }), t("owner.go_on")))) return;
  for (const seat of people) {
    const token = await newToken(table, seat);
    if (!token) return;
    rememberTable(table.id, { tokens: [token] });
  }
  location.hash = `#/t/${table.id}`;
}
