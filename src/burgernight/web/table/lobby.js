// A table before its game starts: people join, and the host arranges the seats.

import { randomText, refusalOf, server } from "../lib/api.js";
import { avatar, thing } from "../lib/art.js";
import { botsOnOffer } from "../lib/bots.js";
import { button, characterPicker, field, form, iconButton, linkButton, problem, select } from "../lib/controls.js";
import { prefer, preferences } from "../lib/device.js";
import { h, times, valueFrom } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { houseRules, lobbyHeadStart } from "../lib/house-rules.js";
import { explainServer } from "../lib/needs-server.js";
import { ask, confirm, toast } from "../lib/sheet.js";
import { optionFields } from "../lib/table-options.js";
import { botNote, botText, namesOf, t } from "../lib/text.js";
import { seatState } from "./board.js";
import { leaveTable } from "./leaving.js";
import { eveningScore } from "./rematch.js";
import { invitation } from "./sharing.js";

/** @import {Snapshot} from "../lib/types.js" */
/** @import TableScreen from "./screen.js" */

export class Lobby {
  name = preferences.name ?? "";
  character = preferences.character ?? "";
  addingSomeone = false;

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** Tell what a glance at the seats would miss. @param {Snapshot} table @param {Snapshot} before */
  follow(table, before) {
    if (before.status !== "lobby") return;
    if (table.mine.length > before.mine.length) {
      this.addingSomeone = false;
      this.screen.problem = null;
    }
    const hostOf = (/** @type {Snapshot} */ seen) => (seen.host === null ? null : seen.seats[seen.host].name);
    const [was, is] = [hostOf(before), hostOf(table)];
    if (was && is && was !== is) toast(t("table.host", { seat: is }));
    if (table.status === "playing" && this.addingSomeone) toast(t("lobby.too_late"));
    if (table.mine.length && table.mine.length < before.mine.length && !table.mine.includes(table.host ?? -1))
      toast(t("lobby.one_fewer"));
  }

  /** @param {Snapshot} table */
  content(table) {
    const { screen } = this;
    const hosting = table.host !== null && table.mine.includes(table.host);
    const hasRoom = table.seats.some((seat) => !seat.name);
    const joining = !screen.television && hasRoom && (!table.mine.length || this.addingSomeone);
    const invite =
      table.online &&
      h(
        "section.panel.stack",
        null,
        h("h2", null, t("lobby.invite")),
        invitation(table, "lobby"),
        !screen.television && linkButton([thing("tv"), t("menu.tv.here")], `#/t/${table.id}/tv`),
      );
    const inviteFirst = hosting && table.game_number === 1;
    const change = (/** @type {object} */ changes) => screen.request("PATCH", "/options", changes);
    return h(
      "main.page.wide.lobby",
      null,
      inviteFirst && invite,
      h(
        "div.stack",
        null,
        joining && this.joinForm(table),
        !joining && screen.problem && problem(screen.problem),
        h(
          "section.panel.stack",
          null,
          h("h2", null, table.game_number > 1 ? t("lobby.rematch", { number: table.game_number }) : t("lobby.players")),
          table.game_number > 1 && h("p", null, eveningScore(table)),
          h(
            "ol.rows",
            null,
            table.seats.map((_, number) => this.seatRow(table, number, hosting)),
          ),
          hosting ? this.hostButtons(table) : h("p.soft", { role: "status" }, this.waitingText(table, hasRoom)),
          table.mine.length > 0 && hasRoom && !joining && button(t("lobby.add_here"), () => this.addSomeoneHere()),
          !host.isServer && hasRoom && button([thing("people"), t("app.server")], explainServer),
        ),
        houseRules(table),
        server.games[table.game].decks && linkButton(t("gallery.open"), `#/cards/${table.id}`),
        hosting && lobbyHeadStart(table, (amounts) => screen.request("PUT", "/head_start", { amounts })),
        hosting && h("section.panel.stack", null, optionFields(table.options, host.isServer, change)),
      ),
      !inviteFirst && invite,
    );
  }

  /** @param {Snapshot} table @param {boolean} hasRoom */
  waitingText(table, hasRoom) {
    if (!table.mine.length && !hasRoom && !this.screen.television) return t("refused.full");
    return table.host === null ? t("lobby.no_host") : t("lobby.waiting", { name: table.seats[table.host].name });
  }

  addSomeoneHere() {
    this.addingSomeone = true;
    this.name = "";
    this.screen.draw();
  }

  /** @param {Snapshot} table */
  joinForm(table) {
    const free = server.games[table.game].characters.filter((each) =>
      table.seats.every((seat) => seat.character !== each),
    );
    const character = free.includes(this.character) ? this.character : free[0];
    const oninput = (/** @type {Event} */ event) => {
      this.name = valueFrom(event);
    };
    return h(
      "section.panel",
      null,
      form(
        () => this.join(character),
        h("h2", null, t("lobby.join")),
        field(t("lobby.name"), h("input", { value: this.name, oninput, autocomplete: "nickname", dir: "auto" })),
        characterPicker(free, character, (chosen) => {
          this.character = chosen;
          this.screen.draw();
        }),
        this.screen.problem && problem(this.screen.problem),
        h("button.button.primary.big", null, t("lobby.take_seat")),
      ),
    );
  }

