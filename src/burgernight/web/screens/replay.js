// A game from its record, on the real board, to step or scrub through.
// Routes: replay/SOURCE, replay/SOURCE/MOVE, and replay/SOURCE/MOVE/coach with the review's words.

import { server } from "../lib/api.js";
import { avatar, thing } from "../lib/art.js";
import { homeLink, iconButton, linkButton, problem } from "../lib/controls.js";
import { h, valueFrom } from "../lib/dom.js";
import { pause } from "../lib/motion.js";
import { FILE, finishedGame, reviewOf } from "../lib/records.js";
import { openRules } from "../lib/rules.js";
import { Screen } from "../lib/screen.js";
import { toast } from "../lib/sheet.js";
import { namesOf, say, t } from "../lib/text.js";
import { decisionWords } from "../table/coach.js";
import { verdict } from "../table/ending.js";
import { boardsFor, frameAt, frameTable } from "../table/still.js";

/** @import {Replay, Review} from "../lib/types.js" */
/** @import {Board} from "../table/board.js" */

const STEP = { class: { quarter: true }, "data-repeatable": true };

export default class ReplayScreen extends Screen {
  /** @type {{replay: Replay, boardAt: (frame: number) => Board<any>} | null} */
  loaded = null;
  /** @type {Board<any> | null} */
  board = null;
  /** @type {Review | undefined} */
  review = undefined;
  frame = 0;
  /** Stands for the run that is playing by itself, if one is. @type {object | null} */
  playing = null;
  #actingOut = false;

  constructor(source = "", move = "0", mode = "") {
    super();
    this.source = source.replace(/\W/g, "") || "none";
    this.firstMove = Number(move) || 0;
    this.coached = mode === "coach";
  }

  arrive() {
    return this.attempt(async () => {
      const finished = await finishedGame(this.source);
      const { replay } = finished;
      this.review = finished.review;
      if (replay.remarks.length) toast(replay.remarks.map((remark) => h("p", null, say(remark))));
      this.loaded = { replay, boardAt: await boardsFor(replay, () => this.board?.draw()) };
      await this.goTo(frameAt(replay, this.firstMove));
      const wanted = () => this.coached && this.isConnected;
      this.review = await reviewOf(finished, () => this.draw(), wanted);
      this.markDecision();
    });
  }

  languageChosen() {
    this.board?.draw();
    this.draw();
  }

  heading() {
    return t("replay");
  }

  /** One step forward is acted out. Anything else jumps. @param {number} wanted */
  async goTo(wanted) {
    if (!this.loaded) return;
    const { replay, boardAt } = this.loaded;
    const before = this.frame;
    this.frame = Math.max(0, Math.min(wanted, replay.frames.length - 1));
    if (!this.board || this.#actingOut || this.frame !== before + 1) {
      this.board = boardAt(this.frame);
      this.#actingOut = false;
      this.markDecision();
      return this.draw();
    }
    this.draw();
    const { board } = this;
    this.#actingOut = true;
    await board.show(frameTable(replay, this.frame));
    if (board === this.board) this.#actingOut = false;
    this.markDecision();
  }

  /** What the review says of the decision on show, if anything. */
  get decision() {
    const decisions = this.review && [...this.review.decisions, ...this.review.players.flatMap((each) => each.lessons)];
    return decisions?.find(({ move }) => move === this.loaded?.replay.frames[this.frame].move);
  }

  markDecision() {
    const { board, decision } = this;
    board?.point(decision ? { action: decision.best, marks: decision.marks } : null);
  }

  /** @param {number} frame */
  stopAt(frame) {
    this.playing = null;
    this.goTo(frame);
  }

  pause() {
    this.playing = null;
    this.draw();
  }

  /** @param {number} last */
  async play(last) {
    const run = {};
    this.playing = run;
    if (this.frame === last) await this.goTo(0);
    while (this.playing === run && this.isConnected && this.frame < last) {
      await this.goTo(this.frame + 1);
      await pause(800);
    }
    if (this.playing === run) this.playing = null;
    this.draw();
  }

  content() {
    if (!this.loaded)
      return this.page(this.problem ? problem(this.problem) : h("p.centred", { role: "status" }, t("loading")));
    const { replay } = this.loaded;
    const table = frameTable(replay, this.frame);
    const names = namesOf(replay);
    const { decision } = this;
    const news = table.events.filter((event) => !event.key.endsWith(".turn")).slice(-4);
    const title = table.over ? verdict(table) : table.actor === null ? "" : t("turn.of", { name: names[table.actor] });
    return [
      h(
        "header.bar",
        null,
        homeLink(),
        table.actor !== null && avatar(table.seats[table.actor]),
        h("h1", null, h("span", null, title || server.games[replay.game].title)),
        iconButton("book", t("rules"), () => {
          this.pause();
          openRules(replay, replay);
        }),
        this.source !== FILE &&
          h("a.icon-button", { href: `#/t/${this.source}`, "aria-label": t("end.result") }, thing("trophy")),
        replay.can_review && linkButton(t("review.short"), `#/review/${this.source}`),
      ),
      h(
        "main.play",
        null,
        h(
          "div.play-area",
          null,
          this.board,
          h(
            "div.replay-foot",
            null,
            decision
              ? h("div.advice", { role: "status" }, thing("bulb"), h("div.grow", null, decisionWords(decision, names)))
              : h("p.replay-news", { role: "status" }, this.footnote() || news.map((event) => `${say(event, names)} `)),
            this.controls(replay.frames.length - 1),
          ),
        ),
      ),
    ];
  }

  /** Why the coach has not spoken yet. */
  footnote() {
    if (this.problem) return this.problem.message;
    return this.coached && !this.review && t("review.working");
  }

  /** @param {number} last */
  controls(last) {
    const { frame } = this;
    const oninput = (/** @type {Event} */ event) => this.stopAt(Number(valueFrom(event)));
    return h(
      "div.replay-controls",
      null,
      iconButton("up", t("replay.back"), () => this.stopAt(frame - 1), STEP),
      this.playing
        ? iconButton("pause", t("replay.pause"), () => this.pause(), { key: "play" })
        : iconButton("play", t("replay.play"), () => this.play(last)),
      iconButton("down", t("replay.forward"), () => this.stopAt(frame + 1), STEP),
      h("input.grow", { type: "range", max: last, value: String(frame), "aria-label": t("replay.position"), oninput }),
      h("span.count", null, `${frame}/${last}`),
    );
  }
}

customElements.define("replay-screen", ReplayScreen);
