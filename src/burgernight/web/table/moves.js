// From a touch on the board to a request that names the step on show.

/** @import {Snapshot} from "../lib/types.js" */
/** @import {GameModule} from "./board.js" */
/** @import TableScreen from "./screen.js" */

export class Moves {
  #moving = false;
  /** @type {Element | null} */
  #touched = null;

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
    // A touch during an animation jumps to the present, and does nothing else: it was aimed at the past.
    // Keys that copy down real dice are the exception.
    const jump = (/** @type {Event} */ touch) => {
      this.#touched = /** @type {Element} */ (touch.target).closest("button");
      if (!this.screen.board?.contains(/** @type {Node} */ (touch.target))) return;
      if (this.screen.connection.latest?.step === this.screen.table?.step) return;
      if (!(/** @type {Element} */ (touch.target).closest("[data-any-time]"))) touch.stopPropagation();
      this.screen.playback.catchUp();
    };
    this.screen.addEventListener("click", jump, { capture: true });
  }

  /** @param {GameModule} game @param {Snapshot} table */
  async newBoard(game, table) {
    const act = (/** @type {string} */ action) => this.move("/actions", { action });
    const RealDiceBoard = table.real_dice && (await game.loadRealDiceBoard?.());
    return RealDiceBoard
      ? new RealDiceBoard(table, act, (...request) => this.send(...request))
      : new game.Board(table, act);
  }

  /** @param {string} path @param {object} body */
  move(path, body) {
    return this.send("POST", path, body).catch((error) => this.screen.showRefusal(error));
  }

  /** One change at a time, and each names the step that the player saw. @type {import("./board.js").Send} */
  async send(method, path, body) {
    if (this.#moving) return null;
    this.#moving = true;
    const touched = this.#touched;
    touched?.setAttribute("data-sent", "");
    this.screen.classList.add("sending");
    const answer = await this.screen.connection
      .send(method, path, { step: this.screen.table?.step, ...body })
      .finally(() => {
        touched?.removeAttribute("data-sent");
        this.screen.classList.remove("sending");
        this.#moving = false;
      });
    await this.screen.playback.finished();
    return answer;
  }
}
