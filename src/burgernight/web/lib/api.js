// Calls to the server.

import { rememberTable } from "./device.js";
import { say } from "./text.js";

/** @import {Phrase, ServerInfo} from "./types.js" */

export class Refused extends Error {
  /** @param {number} status 0 when the server could not be reached @param {Phrase} reason */
  constructor(status, reason) {
    super(say(reason));
    this.status = status;
    this.reason = reason;
  }
}

/**
 * @param {string} method
 * @param {string} path after "api/"
 * @param {{body?: unknown, tokens?: string[], seconds?: number}} [request]
 * @returns {Promise<any>}
 */
export async function call(method, path, { body, tokens = [], seconds = 15 } = {}) {
  /** @type {Record<string, string>} */
  const headers = tokens.length ? { Authorization: `Bearer ${tokens.join(",")}` } : {};
  const isFile = body instanceof Blob;
  if (body !== undefined) headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  const signal = AbortSignal.timeout(seconds * 1000);
  const request = { method, headers, body: isFile ? body : JSON.stringify(body), signal };
  const response = await fetch(`api/${path}`, request).catch(() => null);
  if (response?.status === 204) return null;
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (response && answer?.reason) throw new Refused(response.status, answer.reason);
  throw new Refused(0, { key: "net.unreachable" });
}

/** @param {unknown} error anything but a refusal is a bug, and is thrown on */
export function refusalOf(error) {
  if (error instanceof Refused) return error;
  throw error;
}

/** @type {ServerInfo} */
export let server;

export async function loadServerInfo() {
  server = await call("GET", "server");
  return server;
}

/** Make a table, keep its tokens on this device, and go to it. @param {object} request */
export async function openNewTable(request) {
  const { id, tokens } = await call("POST", "tables", { body: request });
  rememberTable(id, { tokens: tokens.filter(Boolean) });
  location.hash = `#/t/${id}`;
}

/** Where other devices reach these pages, or null if they cannot. */
export function sharedAddress() {
  const onlyHere = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  return onlyHere ? server.address : location.origin + location.pathname;
}

/** Random text, for adding to a table's luck. */
export function randomText() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((word) => word.toString(16).padStart(8, "0")).join("");
}
