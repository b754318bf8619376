// After a game: how the chances went, who was lucky, who erred, and the decisions that cost most.

import { server } from "../lib/api.js";
import { avatar, colourOf, thing } from "../lib/art.js";
import { figures, linkButton, problem, progress, segments } from "../lib/controls.js";
import { preferences } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { FILE, finishedGame, reviewOf } from "../lib/records.js";
import { Screen } from "../lib/screen.js";
import { namesOf, percent, t } from "../lib/text.js";
import { decisionWords } from "../table/coach.js";

/** @import {Replay, Review} from "../lib/types.js" */

// Lines differ in more than colour.
const DASHES = ["", "9 5", "2 5", "12 4 2 4", "5 9", "16 3"];
const signed = (/** @type {number} */ change) => (change < 0 ? "−" : "+") + percent(Math.abs(change), 1);

export default class ReviewScreen extends Screen {
  /** @type {{replay: Replay, review: Review} | null} */
  loaded = null;
  share = 0;
  queued = false;
  canReplay = false;
  /** The seat whose decisions are listed. */
  seat = 0;

  constructor(source = "") {
    super();
    this.source = source.replace(/\W/g, "") || "none";
  }

  arrive() {
    return this.attempt(async () => {
      const finished = await finishedGame(this.source);
      const { replay } = finished;
      this.canReplay = true;
      const people = replay.seats.flatMap(({ bot }, seat) => (bot ? [] : seat));
      this.seat = people.find((seat) => replay.seats[seat].name === preferences.name) ?? people[0] ?? 0;
      const review = await reviewOf(
        finished,
        (share, queued) => Object.assign(this, { share, queued }).draw(),
        () => this.isConnected,
      );
      if (review) this.loaded = { replay, review };
    });
  }

  heading() {
    return this.loaded ? `${t("review.short")}: ${server.games[this.loaded.replay.game].title}` : t("review.short");
  }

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
          ? [problem(this.problem), this.canReplay && watch]
          : progress(t(this.queued ? "coach.queued" : "review.working"), this.share),
      );
    const { replay, review } = this.loaded;
    return this.page(
      h(
        "section.panel.stack",
        null,
        h("h2", null, t("review.chances")),
        this.graph(replay, review),
        h("p.soft", null, t(review.exact ? "review.exact" : "review.estimated")),
      ),
      h(
        "section.panel.stack",
        null,
        h("h2", null, t("review.luck_and_error")),
        this.account(replay, review),
        h("p.soft", null, t("review.how"), " ", t("review.others")),
      ),
      h("section.panel.stack", null, h("h2", null, t("review.decisions")), this.decisions(replay, review)),
      watch,
    );
  }

  /** With two players one line tells all. @param {Replay} replay @param {Review} review */
  graph({ seats }, { graph, decisions }) {
    const last = graph[graph.length - 1].move;
    const first = graph[0].move;
    const across = (/** @type {number} */ move) => (100 * (move - first)) / (last - first);
    const drawn = seats.length === 2 ? [seats[0]] : seats;
    const lineStyle = (/** @type {number} */ seat) => ({ ...colourOf(seats[seat]), "stroke-dasharray": DASHES[seat] });
    const points = (/** @type {number} */ seat) =>
      graph.map(({ move, chances }) => `${across(move)},${100 - 100 * chances[seat]}`).join(" ");
    const marks = decisions
      .filter(({ seat }) => seat === this.seat)
      .slice(0, 5)
      .map(({ move, seat }, index) => {
        const chance = graph.findLast((point) => point.move <= move)?.chances[seats.length === 2 ? 0 : seat] ?? 0;
        const style = { left: `${across(move)}%`, top: `${100 - 100 * chance}%`, "z-index": 5 - index };
        return h("b.mark", { "aria-hidden": true, style }, index + 1);
      });
    const onclick = (/** @type {MouseEvent} */ touch) => {
      const box = /** @type {Element} */ (touch.currentTarget).getBoundingClientRect();
      location.hash = `#/replay/${this.source}/${Math.round(first + ((last - first) * (touch.clientX - box.left)) / box.width)}/coach`;
    };
    const halfway = graph[Math.floor(graph.length / 2)].chances;
    const label = t("review.graph", { items: seats.map(({ name }, seat) => `${name} ${percent(halfway[seat])}`) });
    const edge = (/** @type {number} */ seat) =>
      seats.length === 2 && h("b", null, t("review.sure", { name: seats[seat].name }));
    return h(
      "div",
      null,
      h("p.soft", { class: { centred: seats.length === 2 } }, edge(0) || percent(1)),
      h(
        "div.graph",
        { role: "img", "aria-label": label, onclick },
        h(
          "svg",
          { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
          seats.length === 2 && [
            h("rect.side-of", { width: 100, height: 100, style: colourOf(seats[1]) }),
            h("polygon.side-of", { points: `0,100 ${points(0)} 100,100`, style: colourOf(seats[0]) }),
          ],
          h("path.half", { d: "M0 50H100" }),
          drawn.map((_, seat) =>
            h("polyline", { points: points(seat), style: seats.length > 2 ? lineStyle(seat) : {} }),
          ),
        ),
        marks,
      ),
      h(
        "p.row.soft.axis",
        { "aria-hidden": true },
        h("span", null, t("review.start")),
        edge(1),
        h("span", null, t("review.end")),
      ),
      seats.length > 2 &&
        h(
          "ul.legend",
          null,
          seats.map(({ name }, seat) =>
            h(
              "li",
              null,
              h(
                "svg",
                { viewBox: "0 0 36 8", "aria-hidden": true },
                h("polyline", { points: "0,4 36,4", style: lineStyle(seat) }),
              ),
              h("bdi", null, name),
            ),
          ),
        ),
    );
  }

  /** @param {Replay} replay @param {Review} review */
  account({ seats, result }, { start, players }) {
    const heads = ["player", "start", "luck", "error"].map((name) => t(`review.${name}`));
    const rows = seats.map((seat, number) =>
      h(
        "tr",
        null,
        h(
          "th",
          { scope: "row" },
          h(
            "span.row",
            null,
            avatar(seat),
            h("bdi", null, seat.name),
            result?.winners.includes(number) &&
              h("span", { role: "img", "aria-label": t("review.won") }, thing("trophy")),
          ),
        ),
        h("td", null, percent(start[number], 1)),
        h("td", null, signed(players[number].luck)),
        h("td", null, percent(players[number].error, 1)),
      ),
    );
    return figures(t("review.luck_and_error"), heads, rows);
  }

  /** @param {Replay} replay @param {Review} review */
  decisions({ seats }, { decisions }) {
    const names = namesOf({ seats });
    const own = decisions.filter(({ seat }) => seat === this.seat);
    const rows = own.map((decision, index) =>
      h(
        "li",
        null,
        h(
          "a.row.grow.row-link.decision",
          { href: `#/replay/${this.source}/${decision.move}/coach` },
          h("b.mark", null, index + 1),
          h("div.grow", null, decisionWords(decision, names)),
          thing("eye"),
        ),
      ),
    );
    /** @type {[import("../lib/dom.js").Content, number][]} */
    const choices = names.map((name, seat) => [h("bdi", null, name), seat]);
    return [
      segments(t("review.player"), choices, this.seat, (seat) => Object.assign(this, { seat }).draw()),
      own.length ? h("ol.rows", null, rows) : h("p", null, t("review.flawless")),
      seats[this.seat].resigned && h("p.soft", null, t("review.resigned")),
    ];
  }
}

customElements.define("review-screen", ReviewScreen);
