// Snapshots wait here while the board acts out the one before, so that a result is never told before it is shown.

import { hurry, isSkipping, resume, skip } from "../lib/motion.js";

/** @import {Snapshot} from "../lib/types.js" */

// Someone who is further behind than this wants the present, not a film of the past.
const MOST_EVENTS_TO_ACT_OUT = 14;

export class Playback {
  /** @type {Snapshot[]} */
  #waiting = [];
  /** @type {Promise<void> | null} */
  #running = null;

  /** @param {(snapshot: Snapshot) => Promise<void>} show */
  constructor(show) {
    this.show = show;
  }

  /** @param {Snapshot} snapshot */
  add(snapshot) {
    this.#waiting.push(snapshot);
    if (this.#waiting.flatMap((each) => each.events).length > MOST_EVENTS_TO_ACT_OUT) skip();
    this.#running ??= this.#run();
  }

  /** Jump to the latest snapshot. */
  async catchUp() {
    if (!this.#running) return;
    skip();
    await this.#running;
  }

  /** Settles when everything that has arrived has been shown. */
  async finished() {
    await this.#running;
  }

  async #run() {
    try {
      while (this.#waiting.length) {
        const due = this.#waiting.splice(0, isSkipping() ? Infinity : 1);
        const latest = due[due.length - 1];
        // A page that has fallen behind the bots makes up for it.
        hurry(latest.haste && !latest.over ? latest.haste * (1 + this.#waiting.length / 2) : 1);
        await this.show({ ...latest, events: due.flatMap((each) => each.events) });
        // Let in what has arrived meanwhile, so that a flood is drawn once and the page stays alive.
        await new Promise((resolve) => setTimeout(resolve));
      }
    } finally {
      resume();
      hurry(1);
      this.#running = null;
    }
  }
}
