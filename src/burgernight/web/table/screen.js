// A table: its lobby, its board with the bar and the log around it, and its ending.
// Routes: t/ID, t/ID/tv for a television, t/ID/seat/TOKEN for a private link,
// and t/ID/seat/TOKEN/move for one that takes the seat from the device that showed it.

import { call, refusalOf, server } from "../lib/api.js";
import { avatar, thing } from "../lib/art.js";
import { button, homeLink, iconButton, linkButton, problem } from "../lib/controls.js";
import { rememberTable } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { flash, pause } from "../lib/motion.js";
import { openRules } from "../lib/rules.js";
import { Screen } from "../lib/screen.js";
import { openSheet, toast } from "../lib/sheet.js";
import { playSound } from "../lib/sound.js";
import { durationText } from "../lib/table-options.js";
import { namesOf, t, useOwnNames } from "../lib/text.js";
import { stayAwake } from "./awake.js";
import { loadGame } from "./board.js";
import { Coach, guideWords } from "./coach.js";
import { Connection } from "./connection.js";
import { celebrate, ending, verdict } from "./ending.js";
import { leaveTable } from "./leaving.js";
import { Lobby } from "./lobby.js";
import { Log } from "./log.js";
import { openMenu, openReactions } from "./menu.js";
import { Moves } from "./moves.js";
import { notice } from "./notices.js";
import { Playback } from "./playback.js";
import { recap, recapPanel } from "./recap.js";
import { eveningScore, followOnTelevision } from "./rematch.js";
import { OwnSeats } from "./seats.js";

