// The coach at the table: hints when they are asked for, the lesson of a second try, and the guide of a first game.

import { call, playNow, refusalOf, whenReady } from "../lib/api.js";
import { art, thing } from "../lib/art.js";
import { noteHelp } from "../lib/climb.js";
import { button, iconButton, progress } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/sheet.js";
import { namesOf, percent, say, t } from "../lib/text.js";

/** @import {Decision, Hint, Schemas, Snapshot} from "../lib/types.js" */
/** @import TableScreen from "./screen.js" */

export class Coach {
  /** The seat that asked. Hints go on for it until it closes them, or the device passes to someone else.
   * @type {number | null} */
  askedBy = null;
  /** @type {Hint | null} */
  hint = null;
  /** @type {number | null} */
  solving = null;
  queued = false;
  #askedAtStep = -1;
  #lessonClosed = false;

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
    screen.addEventListener("curtain", () => {
      this.#announce();
      screen.draw();
    });
  }

  /** Everyone sees this, so everyone knows that hints are on. @param {Snapshot} table */
  button(table) {
    if (!table.options.hints || table.over) return null;
    const toggle = () => {
      if (table.seat === null) return toast(t("table.hints_on"));
      this.askedBy = this.askedBy === null ? table.seat : null;
      this.#askedAtStep = -1;
      this.#point(null);
      this.follow(table);
      this.screen.draw();
    };
    const label = t(table.mine.length ? "coach.hint" : "coach.hints_on");
    return h("button.hint-button", { onclick: toggle, "aria-pressed": this.askedBy !== null }, thing("bulb"), label);
  }

  /** Fetch the hint for this step, if one is wanted. @param {Snapshot} table */
  async follow(table) {
    const handedOver = table.actions.length > 0 && table.seat !== this.askedBy;
    if (handedOver || !table.options.hints || table.over) this.askedBy = null;
    if (this.#lesson) this.#point(null);
    if (this.askedBy === null || !table.actions.length || this.#askedAtStep === table.step) return;
    this.#askedAtStep = table.step;
    const { connection } = this.screen;
    const wanted = () => this.screen.isConnected && this.askedBy !== null && connection.latest?.step === table.step;
    const report = (/** @type {number} */ share, queued = false) =>
      Object.assign(this, { solving: share, queued }).screen.draw();
    try {
      const hint = await whenReady(
        () => call("GET", `tables/${table.id}/hint`, { tokens: connection.tokens }),
        report,
        wanted,
      );
      if (hint && wanted()) {
        this.hint = hint;
        noteHelp(table);
        this.#point(hint);
        this.#announce();
      }
    } catch (error) {
      if (wanted()) {
        toast(refusalOf(error).message);
        this.askedBy = null;
      }
    }
    this.solving = null;
    this.screen.draw();
  }

  /** The lesson of a second try, while its position is on the table and no hint has taken its place. */
  get #lesson() {
    const retry = this.screen.table?.retry;
    return (retry?.at_start && this.askedBy === null && !this.#lessonClosed && retry.lesson) || null;
  }

  get hasAdvice() {
    return this.askedBy !== null || this.#lesson !== null;
  }

  /** @param {Hint | null} hint */
  #point(hint) {
    const lesson = this.#lesson;
    this.screen.board?.point(lesson ? { action: lesson.best, marks: lesson.marks } : hint);
  }

  #announce() {
    const { hint } = this;
    const { table, board, log } = this.screen;
    if (!table || this.askedBy === null || hint?.step !== table.step || board?.isCurtained()) return;
    log.announce(`${say(hint.words, namesOf(table))}. ${say(hint.why, namesOf(table))}`);
  }

  /** @param {Snapshot} table */
  advice(table) {
    if (!this.hasAdvice) return null;
    const lesson = this.#lesson;
    const close = () => {
      this.askedBy = null;
      this.#lessonClosed = true;
      this.#point(null);
      this.screen.draw();
    };
    return h(
      "section.advice",
      { "aria-label": t(lesson ? "retry" : "coach.hint") },
      h("div.grow", null, lesson ? retryWords(lesson, namesOf(table)) : this.#words(table)),
      iconButton("close", t(lesson ? "close" : "coach.close"), close),
    );
  }

  /** @param {Snapshot} table */
  #words(table) {
    const { hint } = this;
    if (!table.actions.length) return h("p", null, t("coach.waiting"));
    // Any hint tells of the hand, even one that names no card of it.
    if (this.screen.board?.isCurtained()) return h("p", null, t("coach.curtained"));
    if (this.solving !== null) return progress(t(this.queued ? "coach.queued" : "coach.solving"), this.solving);
    if (hint?.step !== table.step) return h("p", null, t("coach.thinking"));
    const figures = this.screen.game?.hintFigures?.(hint) ?? [];
    return [
      h("p", null, h("b", null, say(hint.words, namesOf(table)), ". "), say(hint.why, namesOf(table))),
      figures.length > 0 &&
        h(
          "p.chances",
          null,
          figures.map(([label, chance]) => h("span", null, label, " ", h("b", null, percent(chance, 1)))),
          !hint.exact && h("i", null, t("coach.estimate")),
        ),
    ];
  }

  /** @param {Snapshot} table */
  guide(table) {
    if (!table.lesson || table.over) return null;
    const { done, of } = table.lesson;
    const skip = () => playNow(table.game).catch((error) => toast(refusalOf(error).message));
    return h(
      "section.advice.lesson",
      { "aria-label": t("lesson"), style: { "--progress": `${(100 * done) / of}%` } },
      art("people", "owl"),
      h("p.grow", null, guideWords(table)),
      button(t("lesson.skip"), skip),
    );
  }
}

/** @param {Snapshot} table */
export function guideWords({ lesson, seats, actor }) {
  return lesson?.say ? say(lesson.say) : t("lesson.watch", { name: namesOf({ seats })[actor ?? 0] });
}

/** @param {Schemas["RetryLesson"]} lesson @param {(string | null)[]} names */
function retryWords({ played_words, best_words, why }, names) {
  const instead = say({ key: "retry.instead", played: played_words, best: best_words }, names);
  return h("p", null, h("b", null, t("retry"), ". "), instead, " ", say(why, names));
}

/** @param {Schemas["RetryLesson"]} lesson @param {(string | null)[]} names */
export function lessonWords({ played_words, best_words, why }, names) {
  return [
    h("p", null, say({ key: "review.chose", played: played_words }, names)),
    h("p", null, h("b", null, say({ key: "review.better", best: best_words }, names)), " ", say(why, names)),
  ];
}

/** @param {Decision} decision @param {(string | null)[]} names */
export function decisionWords(decision, names) {
  const { seat, own_turn, cost } = decision;
  const heading = t("review.decision", { name: names[seat], number: own_turn + 1, cost: percent(cost, 1) });
  return [h("p", null, h("b", null, heading)), lessonWords(decision, names)];
}
