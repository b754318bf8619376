// Calls to whatever keeps the tables: a server, or the app's own worker.

import { climbers, standingOf } from "./climb.js";
import { preferences, rememberTable } from "./device.js";
import { host } from "./host.js";
import { say, t } from "./text.js";

/** @import {Answer, Body, Known, Method, Phrase, Schemas, ServerInfo} from "./types.js" */

export class Refused extends Error {
  /** @param {number} status 0 when the server could not be reached @param {Phrase} reason */
  constructor(status, reason) {
    super(say(reason));
    this.status = status;
    this.reason = reason;
  }
}

/**
 * @template {Method} M
 * @template {string} P
 * @param {M} method
 * @param {Known<M, P>} path after "api/"
 * @param {{body?: Body<M, P> | Blob, tokens?: string[], seconds?: number}} [request]
 * @returns {Promise<Answer<M, P>>}
 */
export async function call(method, path, { body, tokens = [], seconds = 15 } = {}) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  return granted(path, { method, tokens, body: sent, seconds }, (response) =>
    response.status === 204 ? Promise.resolve(null) : response.json(),
  );
}

/** @param {string} path after "api/" */
export function fileAt(path) {
  return granted(path, { method: "GET", tokens: [], seconds: 60 }, (response) => response.blob());
}

/**
 * @template T
 * @param {string} path @param {import("./host.js").Question} question @param {(response: Response) => Promise<T>} read
 */
async function granted(path, question, read) {
  /** @returns {never} */
  const unreachable = () => {
    throw new Refused(0, { key: "net.unreachable" });
  };
  const response = await host.ask(path, question).catch(unreachable);
  if (response.ok) return read(response).catch(unreachable);
  const reason = (await response.json().catch(unreachable))?.reason ?? unreachable();
  // Its details are for programmers, and in English.
  throw new Refused(response.status, reason.key === "refused.malformed" ? { key: "net.malformed" } : reason);
}

/**
 * Ask again and again for something that takes the server a while.
 * @template {object} T
 * @param {() => Promise<T | Schemas["Working"]>} ask
 * @param {(share: number, queued: boolean) => void} report @param {() => boolean} wanted
 * @returns {Promise<T | null>} null once it is no longer wanted
 */
export async function whenReady(ask, report, wanted) {
  while (wanted()) {
    const answer = await ask();
    if (!("progress" in answer)) return answer;
    report(answer.progress, answer.queued);
  }
  return null;
}

/** @template {string} P @param {Known<"POST", P>} path @param {Blob} file @returns {Promise<Answer<"POST", P>>} */
export async function upload(path, file, limit = server.max_file_bytes) {
  if (file.size > limit) throw new Refused(413, { key: "file.too_big", limit });
  return call("POST", path, { body: file, seconds: 120 });
}

/** @type {Map<string, string>} */
const pictures = new Map();

/** Where a stored image of a deck is. @param {string} id */
export async function pictureAddress(id) {
  if (host.isServer) return `api/pictures/${id}`;
  const address = pictures.get(id) ?? URL.createObjectURL(await fileAt(`pictures/${id}`));
  pictures.set(id, address);
  return address;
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

/** The name of a game from an address, or else the first game. @param {string} name */
export function knownGame(name) {
  return Object.hasOwn(server.games, name) ? name : Object.keys(server.games)[0];
}

/** @param {Schemas["NewTable"]} body */
export function openNewTable(body) {
  return goToNew(call("POST", "tables", { body }));
}

/** Keep a new table's tokens on this device, and go to it. Whoever has gone elsewhere meanwhile finds it at home.
 * @param {Promise<Schemas["Created"]>} making */
export async function goToNew(making) {
  const place = () => location.hash || "#/";
  const askedFrom = place();
  const { id, tokens } = await making;
  rememberTable(id, { tokens: tokens.filter((token) => token !== null), status: "playing" });
  if (place() === askedFrom) location.hash = `#/t/${id}`;
}

/** Who plays without being asked for a name. One who never gave any stays the same in another language. */
export function playerName() {
  return preferences.name || climbers()[0] || t("default_name");
}

/** The bot of that player's level. @param {string} game */
export function fittingBot(game) {
  const { levels, bots } = server.games[game];
  return levels[standingOf(playerName(), game).level - 1] ?? bots.find((bot) => bot === "easy") ?? bots[0];
}

/** @param {string} game */
function thisPlayer(game) {
  const character = server.games[game].characters.find((each) => each === preferences.character);
  return { name: playerName(), character };
}

/** A game against a bot, with no form to fill in. @param {string} game */
export function playNow(game) {
  return openNewTable({
    game,
    seats: [thisPlayer(game), { bot: fittingBot(game) }],
    options: { pace: 1, hints: true },
  });
}

/** @param {string} game */
export function takeLesson(game) {
  return goToNew(call("POST", "lessons", { body: { game, ...thisPlayer(game), options: { pace: 1 } } }));
}

/** Where other devices reach these pages, or null if they cannot. */
export function sharedAddress() {
  const onlyHere = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  return onlyHere ? server.address : location.origin + location.pathname;
}

/** Random text, for a table's luck or a seat's token. */
export function randomText() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((word) => word.toString(16).padStart(8, "0")).join("");
}
