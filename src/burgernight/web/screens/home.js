// The home page: the games, this device's unfinished tables, and a way into someone else's.

import { call, fittingBot, playerName, playNow, Refused, server, takeLesson } from "../lib/api.js";
import { thing } from "../lib/art.js";
import { climbers } from "../lib/climb.js";
import { button, form, iconButton, linkButton, problem } from "../lib/controls.js";
import { forgetTable } from "../lib/device.js";
import { h, valueFrom } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { findOwner, owner, phonesSwitch } from "../lib/owner.js";
import { Screen } from "../lib/screen.js";
import { openSettings } from "../lib/settings.js";
import { botText, dateText, listOf, t } from "../lib/text.js";
import { leaveTable } from "../table/leaving.js";
import { askAboutTables, knownNames, unfinishedTables } from "./news.js";
import { puzzleLink, streakLine } from "./puzzle-link.js";

/** @import {KnownTable} from "../lib/device.js" */

const ASK_AGAIN_MS = 4000;

export default class HomeScreen extends Screen {
  code = "";
  /** The tables that wait for a move from this device. @type {Set<string>} */
  waiting = new Set();

  /** @type {typeof import("./climbers.js").climbersPanel | null} */
  climbersPanel = null;

  async arrive() {
    this.loadClimbers();
    findOwner();
    const { signal } = this.leaving;
    document.addEventListener("visibilitychange", () => document.hidden || this.askAround(false), { signal });
    await this.askAround(false);
    while (this.isConnected) {
      await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
      if (this.isConnected && !document.hidden) await this.askAround(true);
    }
  }

  /** @param {boolean} onlyRematches */
  async askAround(onlyRematches) {
    // It may be another day, with other puzzles.
    if (!onlyRematches) this.draw();
    for await (const table of askAboutTables(onlyRematches)) {
      if (!this.isConnected) return;
      if (table) this.waiting[table.actions.length ? "add" : "delete"](table.id);
      this.draw();
    }
    this.loadClimbers();
  }

  /** If it cannot be fetched, the rest of the page still works. */
  async loadClimbers() {
    if (this.climbersPanel || !climbers().length) return;
    this.climbersPanel = (await import("./climbers.js").catch(() => null))?.climbersPanel ?? null;
    this.draw();
  }

  content() {
    const tables = unfinishedTables().filter((table) => table.game && !table.left);
    const wrongCode = this.problem?.status === 404;
    return [
      h(
        "header.marquee",
        null,
        h("h1", null, h("img", { src: "art/logo.svg", alt: "Burger Night", width: 420, height: 150 })),
        iconButton("gear", t("settings"), openSettings),
      ),
      h(
        "main.page.wide",
        null,
        !wrongCode && this.problem && problem(this.problem),
        tables.length > 0 &&
          h(
            "section.panel",
            null,
            h("h2", null, t("home.unfinished")),
            h(
              "ul.rows",
              null,
              tables.map((table) => this.unfinishedRow(table)),
            ),
          ),
        h(
          "div.menu-cards",
          null,
          Object.keys(server.games).map((game) => this.gameCard(game)),
        ),
        streakLine(),
        this.climbersPanel?.(playerName(), () => this.draw()),
        host.isServer ? this.codeForm(wrongCode) : host.panel("home", () => this.draw()),
        linkButton([thing("trophy"), t("history")], "#/history"),
        owner && this.ownerPanel(),
      ),
      h("footer.credits", null, t("home.credits")),
    ];
  }

  ownerPanel() {
    const showAllTables = () =>
      import("./all-tables.js").then(
        (module) => module.showAllTables(),
        () => location.reload(), // a browser never retries a module that failed to load
      );
    return h(
      "section.panel.stack",
      { key: "owner" },
      h("h2", null, t("owner.title")),
      h("p.soft", null, t("owner.only_you")),
      button([thing("list"), t("owner.tables")], showAllTables),
      phonesSwitch(),
    );
  }

  /** @param {string} game */
  gameCard(game) {
    const { title, min_seats, max_seats, lesson, strategy, real_dice, puzzles } = server.games[game];
    return h(
      "section.panel.menu-card",
      { key: game, "data-game": game },
      h(
        "div.menu-card-head",
        null,
        thing(game),
        h(
          "div",
          null,
          h("h2", null, title),
          h("p.soft", null, t(`${game}.facts`, { low: min_seats, high: max_seats })),
        ),
      ),
      h("p", null, t(`${game}.pitch`)),
      h("div.soft", null, t("climb.against", { name: playerName(), text: botText(fittingBot(game)) })),
      h(
        "div.buttons",
        null,
        button([thing("play"), t("home.play_now")], () => this.attempt(() => playNow(game)), {
          class: { primary: true },
        }),
        lesson && button([thing("bulb"), t("home.learn")], () => this.attempt(() => takeLesson(game))),
      ),
      h(
        "div.buttons",
        null,
        linkButton([thing("people"), t("home.set_up")], `#/new/${game}`),
        puzzles && puzzleLink(game),
      ),
      h(
        "div.links",
        null,
        h("a", { href: `#/rules/${game}` }, t("rules")),
        strategy && h("a", { href: `#/strategy/${game}` }, t("strategy")),
        real_dice && h("a", { href: `#/new/${game}/real` }, t("real.link")),
      ),
    );
  }

  /** @param {KnownTable} table */
  unfinishedRow(table) {
    const names = listOf(knownNames(table));
    const title = server.games[table.game ?? ""]?.title;
    return h(
      "li",
      { key: table.id },
      h(
        "a.row.grow.row-link",
        { href: `#/t/${table.id}` },
        thing(table.game ?? ""),
        h(
          "div.grow",
          null,
          h("strong", null, names || title),
          h("p.soft", null, title, " · ", dateText(table.at)),
          h("p.soft", null, this.standing(table)),
        ),
      ),
      table.status === "unseated"
        ? iconButton("close", t("history.forget.game", { names }), () =>
            this.attempt(async () => forgetTable(table.id)),
          )
        : iconButton("close", t("home.abandon", { names }), () => this.attempt(() => leaveTable(table.id))),
    );
  }

  /** @param {KnownTable} table */
  standing({ id, status, invited }) {
    if (status === "unseated") return t("home.unseated");
    const note = this.waiting.has(id) ? t("turn.yours") : status === "lobby" && !invited && t("home.not_begun");
    return [h("span.go", null, t(invited ? "end.take_rematch" : "home.go_on")), note && [" · ", note]];
  }

  /** @param {boolean} wrongCode */
  codeForm(wrongCode) {
    const oninput = (/** @type {Event} */ event) => {
      this.code = valueFrom(event);
    };
    const input = {
      id: "code",
      value: this.code,
      oninput,
      autocomplete: "off",
      autocapitalize: "characters",
      maxlength: 12,
    };
    return h(
      "section.panel",
      null,
      form(
        () => this.findTable(),
        h("h2", null, h("label", { for: "code" }, t("home.code"))),
        h("div.row", null, h("input.code.grow", input), h("button.button", null, t("home.join"))),
        wrongCode && this.problem && problem(this.problem),
      ),
    );
  }

  findTable() {
    return this.attempt(async () => {
      const code = this.code.replace(/[^0-9a-z]/gi, "");
      if (!code) throw new Refused(404, { key: "home.code.empty" });
      location.hash = `#/t/${(await call("GET", `codes/${code}`)).id}`;
    });
  }
}

customElements.define("home-screen", HomeScreen);
