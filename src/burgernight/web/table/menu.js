// The table's menu: who is here, links to other devices, options, and ways to leave.

import { refusalOf } from "../lib/api.js";
import { avatar, thing } from "../lib/art.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ifServed } from "../lib/needs-server.js";
import { settingsFields } from "../lib/settings.js";
import { confirm, openSheet, toast } from "../lib/sheet.js";
import { optionFields } from "../lib/table-options.js";
import { botNote, namesOf, t } from "../lib/text.js";
import { seatState } from "./board.js";
import { luck } from "./ending.js";
import { leaveTable, othersArePlaying } from "./leaving.js";
import { invitation, linkBox, openLinkSheet } from "./sharing.js";

/** @import {Snapshot} from "../lib/types.js" */
/** @import TableScreen from "./screen.js" */

const REACTIONS = /** @type {const} */ (["clap", "laugh", "wow", "oops", "hurry"]);

/** @param {TableScreen} screen */
export function openMenu(screen) {
  return openSheet(
    () => t("menu"),
    (close) => screen.table && menu(screen, screen.table, close),
  );
}

/** @param {TableScreen} screen @param {Snapshot} table @param {() => void} close */
function menu(screen, table, close) {
  const hosting = table.host !== null && table.mine.includes(table.host);
  const invite = () => openSheet(t("menu.watch"), () => [h("p", null, t("menu.watch.how")), invitation(table)]);
  const television = () =>
    openSheet(t("menu.tv"), () => [
      h("p", null, t("menu.tv.how")),
      linkBox(`t/${table.id}/tv`),
      h("a.button", { href: `#/t/${table.id}/tv` }, t("menu.tv.here")),
    ]);
  const abandon = async () => {
    close();
    const left = await leaveTable(table.id).catch((error) => toast(refusalOf(error).message));
    if (left) location.hash = "#/";
  };
  return [
    h(
      "ul.rows",
      null,
      table.seats.map((seat, number) => seat.name && playerRow(screen, table, number, hosting)),
    ),
    h(
      "div.buttons",
      null,
      button([thing("eye"), t("menu.watch")], ifServed(invite)),
      button([thing("tv"), t("menu.tv")], ifServed(television)),
    ),
    hosting && optionFields(table.options, table.online, (changes) => screen.request("PATCH", "/options", changes)),
    settingsFields(),
    table.commitment && luck(table),
    table.status === "playing" &&
      table.mine.length > 0 &&
      !othersArePlaying(table) &&
      button(t("leave.abandon"), abandon),
  ];
}

/** @param {TableScreen} screen @param {Snapshot} table @param {number} number @param {boolean} hosting */
function playerRow(screen, table, number, hosting) {
  const seat = table.seats[number];
  const name = namesOf(table)[number] ?? "";
  const mine = table.mine.includes(number);
  const inPlay = table.status === "playing" && !seat.bot && !seat.resigned;
  const notes = [
    seat.bot ? botNote(seat.bot) : seatState(table, number) || (table.online && t("seat.present")),
    mine && t("seat.you"),
    number === table.host && t("seat.host"),
    table.game_number > 1 && t("seat.wins", { count: seat.wins }),
  ];
  const standIn = (/** @type {boolean} */ on) => () => screen.request("PUT", `/seats/${number}/stand-in`, { on });
  const resign = async () => {
    if (await confirm(t("leave.resign"), t("leave.resign.question", { names: [name] }), t("leave.resign"))) {
      await screen.request("POST", `/seats/${number}/resign`);
    }
  };
  const handBack = async () => {
    if (!(await confirm(t("menu.hand_back"), t("menu.hand_back.question", { name }), t("menu.hand_back")))) return;
    const answer = await screen.request("POST", `/seats/${number}/token`);
    if (answer)
      openLinkSheet(t("menu.hand_back"), t("menu.hand_back.how", { name }), `t/${table.id}/seat/${answer.token}`);
  };
  const buttons = [
    mine &&
      (inPlay || table.status === "lobby") &&
      button(
        t("menu.move"),
        ifServed(() => showPrivateLink(screen, table, number)),
      ),
    mine && inPlay && seat.standing_in && button(t("menu.take_back"), standIn(false)),
    table.mine.length > 0 && inPlay && !seat.standing_in && button(t("menu.stand_in"), standIn(true)),
    hosting && !mine && inPlay && button(t("menu.hand_back"), handBack),
    mine && inPlay && !table.lesson && button(t("leave.resign"), resign),
  ].filter(Boolean);
  const who = [
    avatar(seat),
    h("div.grow", null, h("strong", null, h("bdi", null, name)), h("p.soft", null, notes.filter(Boolean).join(" · "))),
  ];
  return h(
    "li",
    null,
    buttons.length
      ? h("details.grow", null, h("summary.row", null, who, thing("down")), h("div.buttons", null, buttons))
      : who,
  );
}

/** @param {TableScreen} screen @param {Snapshot} table @param {number} number */
async function showPrivateLink(screen, table, number) {
  const token = await screen.seats.tokenOf(number);
  const name = table.seats[number].name;
  if (token) openLinkSheet(t("menu.move"), t("menu.move.how", { name }), `t/${table.id}/seat/${token}/move`);
}

/** @param {TableScreen} screen */
export function openReactions(screen) {
  const choice = (/** @type {(typeof REACTIONS)[number]} */ reaction, /** @type {() => void} */ close) =>
    button([thing(`react-${reaction}`), t(`reaction.${reaction}`)], () => {
      close();
      screen.request("POST", "/reactions", { reaction });
    });
  return openSheet(t("reactions"), (close) =>
    h(
      "div.reactions",
      null,
      REACTIONS.map((reaction) => choice(reaction, close)),
    ),
  );
}
