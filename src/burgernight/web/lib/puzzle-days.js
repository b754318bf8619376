// The puzzles that this device has done. The streak is worked out from their dates, so no clock can spoil what is kept.

import { read, write } from "./device.js";

/** By game: the dates of the daily puzzles, and the number of the last further one.
 * @typedef {{version: 1, days: Record<string, string[]>, more: Record<string, number>}} PuzzlesDone */

const KEY = "burgernight:puzzles";

/** @param {any} value @returns {value is PuzzlesDone} */
export function isPuzzlesDone(value) {
  if (value?.version !== 1 || !value.days || !value.more) return false;
  const areDates = (/** @type {unknown} */ days) =>
    Array.isArray(days) && days.every((day) => /^\d{4}-\d\d-\d\d$/.test(day));
  const isCount = (/** @type {any} */ count) => Number.isInteger(count) && count >= 0 && count < 1e7;
  return Object.values(value.days).every(areDates) && Object.values(value.more).every(isCount);
}

/** @returns {PuzzlesDone} */
export function puzzlesDone() {
  const stored = read(KEY);
  return isPuzzlesDone(stored) ? stored : { version: 1, days: {}, more: {} };
}

/** Adds to what is here, and takes nothing away. @param {Partial<PuzzlesDone>} news */
export function addPuzzlesDone({ days = {}, more = {} }) {
  const done = puzzlesDone();
  for (const game of Object.keys(days))
    done.days[game] = [...new Set([done.days[game] ?? [], days[game]].flat())].sort();
  for (const game of Object.keys(more)) done.more[game] = Math.max(done.more[game] ?? 0, more[game]);
  write(KEY, done);
}

/** The date on this device's calendar, such as 2027-01-31. */
export function calendarDay(daysAgo = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo)).toISOString().slice(0, 10);
}

/** @param {string} game */
export function isDoneToday(game) {
  return puzzlesDone().days[game]?.includes(calendarDay()) ?? false;
}

/** Days in a row with either game's puzzle. Today may be still to do, and after a journey west tomorrow may be done. */
export function streak() {
  const days = new Set(Object.values(puzzlesDone().days).flat());
  const isDone = (/** @type {number} */ daysAgo) => days.has(calendarDay(daysAgo));
  const last = isDone(0) ? (isDone(-1) ? -1 : 0) : 1;
  let count = 0;
  while (isDone(last + count)) count++;
  return count;
}
