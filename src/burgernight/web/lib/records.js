// Finished games, for the replay and the review. A source is a table's id, or FILE for the record that was opened last.

import { call, goToNew, Refused, server, upload, whenReady } from "./api.js";
import { standingOf } from "./climb.js";

/** @import {Decision, Replay, Review} from "./types.js" */
/** @typedef {{record: Blob, text: string, replay: Replay, review?: Review}} FinishedGame */

export const FILE = "file";

/** @type {Blob | null} */
let openedFile = null;
/** Kept, since a review takes a while to make. @type {FinishedGame | null} */
let latest = null;

/** @param {Blob} record */
async function read(record) {
  const text = await record.slice(0, server.max_file_bytes + 1).text();
  if (latest?.text !== text) latest = { text, record, replay: withCharacters(await upload("replays", record)) };
  return latest;
}

/** A game from the terminal has none, and a player's colour goes by the character. @param {Replay} replay */
function withCharacters(replay) {
  const known = server.games[replay.game].characters;
  const free = known.filter((character) => replay.seats.every((seat) => seat.character !== character));
  for (const seat of replay.seats) if (!known.includes(seat.character ?? "")) seat.character = free.shift() ?? null;
  return replay;
}

/** @param {Blob} file */
export async function openFile(file) {
  await read(file);
  openedFile = file;
}

/** A table is asked each time, since a correction changes its record. @param {string} source */
export async function finishedGame(source) {
  if (source !== FILE) return read(new Blob([JSON.stringify(await call("GET", `tables/${source}/record`))]));
  // The tab's history outlives a reload.
  openedFile ??= history.state?.openedFile ?? null;
  if (!openedFile) throw new Refused(404, { key: "replay.file_gone" });
  history.replaceState({ ...history.state, openedFile }, "");
  return read(openedFile);
}

/** @param {FinishedGame} game @param {(share: number, queued: boolean) => void} report
 * @param {() => boolean} wanted */
export async function reviewOf(game, report, wanted) {
  const record = withoutImages(game);
  game.review ??= (await whenReady(() => upload("reviews", record), report, wanted)) ?? undefined;
  return game.review;
}

/** Go to a new table that plays on from this decision. @param {FinishedGame} game @param {Decision} decision */
export function tryAgain({ record, replay }, { seat, move, played_words, best, best_words, why, marks }) {
  const query = new URLSearchParams({
    move: String(move),
    lesson: JSON.stringify({ played_words, best, best_words, why, marks }),
    options: JSON.stringify({ pace: 1, hints: true }),
  });
  // The other people's seats go to the level that this player has climbed to.
  const { level, beaten } = standingOf(replay.seats[seat].name, replay.game);
  if (beaten) query.set("bot", `level${level}`);
  return goToNew(upload(`retries?${query}`, record));
}

/** A review is asked for again and again, and needs none. @param {FinishedGame} game */
function withoutImages({ record, text, replay }) {
  // Bytes that are not UTF-8 were lost from the text.
  if (!replay.deck?.images || text.includes("\ufffd")) return record;
  return new Blob([text.replace(/"images":\s*\[[^\]]*\]/, '"images": []')]);
}
