// The players of the load benchmark: a WebSocket a seat, two seats a table. load.py starts this and reads its lines.
// Usage: node load_clients.js SERVER GAME PORT TABLES PACED_SECONDS FLAT_OUT_SECONDS

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const [serverName, game, ...numbers] = process.argv.slice(2);
const [port, tableCount, pacedSeconds, flatOutSeconds] = numbers.map(Number);
const ADDRESS = `127.0.0.1:${port}`;
const WARM_UP_SECONDS = 3;
const OPENED_AT_ONCE = 20;

async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const answer = await fetch(`http://${ADDRESS}${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
  return answer.json();
}

async function connect(path) {
  const socket = new WebSocket(`ws://${ADDRESS}${path}`, { perMessageDeflate: false });
  socket.on("close", () => report({ failed: "a connection was closed" }));
  await once(socket, "open");
  return socket;
}

// Each server's way to seat two players. `heard` gets a seat's step and legal actions at each update,
// and the result is each seat's function to act.
const SEAT_PLAYERS = {
  async burgernight(heard) {
    const rules = game === "dice" ? { target: 100 } : {};
    const { id, tokens } = await post("/api/tables", { game, rules, seats: [{ name: "Ann" }, { name: "Bo" }] });
    return tokens.map(async (token, seat) => {
      const socket = await connect(`/api/tables/${id}/live`);
      socket.on("message", (data) => {
        const message = JSON.parse(data);
        if (message.type === "table") heard(seat, message.step, message.actions);
        else if (message.type === "refused") report({ failed: message.detail });
      });
      socket.send(JSON.stringify({ type: "hello", tokens: [token] }));
      return (step, action) => socket.send(JSON.stringify({ type: "action", id: step, step, action }));
    });
  },

  // Socket.IO's frames are written by hand, so that both servers' clients cost the same.
  async "boardgame.io"(heard) {
    const { matchID } = await post("/games/dice/create", { numPlayers: 2 });
    const players = [];
    for (const playerID of ["0", "1"]) {
      const joined = await post(`/games/dice/${matchID}/join`, { playerID, playerName: `Player ${playerID}` });
      players.push({ playerID, credentials: joined.playerCredentials });
    }
    return players.map(async ({ playerID, credentials }, seat) => {
      const socket = await connect("/socket.io/?EIO=4&transport=websocket");
      const emit = (...message) => socket.send(`42/dice,${JSON.stringify(message)}`);
      socket.on("message", (data) => {
        const text = String(data);
        if (text === "2") socket.send("3");
        else if (text.startsWith("40/dice,")) emit("sync", matchID, playerID, credentials, 2);
        else if (text.startsWith("42/dice,")) {
          const [kind, , content] = JSON.parse(text.slice("42/dice,".length));
          if (kind !== "sync" && kind !== "update") return;
          const { G, ctx, _stateID } = kind === "sync" ? content.state : content;
          heard(seat, _stateID, ctx.currentPlayer !== playerID ? [] : G.firstRoll ? ["roll"] : ["roll", "stop"]);
        }
      });
      socket.send("40/dice,");
      return (step, type) => {
        emit(
          "update",
          { type: "MAKE_MOVE", payload: { type, args: [], playerID, credentials } },
          step,
          matchID,
          playerID,
        );
      };
    });
  },
};

let latencies = [];
let answered = 0;
let flatOut = false;

class Table {
  seats = [null, null];
  pending = null;

  async open() {
    const seated = new Promise((resolve) => {
      this.whenSeated = resolve;
    });
    this.acts = await Promise.all(await SEAT_PLAYERS[serverName](this.heard.bind(this)));
    await seated;
  }

  heard(seat, step, actions) {
    this.seats[seat] = { step, actions };
    if (this.seats.every(Boolean)) this.whenSeated();
    const pending = this.pending;
    if (!pending || step <= pending.step) return;
    if (seat !== pending.seat) latencies.push(performance.now() - pending.sentAt);
    if (this.seats[0].step === this.seats[1].step) {
      this.pending = null;
      answered += 1;
      if (flatOut) this.move();
    }
  }

  // A table that still waits for its last move misses this one, which shows in the moves a second.
  move() {
    const seat = this.seats.findIndex(({ actions }) => actions.length > 0);
    if (this.pending || seat < 0) return;
    const { step, actions } = this.seats[seat];
    this.pending = { seat, step, sentAt: performance.now() };
    this.acts[seat](step, actions[Math.floor(Math.random() * actions.length)]);
  }
}

function report(line) {
  console.log(JSON.stringify(line));
  if (line.failed) process.exit(1);
}

async function measure(seconds) {
  latencies = [];
  const began = performance.now();
  await sleep(seconds * 1000);
  const sorted = Float64Array.from(latencies).sort();
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))];
  return { rate: (1000 * sorted.length) / (performance.now() - began), p50: at(0.5), p99: at(0.99), worst: at(1) };
}

const tables = Array.from({ length: tableCount }, () => new Table());
const unopened = tables.values();
await Promise.all(
  Array.from({ length: OPENED_AT_ONCE }, async () => {
    for (const table of unopened) await table.open();
  }),
);

// Each table keeps a moment of the second of its own.
const timers = [];
for (const table of tables) setTimeout(() => timers.push(setInterval(() => table.move(), 1000)), Math.random() * 1000);
await sleep(WARM_UP_SECONDS * 1000);
report({ warm: true });
report(await measure(pacedSeconds));
if (flatOutSeconds) {
  flatOut = true;
  await sleep(1500);
  report(await measure(flatOutSeconds));
}
flatOut = false;
timers.forEach(clearInterval);
while (tables.some((table) => table.pending)) await sleep(50);
report({ answered });
process.exit(0);
