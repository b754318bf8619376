// After a game: how well each played, who had the luck, the turning point, and lessons to try again.

import { server } from "../lib/api.js";
import { avatar, colourOf, thing } from "../lib/art.js";
import { button, figures, linkButton, problem, progress, segments } from "../lib/controls.js";
import { preferences } from "../lib/device.js";
import { h, loadStyle } from "../lib/dom.js";
import { FILE, finishedGame, reviewOf, tryAgain } from "../lib/records.js";
import { Screen } from "../lib/screen.js";
import { namesOf, percent, say, t } from "../lib/text.js";
import { decisionWords, lessonWords } from "../table/coach.js";
import { boardsFor, frameAt } from "../table/still.js";
import { chancesGraph } from "./review-graph.js";

/** @import {FinishedGame} from "../lib/records.js" */
/** @import {Decision, Replay, Review} from "../lib/types.js" */
/** @import {Board} from "../table/board.js" */

await loadStyle(new URL("../style/review.css", import.meta.url));

const signed = (/** @type {number} */ change) => (change < 0 ? "−" : "+") + percent(Math.abs(change), 1);

export default class ReviewScreen extends Screen {
  /** @type {{finished: FinishedGame, review: Review} | null} */
  loaded = null;
  share = 0;
  queued = false;
  canReplay = false;
  /** The seat whose lessons and decisions are listed. */
  seat = 0;
  /** Each lesson's position, by its move. @type {Map<number, Board<any>>} */
  #boards = new Map();
  /** The lesson that was last asked to be tried again. @type {Decision | null} */
  #tried = null;

  constructor(source = "") {
    super();
    this.source = source.replace(/\W/g, "") || "none";
  }

  /** Whoever comes back from a lesson's table finds the page as they left it. */
  async arrive() {
    const left = history.state?.review;
    this.addEventListener("click", () =>
      history.replaceState({ ...history.state, review: { seat: this.seat, top: scrollY } }, ""),
    );
    await this.#load(left?.seat);
    if (left && this.isConnected) scrollTo(0, left.top);
  }

  /** @param {number} [chosen] seat */
  #load(chosen) {
    return this.attempt(async () => {
      const finished = await finishedGame(this.source);
      const { replay } = finished;
      this.canReplay = true;
      const people = replay.seats.flatMap(({ bot }, seat) => (bot ? [] : seat));
      const own = people.find((seat) => replay.seats[seat].name === preferences.name);
      this.seat = chosen ?? own ?? people[0] ?? 0;
      const review = await reviewOf(
        finished,
        (share, queued) => Object.assign(this, { share, queued }).draw(),
        () => this.isConnected,
      );
      if (!review) return;
      const boardAt = await boardsFor(replay, () => this.#drawBoards());
      for (const { move, best, marks } of review.players.flatMap((player) => player.lessons))
        this.#boards.set(move, Object.assign(boardAt(frameAt(replay, move)), { inert: true, advised: best, marks }));
      this.loaded = { finished, review };
    });
  }

  #drawBoards() {
    for (const board of this.#boards.values()) if (board.isConnected) board.draw();
  }

  languageChosen() {
    this.#drawBoards();
    this.draw();
  }

  heading() {
    const game = this.loaded?.finished.replay.game;
    return game ? `${t("review.short")}: ${server.games[game].title}` : t("review.short");
  }

  /** @param {number} move */
  #routeTo = (move) => `#/replay/${this.source}/${move}/coach`;