/** @import {Refused} from "../lib/api.js" */
/** @import {Snapshot, TableRequest} from "../lib/types.js" */
/** @import {Board, GameModule} from "./board.js" */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export default class TableScreen extends Screen {
  /** What is on the screen, which trails the server while a move is acted out. @type {Snapshot | null} */
  table = null;
  /** @type {GameModule | null} */
  game = null;
  /** @type {Board<any> | null} */
  board = null;
  /** @type {Refused | null} */
  lost = null;
  resultShown = true;
  /** What the game shows between its last move and its result. @type {HTMLElement | null} */
  finale = null;
  /** The notices that were read and closed. @type {Set<string>} */
  dismissed = new Set();
  lobby = new Lobby(this);
  log = new Log();
  coach = new Coach(this);
  playback = new Playback((snapshot) => this.show(snapshot));
  moves = new Moves(this);
  #movedAt = 0;
  #clockEndsAt = 0;

  constructor(id = "", mode = "", token = "", moving = "") {
    super();
    this.tableId = id.replace(/\W/g, "") || "none";
    this.television = mode === "tv";
    this.seats = new OwnSeats(this, this.tableId);
    if (mode === "seat") {
      const given = token.replace(/[^\w-]/g, "");
      rememberTable(this.tableId, { tokens: [given] });
      history.replaceState(null, "", `#/t/${this.tableId}`);
      if (moving === "move") this.seats.moveHere(given);
    }
    const listener = {
      update: (/** @type {Snapshot} */ snapshot) => this.playback.add(snapshot),
      reaction: (/** @type {number} */ seat, /** @type {string} */ reaction) => this.showReaction(seat, reaction),
      linkChanged: () => this.draw(),
      lost: (/** @type {Refused} */ refusal) => Object.assign(this, { lost: refusal }).draw(),
    };
    const { tokens } = this.seats;
    this.connection = new Connection(this.tableId, this.television ? [] : tokens, listener, this.leaving.signal);
    if (this.television) this.connection.televisionTokens = tokens;
  }

  arrive() {
    this.classList.toggle("television", this.television);
    stayAwake(this.leaving.signal);
    const tick = setInterval(() => this.table?.online && this.table.status === "playing" && this.draw(), 1000);
    this.leaving.signal.addEventListener("abort", () => clearInterval(tick));
  }

  languageChosen() {
    this.board?.draw();
    this.draw();
  }

  /** @param {Snapshot} next */
  async show(next) {
    const before = this.table;
    if (this.isConnected) useOwnNames(next.own_names);
    this.seats.follow(next, before);
    if (before) this.lobby.follow(next, before);
    if (this.television && before && next.rematch !== before.rematch) followOnTelevision(this, next);
    const justEnded = next.over && before?.over === false;
    this.classList.toggle("result-to-come", justEnded);
    if (next.status === "playing" || next.over) {
      this.game ??= await loadGame(next.game);
      if (this.board) await this.board.show(next);
      else this.board = await this.moves.newBoard(this.game, next);
    }
    if (justEnded) await this.#leadUpTo(next);
    if (!next.over) this.resultShown = true;
    this.log.add(next, before !== null);
    if (next.step !== before?.step) this.#movedAt = Date.now();
    this.#clockEndsAt = Date.now() + 1000 * (next.seconds_left ?? 0);
    this.table = next;
    this.coach.follow(next);
    this.draw();
    if (next.lesson?.say && next.step !== before?.step) this.log.announce(guideWords(next));
    if (justEnded && this.isConnected) {
      scrollTo(0, 0);
      celebrate(this);
      /** @type {HTMLElement | null} */ (this.querySelector(".ending"))?.focus();
    }
    if (next.actions.length && before?.actor !== next.actor) {
      this.log.announce(this.status(next));
      if (before && !before.actions.length) playSound("turn");
    }
  }

  /** @param {Snapshot} finished */
  async #leadUpTo(finished) {
    await pause(900);
    if (this.game?.Finale && !reducedMotion.matches) {
      const finale = new this.game.Finale(finished);
      this.finale = finale;
      this.draw();
      await finale.run();
      this.finale = null;
    }
    this.classList.remove("result-to-come");
  }

  /** A request whose refusal is shown and not thrown. @type {TableRequest<null>} */
  request(method, path, body) {
    return this.connection.send(method, path, body).catch((error) => this.showRefusal(error));
  }

  /** @param {unknown} error */
  showRefusal(error) {
    const refusal = refusalOf(error);
    // A stale step means that the move was already made, here or in another tab.
    if (refusal.reason.key === "refused.stale") this.connection.send("GET", "").catch(refusalOf);
    else toast(refusal.message);
    this.draw();
    return null;
  }

  /** @param {boolean} shown */
  showResult(shown) {
    this.resultShown = shown;
    this.draw();
  }

  secondsSinceMove() {
    return (Date.now() - this.#movedAt) / 1000;
  }

  /** @param {number} seat @param {string} reaction */
  showReaction(seat, reaction) {
    const text = t("reaction.said", { name: this.table && namesOf(this.table)[seat], text: t(`reaction.${reaction}`) });
    const bubble = h("div.bubble", null, thing(`react-${reaction}`), text);
    if (reducedMotion.matches) return toast(bubble);
    flash(bubble, new DOMRect(innerWidth / 2, innerHeight * (0.2 + seat * 0.07)), { ms: 2500 });
    this.log.announce(text);
  }

  /** @param {Snapshot} table */
  status(table) {
    if (table.over) return verdict(table);
    if (table.actor === null) return server.games[table.game].title;
    const mineAlone = table.mine.length === 1 && table.actions.length > 0;
    return mineAlone ? t("turn.yours") : t("turn.of", { name: namesOf(table)[table.actor] });
  }

  heading() {
    if (!this.table) return "";
    return (this.table.actions.length ? "▶ " : "") + this.status(this.table);
  }

  content() {
    const { table, game } = this;
    if (this.lost || table?.status === "closed") return this.deadEnd();
    if (this.finale) return this.finale;
    if (!table)
      return this.page(h("p.centred", { role: "status" }, t(this.connection.up ? "loading" : "net.reconnecting")));
    if (table.status === "lobby" || !game) return [this.bar(table), notice(this, table), this.lobby.content(table)];
    if (table.result && this.resultShown)
      return [this.bar(table), notice(this, table), ending(this, table, table.result, game), this.log.announcer];
    const sheet = game.scoreSheet?.(table, this.board);
    const openLog = () => openSheet(t("log"), () => this.table && this.log.list(this.table, "sheet"));
    const openScores = () => openSheet(t("scores"), () => this.table && game.scoreSheet?.(this.table, this.board));
    return [
      this.bar(table),
      h(
        "main.play",
        null,
        h(
          "div.play-area",
          null,
          notice(this, table),
          this.coach.guide(table),
          this.board,
          this.coach.advice(table),
          h(
            "div.ticker",
            { class: { "making-room": this.coach.hasAdvice || table.lesson } },
            h(
              "button.news",
              { onclick: openLog },
              thing("list"),
              h("span.unseen", null, t("log")),
              recap(table, this.log.standing()) ||
                h("span.lines", null, this.log.latest(table, table.game_number > 1 ? eveningScore(table) : "")),
            ),
            this.coach.button(table),
            sheet && iconButton("notepad", t("scores"), openScores),
          ),
        ),
        h(
          "div.side",
          null,
          sheet &&
            h("section.side-panel", { tabindex: 0, "aria-label": t("scores") }, h("h2", null, t("scores")), sheet),
          recapPanel(table, this.log.standing()),
          h("section.side-panel.log-panel", null, h("h2", null, t("log")), this.log.list(table, "side")),
          this.coach.button(table),
        ),
        this.log.announcer,
      ),
    ];
  }

  /** @param {Snapshot} table */
  bar(table) {
    const seated = table.mine.length > 0;
    // Real-dice entries that the server has not had yet can be taken back too.
    const canUndo = table.can_undo || (seated && table.real_dice && table.status === "playing");
    const clock = table.seconds_left !== null && durationText(Math.max(0, this.#clockEndsAt - Date.now()) / 1000);
    return h(
      "header.bar",
      { class: { yours: table.actions.length > 0 } },
      homeLink(),
      table.actor !== null && avatar(table.seats[table.actor]),
      h(
        "h1",
        null,
        h("span", null, this.status(table)),
        table.retry && h("small", null, t("retry")),
        clock && h("small", { role: "timer" }, clock),
      ),
      canUndo && iconButton("undo", t("undo"), () => this.moves.move("/undo", {})),
      seated &&
        table.online &&
        table.status !== "lobby" &&
        iconButton("smile", t("reactions"), () => openReactions(this)),
      iconButton("book", t("rules"), () => openRules(table, call("GET", `tables/${table.id}/rules`))),
      iconButton("menu", t("menu"), () => openMenu(this)),
    );
  }

  deadEnd() {
    const abandon = () => this.attempt(async () => (await leaveTable(this.tableId)) && location.replace("#/"));
    return this.page(
      problem(this.problem ?? this.lost ?? { reason: { key: "refused.status.closed" } }),
      h(
        "div.buttons",
        null,
        linkButton(t("home"), "#/", { class: { primary: true } }),
        this.lost?.status === 500 && button(t("leave.abandon"), abandon),
      ),
    );
  }
}

customElements.define("table-screen", TableScreen);
