// A puzzle on the real board. Routes: puzzle/GAME for today's, and puzzle/GAME/NUMBER for a further one.

import { call, knownGame } from "../lib/api.js";
import { avatar, thing } from "../lib/art.js";
import { button, homeLink, iconButton, linkButton, problem } from "../lib/controls.js";
import { h, loadStyle } from "../lib/dom.js";
import { pause } from "../lib/motion.js";
import { addPuzzlesDone, calendarDay, isDoneToday, puzzlesDone, streak } from "../lib/puzzle-days.js";
import { openRules } from "../lib/rules.js";
import { Screen } from "../lib/screen.js";
import { toast } from "../lib/sheet.js";
import { playSound } from "../lib/sound.js";
import { language, say, t } from "../lib/text.js";
import { loadGame } from "../table/board.js";
import { stillTable } from "../table/still.js";
import { answerWords, chanceWords, missWords, namesIn } from "./puzzle-words.js";

/** @import {Schemas, Snapshot} from "../lib/types.js" */
/** @import {Board, GameModule} from "../table/board.js" */
/** @typedef {Schemas["Puzzle"]} Puzzle */

const WATCHED_STEP_MS = 1500;
const styled = loadStyle(new URL("../style/puzzle.css", import.meta.url));

export default class PuzzleScreen extends Screen {
  /** @type {{puzzle: Puzzle, game: GameModule, look: object | null} | null} */
  loaded = null;
  /** @type {Board<any> | null} */
  board = null;
  /** The steps of a move that is half made. */
  begun = "";
  /** The wrong moves that were tried, the latest last. @type {string[]} */
  misses = [];
  missShown = false;
  /** @type {Schemas["PuzzleSolution"] | null} */
  solution = null;
  found = false;
  /** What is being acted out of the best turn. @type {Schemas["PuzzleFrame"] | null} */
  watched = null;
  #steps = 0;

  constructor(game = "", number = "") {
    super();
    this.game = knownGame(game);
    this.number = /^[1-9]\d{0,5}$/.test(number) ? Number(number) : null;
    // It stays that day's puzzle, however late it is finished.
    this.day = calendarDay();
  }

  arrive() {
    return this.attempt(async () => {
      const asked = call("GET", `games/${this.game}/puzzles/${this.number ?? this.day}`);
      const [puzzle, game] = await Promise.all([asked, loadGame(this.game), styled]);
      const look = puzzle.deck ? await (await import("../games/cards/look.js")).Look.of(puzzle.deck) : null;
      this.loaded = { puzzle, game, look };
      this.setOut();
    });
  }

  languageChosen() {
    this.setOut();
  }

  heading() {
    return this.number ? t("puzzle.number", { number: this.number }) : t("puzzle.daily");
  }

