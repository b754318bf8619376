// From a touch on the board to a request that names the step on show.

import { refusalOf } from "../lib/api.js";
import { toast } from "../lib/sheet.js";
import { t } from "../lib/text.js";
import { keepPressed, watchTrailing } from "../lib/touches.js";

/** @import {Schemas, Snapshot} from "../lib/types.js" */
/** @import {GameModule, MovePath, Send} from "./board.js" */
/** @import TableScreen from "./screen.js" */

export class Moves {
  /** Settles when the last request has, with whether it was granted. @type {Promise<boolean> | null} */
  #sending = null;

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
    watchTrailing(
      {
        contains: (control) => Boolean(screen.board?.contains(control)),
        isBehind: () => this.#isBehind(),
        catchUp: () => this.#catchUp(),
        turn: () => screen.board?.ownTurn ?? null,
        handedOverAt: () => screen.board?.handedOverAt ?? -Infinity,
        tooLate: () => toast(t("touch.too_late")),
        countedOnce: () => toast(t("touch.counted_once")),
      },
      screen.leaving.signal,
    );
  }

  /** @param {GameModule} game @param {Snapshot} table */
  async newBoard(game, table) {
    const act = (/** @type {string} */ action) => this.move("/actions", { action });
    const RealDiceBoard = table.real_dice && (await game.loadRealDiceBoard?.());
    const board = RealDiceBoard
      ? new RealDiceBoard(table, act, (...request) => this.send(...request), this.screen.connection)
      : new game.Board(table, act);
    board.finish = () => this.move("/finish", {});
    return board;
  }

  /** @param {MovePath} path @param {object} body */
  async move(path, body) {
    if (path === "/undo" && this.screen.board?.undoUnsent()) return null;
    const step = this.screen.table?.step;
    return this.send("POST", path, body).catch((error) => {
      if (refusalOf(error).status) return this.screen.showRefusal(error);
      // Only the answer may have been lost.
      if (this.screen.connection.latest?.step === step) toast(t("touch.no_answer"));
      return null;
    });
  }

  /** One change at a time, and each names the step that the player saw. @type {Send} */
  async send(method, path, body) {
    const request = this.#request(method, path, body);
    const answer = await keepPressed(request);
    await this.screen.playback.finished();
    return answer;
  }

  /** @type {Send} */
  async #request(method, path, body) {
    const { screen } = this;
    // Undo just after a move means that move, however long it takes to come back.
    if (path !== "/actions" && this.#isBehind() && !(await this.#catchUp())) return null;
    if (this.#sending) return null;
    const atStep = /** @type {Schemas["AtStep"]} */ ({ step: screen.table?.step, ...body });
    const request = screen.connection.send(method, path, atStep);
    screen.classList.add("sending");
    this.#sending = request.then(Boolean, () => false);
    return request.finally(() => {
      this.#sending = null;
      screen.classList.remove("sending");
    });
  }

  #isBehind() {
    return this.#sending !== null || this.screen.connection.latest?.step !== this.screen.table?.step;
  }

  async #catchUp() {
    do {
      if (this.#sending && !(await this.#sending)) return false;
      await this.screen.playback.catchUp();
      // A board may follow one step with the next of the same move.
      await new Promise((resolve) => setTimeout(resolve));
    } while (this.#sending);
    return true;
  }
}