  /** @param {string} character */
  join(character) {
    return this.screen.attempt(async () => {
      const own = !this.addingSomeone;
      await this.screen.seats.join({ name: this.name, character });
      if (own) prefer({ name: this.name.trim(), character });
    });
  }

  /** @param {Snapshot} table @param {number} number @param {boolean} hosting */
  seatRow(table, number, hosting) {
    const { screen } = this;
    const seat = table.seats[number];
    const info = server.games[table.game];
    const name = namesOf(table)[number] ?? t("seat.open");
    const isPerson = seat.name && !seat.bot;
    const notes = [
      number === 0 && t("lobby.first"),
      table.mine.includes(number) && t("seat.you"),
      number === table.host && t("seat.host"),
      isInvited(table, number)
        ? t("seat.invited")
        : isPerson && (seatState(table, number) || (table.online && t("seat.present"))),
      seat.bot && (hosting ? name : botNote(seat.bot)),
    ];
    /** @type {[string, string | null][]} */
    // A table that was stored earlier, or made by a program, may have a bot that is not on offer.
    const fillers = [...new Set([null, ...botsOnOffer(info), seat.bot])].map((level) => [
      level ? botText(level) : t("seat.open"),
      level,
    ]);
    const order = times(table.seats.length, (at) => (at === number ? at - 1 : at === number - 1 ? number : at));
    const remove = () => (isPerson ? this.removePerson(table, number) : screen.request("DELETE", `/seats/${number}`));
    const removable = isPerson
      ? hosting || table.mine.includes(number)
      : hosting && table.seats.length > info.min_seats;
    return h(
      "li.seat-row",
      { key: seat.name ?? number },
      avatar(seat),
      h(
        "div.grow",
        null,
        hosting && !isPerson
          ? select(fillers, seat.bot, (bot) => screen.request("PUT", `/seats/${number}`, { bot }), {
              "aria-label": t("setup.kind", { number: number + 1 }),
            })
          : h("strong", null, h("bdi", null, name)),
        h("p.soft", null, notes.filter(Boolean).join(" · ")),
      ),
      hosting &&
        number > 0 &&
        iconButton("up", t("lobby.earlier", { name }), () => screen.request("PUT", "/order", { order })),
      removable && iconButton("close", t("lobby.remove", { name }), remove),
    );
  }

  /** @param {Snapshot} table @param {number} number */
  async removePerson(table, number) {
    const { name } = table.seats[number];
    if (table.mine.length === 1 && table.mine[0] === number) {
      const left = await leaveTable(table.id).catch((error) => toast(refusalOf(error).message));
      if (left) location.hash = "#/";
      return;
    }
    const title = t("lobby.remove", { name });
    if (await confirm(title, t("lobby.remove.question", { name }), title)) await this.openSeatOf(name);
  }

  /** By name, since seats can move while a question is on the screen. @param {string | null} name */
  openSeatOf(name) {
    const number = this.screen.connection.latest?.seats.findIndex((seat) => seat.name === name) ?? -1;
    return number < 0 || this.screen.request("PUT", `/seats/${number}`, {});
  }

  /** @param {Snapshot} table */
  async start(table) {
    const names = table.seats.flatMap((seat, number) => (isInvited(table, number) ? (seat.name ?? []) : []));
    if (names.length) {
      /** @type {[string, string][]} */
      const answers = [[t("lobby.keep_seats"), "keep"]];
      const others = table.seats.filter((seat) => seat.name).length - names.length;
      if (others >= server.games[table.game].min_seats) answers.push([t("lobby.without"), "without"]);
      answers.push([t("lobby.wait"), ""]);
      const answer = await ask(t("end.rematch"), h("p", null, t("lobby.not_here", { names })), answers);
      if (!answer) return;
      for (const name of answer === "without" ? names : []) if (!(await this.openSeatOf(name))) return;
    }
    await this.screen.request("POST", "/start", { luck: randomText() });
  }

  /** @param {Snapshot} table */
  hostButtons(table) {
    const { screen } = this;
    const count = table.seats.length;
    const taken = table.seats.filter((seat) => seat.name).length;
    const drawLots = () => {
      const first = Math.floor(Math.random() * count);
      return screen.request("PUT", "/order", { order: times(count, (at) => (first + at) % count) });
    };
    const start = () => this.start(table);
    const ready = taken >= server.games[table.game].min_seats;
    return [
      h("p.soft", null, t("lobby.order")),
      h(
        "div.buttons",
        null,
        count < server.games[table.game].max_seats &&
          button([thing("plus"), t("lobby.add_seat")], () => screen.request("POST", "/seats", {})),
        button([thing("dice"), t("setup.lots")], drawLots),
      ),
      button(ready ? t("lobby.start", { count: taken }) : t("lobby.need_more"), start, {
        class: { primary: taken === count, big: true },
        disabled: !ready,
      }),
    ];
  }
}

/** Whether someone has a seat in a rematch and has not come to it. @param {Snapshot} table @param {number} number */
function isInvited({ game_number, seats, mine }, number) {
  const { name, bot, present } = seats[number];
  return game_number > 1 && name !== null && !bot && !present && !mine.includes(number);
}
