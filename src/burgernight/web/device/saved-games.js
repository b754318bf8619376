// All of this device's games as one file, since browsers do clear storage. device/saved_games.py reads it.

import { Refused, refusalOf } from "../lib/api.js";
import { thing } from "../lib/art.js";
import { addResults, climb, noteResult } from "../lib/climb.js";
import { button, fileButton, problem } from "../lib/controls.js";
import { knownTable, knownTables, rememberSnapshot, rememberTable } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { saveFile } from "../lib/downloads.js";
import { addPuzzlesDone, isPuzzlesDone, puzzlesDone } from "../lib/puzzle-days.js";
import { say, t } from "../lib/text.js";
import * as database from "./database.js";
import { engine } from "./engine.js";
import { showTrouble } from "./status.js";

/** @import {Phrase, Snapshot} from "../lib/types.js" */
/** @typedef {{id: string, outcome: string, tokens: string[], at: number, commitment: string | null, snapshot: Snapshot}} Loaded */

const MOST_BYTES = 100_000_000;

/** @type {{said: Phrase[], refusal?: Refused, busy?: boolean}} */
let standing = { said: [] };

/** It needs no engine, so it works even where that does not. */
async function save() {
  const tables = [];
  /** @type {Record<string, string>} */
  const images = {};
  for (const { id, tokens, at, commitment } of knownTables()) {
    const entries = (await database.read(id)).map((text) => JSON.parse(text));
    if (entries.length) tables.push({ id, tokens, at, commitment, entries });
    for (const { image } of entries[0]?.deck?.pictures ?? [])
      if (image) images[image] ??= await database.get("pictures", image);
  }
  const ofThePages = { climb: climb(), puzzles: puzzlesDone() };
  const text = JSON.stringify({ format: "burgernight-saved-games", version: 1, tables, images, ...ofThePages });
  saveFile(new Blob([text], { type: "application/json" }), `burgernight-${new Date().toLocaleDateString("sv")}.json`);
  return [{ key: "saved.saved", count: tables.length }];
}

/** @param {File} file @returns {Promise<Phrase[]>} */
async function load(file) {
  if (file.size > MOST_BYTES) throw new Refused(413, { key: "file.too_big", limit: MOST_BYTES });
  const response = await engine.ask("saved-games", { method: "POST", tokens: [], body: file, seconds: Infinity });
  /** @type {{tables: Loaded[], damaged: number[], climb?: {results?: unknown}, puzzles?: unknown, reason: Phrase}} */
  const { tables, damaged, climb: saved, puzzles, reason } = await response.json();
  if (!response.ok) throw new Refused(response.status, reason);
  navigator.storage?.persist?.();
  // First, since the file's rulings knew of hints, and a game's moves do not.
  const spoiled = saved ? addResults(Array.isArray(saved.results) ? saved.results : [saved]) : 0;
  for (const { id, outcome, tokens, at, commitment, snapshot } of tables) {
    const here = knownTable(id);
    if (here && outcome === "known") continue;
    rememberTable(id, { tokens, commitment });
    rememberSnapshot({ ...snapshot, id }, { at: Math.max(at, here?.at ?? 0) });
    noteResult(snapshot, at);
  }
  const said = ["added", "further", "both", "known"].map((outcome) => ({
    key: `saved.${outcome}`,
    count: tables.filter((table) => table.outcome === outcome).length,
  }));
  const all = [...said, { key: "saved.damaged", count: damaged.length, places: damaged }].filter(({ count }) => count);
  if (spoiled) all.push({ key: "saved.climb_damaged", count: spoiled });
  if (puzzles && !isPuzzlesDone(puzzles)) all.push({ key: "saved.puzzles_damaged", count: 1 });
  if (isPuzzlesDone(puzzles) && Object.keys({ ...puzzles.days, ...puzzles.more }).length) {
    addPuzzlesDone(puzzles);
    all.push({ key: "saved.puzzles", count: 1 });
  }
  return all.length ? all : [{ key: "saved.empty" }];
}

/** @param {() => void} redraw */
export function savedGamesPanel(redraw) {
  /** @param {() => Promise<Phrase[]>} work */
  const attempt = async (work) => {
    if (standing.busy) return;
    standing = { said: [], busy: true };
    redraw();
    try {
      standing = { said: await work() };
    } catch (error) {
      const refusal = error instanceof DOMException ? new Refused(503, { key: showTrouble(error) }) : refusalOf(error);
      standing = { said: [], refusal };
    }
    redraw();
  };
  return h(
    "section.panel.stack",
    { key: "saved", "aria-busy": Boolean(standing.busy) },
    h("h2", null, t("saved.title")),
    h("p", null, t("saved.why")),
    h(
      "div.buttons",
      null,
      button([thing("download"), t("saved.save")], () => attempt(save)),
      fileButton([thing("up"), t("saved.load")], ".json,application/json", (file) => attempt(() => load(file))),
    ),
    standing.busy && h("progress", { "aria-label": t("loading") }),
    standing.refusal && problem(standing.refusal),
    standing.said.length > 0 && h("p.notice", { role: "status" }, standing.said.map((said) => say(said)).join(" ")),
  );
}

// What came of the last file is old news on the next visit.
addEventListener("hashchange", () => {
  standing = { said: [], busy: standing.busy };
});