  /** @param {Puzzle} puzzle @param {Schemas["PuzzleFrame"]} frame @returns {Snapshot} */
  table(puzzle, frame) {
    const { game, rules, seat, characters } = puzzle;
    const seats = namesIn(puzzle).map((name, index) => ({ name, character: characters[index], bot: null }));
    return stillTable({ game, rules, seats, ...frame, seat, mine: [seat], step: ++this.#steps });
  }

  /** The position as it was set, on a new board. */
  setOut() {
    if (!this.loaded) return this.draw();
    const { puzzle, game, look } = this.loaded;
    const board = new game.Board(this.table(puzzle, puzzle.frames[""]), async (action) =>
      board === this.board ? this.step(puzzle, action) : null,
    );
    Object.assign(board, { freePrompt: t("puzzle.prompt") }, look && { look });
    Object.assign(this, { board, begun: "", watched: null });
    this.draw();
    if (this.solution) board.point({ action: this.solution.move.split(",")[0], marks: this.solution.marks });
  }

  /** @param {Puzzle} puzzle @param {string} action @returns {Promise<Snapshot | null>} */
  async step(puzzle, action) {
    const move = this.begun ? `${this.begun},${action}` : action;
    if (!Object.hasOwn(puzzle.frames, move)) {
      if (Object.hasOwn(puzzle.moves, move)) this.judge(puzzle, move);
      return null;
    }
    const table = this.table(puzzle, puzzle.frames[move]);
    Object.assign(this, { begun: move, missShown: false });
    await this.board?.show(table);
    this.draw();
    return table;
  }

  /** Once the answer is known, any move can be touched for its chance. @param {Puzzle} puzzle @param {string} move */
  judge(puzzle, move) {
    const solution = puzzle.solutions.find((each) => each.move === move);
    if (this.solution) toast(chanceWords(puzzle, move));
    else if (solution) return this.finish(solution, true);
    else Object.assign(this, { misses: [...this.misses, move], missShown: true });
    this.setOut();
    this.#focusWords();
  }

  /** @param {Schemas["PuzzleSolution"]} solution @param {boolean} found */
  finish(solution, found) {
    Object.assign(this, { solution, found });
    addPuzzlesDone(this.number ? { more: { [this.game]: this.number } } : { days: { [this.game]: [this.day] } });
    if (found) playSound("win");
    this.setOut();
    this.#focusWords();
  }

  /** The control that had the focus went with the old board. */
  #focusWords() {
    /** @type {HTMLElement | null} */ (this.querySelector(".puzzle-words"))?.focus();
  }

  /** @param {Puzzle} puzzle @param {Schemas["PuzzleFrame"][]} turn */
  async watch(puzzle, turn) {
    this.setOut();
    const { board } = this;
    this.watched = { ...puzzle.frames[""], events: [] };
    this.draw();
    for (const frame of turn) {
      await pause(frame === turn[0] ? WATCHED_STEP_MS / 3 : WATCHED_STEP_MS);
      if (board !== this.board || !this.isConnected) return;
      this.watched = frame;
      this.draw();
      await board?.show(this.table(puzzle, frame));
    }
  }

  content() {
    if (!this.loaded) {
      const waiting = h("p.centred", { role: "status" }, t("loading"));
      return this.page(
        this.problem ? [problem(this.problem), button(t("puzzle.retry"), () => this.arrive())] : waiting,
      );
    }
    const { puzzle } = this.loaded;
    const date = new Date(`${this.day}T12:00`).toLocaleDateString(language, { day: "numeric", month: "long" });
    const [words, buttons] = this.panel(puzzle);
    return [
      h(
        "header.bar",
        { class: { yours: !this.solution } },
        homeLink(),
        avatar({ character: puzzle.characters[puzzle.seat] }),
        h("h1", null, h("span", null, this.heading()), !this.number && h("small", null, date)),
        this.begun && iconButton("undo", t("undo"), () => this.setOut()),
        iconButton("book", t("rules"), () => openRules(this.table(puzzle, puzzle.frames[""]), puzzle)),
      ),
      h(
        "main.play.puzzle",
        { class: { judged: this.missShown || this.solution !== null } },
        h("div.play-area", null, this.board),
        h(
          "section.puzzle-panel",
          { "aria-label": this.heading() },
          h("div.puzzle-words", { role: "status", tabindex: 0 }, words),
          buttons && h("div.buttons", null, buttons),
        ),
      ),
    ];
  }

  /** Its words, and its buttons. @param {Puzzle} puzzle */
  panel(puzzle) {
    const { solution, watched } = this;
    const miss = this.misses.at(-1);
    if (watched) {
      const news = watched.events.filter(({ key }) => !key.endsWith(".turn")).map((each) => say(each, namesIn(puzzle)));
      return [h("p.puzzle-news", null, news.join(" ")), button(t("puzzle.back"), () => this.setOut())];
    }
    if (solution) return this.answer(puzzle, solution, miss);
    const reveal = button(t("puzzle.show"), () => this.finish(puzzle.solutions[0], false), { key: "show" });
    if (miss && this.missShown) {
      const again = () => Object.assign(this, { missShown: false }).draw();
      return [missWords(puzzle, miss), [reveal, button(t("puzzle.retry"), again, { class: { primary: true } })]];
    }
    const task = h(
      "p",
      null,
      h("b", null, t("puzzle.you", { name: namesIn(puzzle)[puzzle.seat] })),
      " ",
      t("puzzle.task"),
    );
    const isDone = !this.number && isDoneToday(this.game);
    const note = isDone ? t("puzzle.done") : this.number && puzzle.repeated && t("puzzle.repeated");
    return [[task, note && h("p.soft", null, note)], miss ? reveal : isDone && this.another()];
  }

  another() {
    const next = (this.number ?? puzzlesDone().more[this.game] ?? 0) + 1;
    return linkButton(t("puzzle.another"), `#/puzzle/${this.game}/${next}`, { class: { primary: true } });
  }

  /** @param {Puzzle} puzzle @param {Schemas["PuzzleSolution"]} solution @param {string} [miss] */
  answer(puzzle, solution, miss) {
    const days = this.number ? 0 : streak();
    const verdict = t(this.found ? (miss ? "puzzle.right.later" : "puzzle.right") : "puzzle.answer");
    const words = [
      h(
        "h2",
        null,
        h("span", null, thing(this.found ? "check" : "bulb"), verdict),
        days > 1 && h("small", null, thing("flame"), t("puzzle.streak", { count: days })),
      ),
      answerWords(puzzle, solution, this.loaded?.game.scoreText ?? String, miss),
    ];
    const buttons = [
      solution.turn.length > 0 && button(t("puzzle.watch"), () => this.watch(puzzle, solution.turn), { key: "watch" }),
      this.another(),
    ];
    return [words, buttons];
  }
}

customElements.define("puzzle-screen", PuzzleScreen);
