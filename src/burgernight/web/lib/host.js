// The one seam between the pages and whatever keeps the tables. This is the way to a server.
// In the app, device/main.js puts the way to its own worker here instead.

/** @import {Content} from "./dom.js" */
/** @import {Schemas} from "./types.js" */

/** @typedef {{method: string, tokens: string[], body?: Blob | string, seconds: number}} Question a file, or JSON */
/**
 * @typedef {object} Line a live connection to a table
 * @property {() => Schemas["Hello"]} hello
 * @property {(message: Schemas["ServerMessage"]) => void} receive
 * @property {() => void} dropped
 */

const PING_MS = 4000;

export const host = {
  /** Whether other devices could come to these tables. */
  isServer: true,

  /** Before the first screen. */
  async prepare() {},

  /** Once the first screen is on show. */
  settleIn() {},

  /** @param {string} path after "api/" @param {Question} question */
  ask(path, { method, tokens, body, seconds }) {
    /** @type {Record<string, string>} */
    const headers = tokens.length ? { Authorization: `Bearer ${tokens.join(",")}` } : {};
    if (body) headers["Content-Type"] = body instanceof Blob ? "application/octet-stream" : "application/json";
    return fetch(`api/${path}`, { method, headers, body, signal: AbortSignal.timeout(seconds * 1000) });
  },

  /** @param {string} id of a table @param {Line} line @returns {() => void} hangs up */
  listen(id, { hello, receive, dropped }) {
    const url = new URL(`api/tables/${id}/live`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    let heard = true;
    socket.onopen = () => socket.send(JSON.stringify(hello()));
    socket.onmessage = (message) => {
      heard = true;
      receive(JSON.parse(message.data));
    };
    socket.onclose = dropped;
    const pulse = setInterval(() => {
      if (!heard) return dropped();
      heard = false;
      if (socket.readyState === WebSocket.OPEN) socket.send('{"type":"ping"}');
    }, PING_MS);
    return () => {
      clearInterval(pulse);
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    };
  },

  /** Told what this device now remembers of a table, or null once it has forgotten it.
   * @type {(id: string, known: import("./device.js").KnownTable | null) => void} */
  remembered() {},

  /** Whether it has these words on show already, so that a screen need not repeat them.
   * @type {(words: unknown) => boolean} */
  isSaying: () => false,

  /** What it adds to a screen. @type {(place: "home" | "history", redraw: () => void) => Content} */
  panel: () => null,
};
