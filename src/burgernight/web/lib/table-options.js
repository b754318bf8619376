// The options of a table, for the set-up screen and for the host during play.

import { field, segments, select } from "./controls.js";
import { t } from "./text.js";

/** @import {Options} from "./types.js" */

const PACES = [1.5, 1, 0.5, 0];
const CLOCKS = [null, 30, 60, 120, 300, 3600, 86400, 259200];

/** @param {number} seconds */
export function durationText(seconds) {
  if (seconds >= 86400) return t("time.days", { count: Math.round(seconds / 86400) });
  if (seconds >= 3600) return t("time.hours", { count: Math.round(seconds / 3600) });
  if (seconds >= 120 || seconds === 60) return t("time.minutes", { count: Math.round(seconds / 60) });
  return t("time.seconds", { count: Math.ceil(seconds) });
}

/** @param {Options} options @param {boolean} online @param {(changes: Partial<Options>) => unknown} change */
export function optionFields(options, online, change) {
  /** @type {[string, number][]} */
  const paces = PACES.map((pace) => [t(`options.pace.${pace}`), pace]);
  /** @type {[string, number | null][]} */
  const clocks = [...new Set([...CLOCKS, options.turn_clock])].map((seconds) => [
    seconds ? durationText(seconds) : t("options.clock.none"),
    seconds,
  ]);
  /** @type {[string, boolean][]} */
  const allowed = [true, false].map((hints) => [t(`options.hints.${hints}`), hints]);
  const clock = select(clocks, options.turn_clock, (turn_clock) => change({ turn_clock }));
  return [
    segments(t("options.pace"), paces, options.pace, (pace) => change({ pace })),
    segments(t("options.hints"), allowed, options.hints, (hints) => change({ hints })),
    online && field(t("options.clock"), clock),
  ];
}
