// Which bots the pages offer.

import { server } from "./api.js";

// Where each of the bots that only programs still ask for stands among the levels.
/** @type {Record<string, Record<string, string>>} */
const NEAREST_LEVEL = {
  dice: { random: "level1", easy: "level1", normal: "level7", expert: "level8" },
  cards: { random: "level1", easy: "level1", normal: "level4", expert: "level8" },
};

/** The levels, and any bots that the server's owner added. @param {{bots: string[], levels: string[]}} game */
export function botsOnOffer({ bots, levels }) {
  return levels.length ? [...levels, ...bots.filter((bot) => !Object.hasOwn(NEAREST_LEVEL.dice, bot))] : bots;
}

/** For a bot in a set-up that this device remembers. @param {string} game @param {string} bot */
export function offeredInstead(game, bot) {
  const offered = botsOnOffer(server.games[game]);
  return [bot, NEAREST_LEVEL[game]?.[bot]].find((each) => offered.includes(each)) ?? offered[0];
}
