// This tab's tables-worker.js. If it fails, the next request starts another, which reads the tables from the database.

import { collectGarbageSoon } from "./garbage.js";
import { showProgress, showTrouble } from "./status.js";

/** @import {Line, Question} from "../lib/host.js" */
/** What the worker says of itself.
 * @typedef {{type: "loading", progress: number} | {type: "ready"} | {type: "wrote", error: {name: string} | null}
 *   | {type: "failed", error: {name: string, message: string}}} EngineNews */

// Drawing a move leaves 2 to 5 MB of garbage.
const MOVES_TO_A_COLLECTION = 2;

class Engine {
  /** Whether its last failure was that of a download. */
  lacksFiles = false;
  /** @type {Worker | null} */
  #worker = null;
  #ready = Promise.resolve(false);
  /** How much has been downloaded, or null once it runs. @type {number | null} */
  #progress = 0;
  /** What to call for each open request and connection if the worker fails. @type {Set<(why: string) => void>} */
  #waiting = new Set();
  #writes = 0;

  /** @returns {Promise<boolean>} whether it runs */
  start() {
    if (this.#worker) return this.#ready;
    const worker = new Worker(new URL("tables-worker.js", import.meta.url), { type: "module" });
    this.#worker = worker;
    this.#progress = 0;
    this.#ready = new Promise((resolve) => {
      worker.onerror = () => {
        resolve(false);
        this.#fail({ name: "DownloadError" });
      };
      worker.onmessage = (/** @type {MessageEvent<EngineNews>} */ { data }) => {
        switch (data.type) {
          case "loading":
            return this.#show(data.progress);
          case "ready":
            resolve(true);
            showTrouble(null, "engine");
            return this.#show(null);
          case "wrote":
            if (++this.#writes % MOVES_TO_A_COLLECTION === 0) collectGarbageSoon();
            return showTrouble(data.error, "storage");
          case "failed":
            resolve(false);
            return this.#fail(data.error);
        }
      };
    });
    return this.#ready;
  }

  /** Only to someone who is waiting. @param {number | null} progress */
  #show(progress) {
    this.#progress = progress;
    showProgress(this.#waiting.size ? progress : null);
  }

  /** @param {{name: string, message?: string}} error */
  #fail(error) {
    this.#worker?.terminate();
    this.#worker = null;
    this.lacksFiles = error.name === "DownloadError";
    const waiting = [...this.#waiting];
    this.#waiting.clear();
    this.#show(null);
    const why = showTrouble(error, "engine");
    for (const tell of waiting) tell(why);
  }

  /** @param {object} message @param {(data: any) => void} receive @param {(why: string) => void} failed
   * @returns {() => void} ends it */
  #send(message, receive, failed) {
    this.start();
    const { port1, port2 } = new MessageChannel();
    this.#worker?.postMessage(message, [port2]);
    port1.onmessage = ({ data }) => receive(data);
    this.#waiting.add(failed);
    this.#show(this.#progress);
    return () => {
      port1.onmessage = null;
      port1.postMessage("end");
      port1.close();
      this.#waiting.delete(failed);
      this.#show(this.#progress);
    };
  }

  /** @param {string} path @param {Question} question @returns {Promise<Response>} */
  ask(path, { method, tokens, body = "" }) {
    return new Promise((resolve) => {
      const end = this.#send(
        { method, path, tokens, body },
        ([status, content]) => {
          end();
          resolve(new Response(status === 204 ? null : content, { status }));
        },
        (key) => resolve(new Response(JSON.stringify({ reason: { key } }), { status: 503 })),
      );
    });
  }

  /** @param {string} table @param {Line} line */
  listen(table, { hello, receive, dropped }) {
    const hear = (/** @type {string} */ text) => (text ? receive(JSON.parse(text)) : dropped());
    return this.#send({ table, hello: JSON.stringify(hello()) }, hear, () => dropped());
  }
}

export const engine = new Engine();
