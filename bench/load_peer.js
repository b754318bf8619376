// boardgame.io on loopback, with a small push-your-luck dice game and its default store, which is memory.
// Usage: node load_peer.js PORT

import { Server } from "boardgame.io/dist/cjs/server.js";

function endTurn({ G, ctx, events }, points) {
  G.totals[Number(ctx.currentPlayer)] += points;
  G.sheet.push([ctx.currentPlayer, points]);
  Object.assign(G, { points: 0, waste: 0, firstRoll: true });
  events.endTurn();
}

const dice = {
  name: "dice",
  disableUndo: true,
  setup: () => ({ totals: [0, 0], sheet: [], faces: [], points: 0, waste: 0, firstRoll: true }),
  moves: {
    roll: (context) => {
      const { G, random } = context;
      G.faces = random.D6(3);
      G.firstRoll = false;
      G.points += G.faces.filter((face) => face > 2).length;
      G.waste += G.faces.filter((face) => face <= 2).length;
      if (G.waste >= 4) endTurn(context, 0);
    },
    stop: (context) => endTurn(context, context.G.points),
  },
};

await Server({ games: [dice], origins: [] }).run({ port: { host: "127.0.0.1", port: Number(process.argv[2]) } });