  content() {
    const watch = h(
      "div.buttons",
      null,
      linkButton([thing("play"), t("replay.watch")], `#/replay/${this.source}`),
      this.source !== FILE && linkButton([thing("trophy"), t("end.result")], `#/t/${this.source}`),
    );
    if (!this.loaded)
      return this.page(
        this.problem
          ? [
              problem(this.problem),
              this.problem.status === 0 && button(t("puzzle.retry"), () => this.#load()),
              this.canReplay && watch,
            ]
          : progress(t(this.queued ? "coach.queued" : "review.working"), this.share),
      );
    const { finished, review } = this.loaded;
    const { replay } = finished;
    return this.page(
      h("div.overview", null, this.players(replay, review), this.turningPoint(replay, review)),
      this.lessons(finished, review),
      h(
        "details.panel",
        null,
        h("summary", null, t("review.figures")),
        h(
          "div.stack",
          null,
          this.account(replay, review),
          h(
            "p.soft",
            null,
            t("review.how"),
            " ",
            t("review.others"),
            " ",
            t(review.exact ? "review.exact" : "review.estimated"),
          ),
          h("h2", null, t("review.decisions", { name: namesOf(replay)[this.seat] })),
          this.decisions(replay, review),
        ),
      ),
      watch,
    );
  }

  /** @param {Replay} replay @param {Review} review */
  players({ seats, result }, review) {
    const rows = review.players.map(({ accuracy, luck_words }, number) =>
      h(
        "li",
        { style: colourOf(seats[number]) },
        avatar(seats[number]),
        h(
          "div.grow",
          null,
          h(
            "p.row",
            null,
            h("strong", null, h("bdi", null, namesOf({ seats })[number])),
            result?.winners.includes(number) &&
              h("span.won", { role: "img", "aria-label": t("review.won") }, thing("trophy")),
          ),
          h("p.soft", null, say(luck_words)),
        ),
        h(
          "b.accuracy",
          {
            role: "img",
            "aria-label": t(accuracy === null ? "review.accuracy.none" : "review.accuracy.is", { accuracy }),
            style: { "--share": `${accuracy ?? 0}%` },
          },
          accuracy ?? "–",
        ),
      ),
    );
    return h(
      "section.panel.stack",
      null,
      h("h2", null, t("review.players")),
      h(
        "div",
        null,
        h("p.soft.accuracy-head", { "aria-hidden": true }, t("review.accuracy")),
        h("ul.rows", null, rows),
      ),
      h("p", null, h("b", null, say(review.luck_words, namesOf({ seats })))),
      h("p.soft", null, t("review.accuracy.how")),
    );
  }

  /** @param {Replay} replay @param {Review} review */
  turningPoint(replay, review) {
    const turn = review.turning_point;
    return h(
      "section.panel.stack",
      null,
      h("h2", null, t("review.turning_point")),
      h("p", null, turn ? say(turn.words, namesOf(replay)) : t("review.no_turning_point")),
      chancesGraph(replay, review, review.players[this.seat].lessons, this.#routeTo),
      turn && linkButton([thing("eye"), t("review.see_turn")], this.#routeTo(turn.move)),
    );
  }

  /** @param {FinishedGame} finished @param {Review} review */
  lessons(finished, { players }) {
    const { seats } = finished.replay;
    const { lessons } = players[this.seat];
    /** @type {[import("../lib/dom.js").Content, number][]} */
    const choices = namesOf({ seats }).map((name, seat) => [h("bdi", null, name), seat]);
    return h(
      "section.panel.stack",
      null,
      h("h2", null, t("review.lessons")),
      segments(t("review.player"), choices, this.seat, (seat) => Object.assign(this, { seat }).draw()),
      lessons.length
        ? h(
            "ol.lessons",
            null,
            lessons.map((lesson, index) => this.lesson(finished, lesson, index + 1)),
          )
        : h("p", null, t("review.no_lessons")),
      seats[this.seat].resigned && h("p.soft", null, t("review.resigned")),
    );
  }

  /** @param {FinishedGame} finished @param {Decision} lesson @param {number} number */
  lesson(finished, lesson, number) {
    const { move, own_turn, times } = lesson;
    const isTried = lesson === this.#tried;
    const begin = () =>
      this.attempt(() => {
        this.#tried = lesson;
        this.draw();
        return tryAgain(finished, lesson);
      });
    return h(
      "li",
      { key: move },
      h(
        "div.stack",
        null,
        h("h3.row", null, h("b.mark", null, number), t("review.turn", { number: own_turn + 1 })),
        lessonWords(lesson, namesOf(finished.replay)),
        times > 1 && h("p.soft", null, t("review.times", { count: times })),
      ),
      h(
        "div.position",
        null,
        h("div.play", null, h("div.play-area", null, this.#boards.get(move))),
        h("a", { href: this.#routeTo(move), "aria-label": t("review.enlarge", { number }) }),
      ),
      h(
        "div.stack",
        null,
        button([thing("undo"), t(isTried && this.busy ? "loading" : "retry.begin")], begin, {
          class: { primary: true },
        }),
        isTried && this.problem ? problem(this.problem) : h("p.soft", null, t("retry.how")),
      ),
    );
  }

  /** @param {Replay} replay @param {Review} review */
  account({ seats }, { start, players }) {
    const heads = ["player", "start", "luck", "error"].map((name) => t(`review.${name}`));
    const rows = seats.map((seat, number) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, h("span.row", null, avatar(seat), h("bdi", null, namesOf({ seats })[number]))),
        h("td", null, percent(start[number], 1)),
        h("td", null, signed(players[number].luck)),
        h("td", null, percent(players[number].error, 1)),
      ),
    );
    return figures(t("review.luck_and_error"), heads, rows);
  }

  /** @param {Replay} replay @param {Review} review */
  decisions(replay, { decisions }) {
    const rows = decisions
      .filter(({ seat }) => seat === this.seat)
      .map((decision) =>
        h(
          "li",
          null,
          h(
            "a.row.grow.row-link.decision",
            { href: this.#routeTo(decision.move) },
            h("div.grow", null, decisionWords(decision, namesOf(replay))),
            thing("eye"),
          ),
        ),
      );
    return rows.length ? h("ol.rows", null, rows) : h("p", null, t("review.flawless"));
  }
}

customElements.define("review-screen", ReviewScreen);
