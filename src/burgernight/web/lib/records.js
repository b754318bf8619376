// Finished games, for the replay and the review. A source is a table's id, or FILE for the record that was opened last.

import { call, Refused, upload, whenReady } from "./api.js";

/** @import {Replay, Review} from "./types.js" */

export const FILE = "file";

/** @type {{source: string, record: Blob, replay: Replay, review?: Review} | null} */
let latest = null;

/** @param {string} source @param {Blob} record */
export async function openRecord(source, record) {
  latest = { source, record, replay: await upload("replays", record) };
  return latest;
}

/** @param {string} source */
async function recordOf(source) {
  if (latest?.source === source) return latest;
  if (source === FILE) throw new Refused(404, { key: "replay.file_gone" });
  return openRecord(source, new Blob([JSON.stringify(await call("GET", `tables/${source}/record`))]));
}

/** @param {string} source */
export async function replayOf(source) {
  return (await recordOf(source)).replay;
}

/** @param {string} source @param {(share: number) => void} report @param {() => boolean} wanted */
export async function reviewOf(source, report, wanted) {
  const game = await recordOf(source);
  game.review ??= await whenReady(() => upload("reviews", game.record), report, wanted);
  return game.review;
}

/** The review, if it has been made already. @param {string} source */
export function knownReview(source) {
  return latest?.source === source ? latest.review : undefined;
}
