// The line to one table. Each request has its answer, and updates come over a live connection that mends itself.
// Both carry whole snapshots with numbered events, so it does not matter which arrives first, or twice.

import { call, Refused, refusalOf } from "../lib/api.js";
import { host } from "../lib/host.js";
import { keepPressed } from "../lib/touches.js";

/** @import {Schemas, Snapshot, TableRequest} from "../lib/types.js" */

/**
 * @typedef {object} Listener
 * @property {(snapshot: Snapshot) => void} update its events are only those not yet delivered
 * @property {(seat: number, reaction: string) => void} reaction
 * @property {() => void} linkChanged
 * @property {(refusal: Refused) => void} lost the table cannot be opened
 */

const LONGEST_RETRY_MS = 4000;
const FINAL_STATUSES = [404, 410, 500];

/** Tells of each new snapshot in `latest` by an "update" event too. */
export class Connection extends EventTarget {
  /** @type {Snapshot | null} */
  latest = null;
  /** False from when the line is found dead until it works again. */
  up = true;
  closed = false;
  /** The seats of a device that shows the television view, which count as present. @type {string[]} */
  televisionTokens = [];
  /** @type {(() => void) | null} */
  #hangUpLine = null;
  #lastEvent = 0;
  #mark = "";
  #failures = 0;
  #timer = 0;

  /** @param {string} id @param {string[]} tokens @param {Listener} listener @param {AbortSignal} until */
  constructor(id, tokens, listener, until) {
    super();
    this.id = id;
    this.tokens = tokens;
    this.listener = listener;
    // A phone that wakes often has a socket that looks open and is dead.
    const wake = () => !document.hidden && this.reconnect();
    document.addEventListener("visibilitychange", wake, { signal: until });
    addEventListener("online", wake, { signal: until });
    until.addEventListener("abort", () => this.#close());
    this.reconnect();
  }

  /** A request about this table. @type {TableRequest} */
  async send(method, path, body) {
    // The caller's path has been checked, which tsc cannot follow into a longer one.
    const anyCall = /** @type {(method: string, path: string, request: object) => Promise<any>} */ (call);
    const request = anyCall(method, `tables/${this.id}${path}?since=${this.#lastEvent}`, { body, tokens: this.tokens });
    const answer = await (method === "GET" ? request : keepPressed(request));
    if (answer?.id === this.id) this.#accept(answer);
    return answer;
  }

  reconnect() {
    this.#hangUp();
    if (this.closed) return;
    this.#hangUpLine = host.listen(this.id, {
      hello: () => this.#hello(),
      receive: (message) => this.#receive(message),
      dropped: () => this.#retry(),
    });
  }

  /** @returns {Schemas["Hello"]} */
  #hello() {
    const seats = this.televisionTokens.length ? { tokens: this.televisionTokens, television: true } : {};
    return { type: "hello", tokens: this.tokens, since: this.#lastEvent, ...seats };
  }

  /** @param {Schemas["ServerMessage"]} message */
  #receive(message) {
    if (message.type === "table") {
      // Fewer entries than before, on a new connection: the server was restored from a backup.
      if (this.#failures && message.version < (this.latest?.version ?? 0)) return location.reload();
      if (this.#failures) this.#mark = "";
      this.#failures = 0;
      this.#setUp(true);
      this.#accept(message);
    } else if (message.type === "reaction") {
      this.listener.reaction(message.seat, message.reaction);
    } else if (message.type === "refused" && FINAL_STATUSES.includes(message.status)) {
      this.#close();
      this.listener.lost(new Refused(message.status, message.reason));
    }
  }

  /** @param {Snapshot} snapshot */
  #accept(snapshot) {
    if (this.closed || snapshot.version < (this.latest?.version ?? 0)) return;
    const events = snapshot.events.filter((event) => event.n > this.#lastEvent);
    // A move comes as an answer and as an update, and is drawn once.
    const { version, mine, seats, solving, queued, code } = snapshot;
    const mark = JSON.stringify([version, mine, seats, solving, queued, code]);
    if (mark === this.#mark && !events.length) return;
    this.#mark = mark;
    this.#lastEvent = snapshot.last_event;
    // In the app an open seat is for someone at this screen.
    this.latest = { ...snapshot, events, online: snapshot.online && host.isServer };
    this.listener.update(this.latest);
    this.dispatchEvent(new Event("update"));
  }

  #retry() {
    this.#hangUp();
    this.#failures += 1;
    this.#setUp(false);
    const wait = Math.min(LONGEST_RETRY_MS, 200 * 2 ** this.#failures) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.reconnect(), wait);
    // Where a network blocks WebSockets, this keeps the game going.
    if (this.#failures > 1) this.send("GET", "").catch(refusalOf);
  }

  /** @param {boolean} up */
  #setUp(up) {
    if (up === this.up) return;
    this.up = up;
    this.listener.linkChanged();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#hangUpLine?.();
    this.#hangUpLine = null;
  }

  #close() {
    this.closed = true;
    this.#hangUp();
  }
}
