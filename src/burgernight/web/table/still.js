// A position that no live table stands behind, for the real board: a frame of a replay, or a puzzle.

import { loadGame } from "./board.js";

/** @import {Replay, Snapshot} from "../lib/types.js" */
/** @import {Board} from "./board.js" */

/** As a spectator sees it who looks over the shoulder of the player to act, unless `position` says more.
 * @param {Pick<Snapshot, "game" | "rules" | "view" | "actor"> & Record<string, unknown>} position with `seats` too */
export function stillTable(position) {
  const watching = { mine: [], actions: [], refusals: {}, events: [], step: 0, over: false, result: null };
  return /** @type {Snapshot} */ (/** @type {unknown} */ ({ ...watching, seat: position.actor, ...position }));
}

/** The number of the frame that shows the table after this many moves. @param {Replay} replay @param {number} move */
export function frameAt({ frames }, move) {
  return Math.max(
    0,
    frames.findLastIndex((frame) => frame.move <= move),
  );
}

/** @param {Replay} replay @param {number} frame */
export function frameTable({ game, rules, seats: players, result, frames }, frame) {
  const { actor, view, events, resigned } = frames[frame];
  const seats = players.map((player, seat) => ({ ...player, resigned: resigned.includes(seat) }));
  const over = result !== null && frame === frames.length - 1;
  return stillTable({ game, rules, seats, view, events, actor, step: frame, over, result });
}

/** What makes a board for a frame, with the record's own pictures.
 * @param {Replay} replay @param {() => void} redraw is called as pictures arrive
 * @returns {Promise<(frame: number) => Board<any>>} */
export async function boardsFor(replay, redraw) {
  const look = replay.deck && (await (await import("../games/cards/look.js")).Look.of(replay.deck, redraw));
  const game = await loadGame(replay.game);
  return (frame) => {
    // The words around a board are drawn before it is.
    look?.use();
    return Object.assign(new game.Board(frameTable(replay, frame), async () => null), look && { look });
  };
}
