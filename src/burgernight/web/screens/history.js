// This device's finished games, simple statistics for each name, and a way to open a record from a file.

import { server } from "../lib/api.js";
import { thing } from "../lib/art.js";
import { figures, fileButton, iconButton, problem } from "../lib/controls.js";
import { forgetTable, knownTables } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { FILE, openFile } from "../lib/records.js";
import { Screen } from "../lib/screen.js";
import { confirm } from "../lib/sheet.js";
import { dateText, listOf, say, t } from "../lib/text.js";
import { loadGame } from "../table/board.js";
import { knownNames, tablePicture } from "./news.js";

/** @typedef {{id: string, at: number, game: string, names: string[], bots?: (string | null)[], result: import("../lib/types.js").Result, retry?: boolean}} Past */

const GAMES_LISTED = 100;

/** @returns {Past[]} */
function pastGames() {
  return knownTables().flatMap((known) => {
    const { id, at, game = "", bots, result, lesson, retry } = known;
    return result && !lesson && Object.hasOwn(server.games, game)
      ? { id, at, game, names: knownNames(known), bots, result, retry }
      : [];
  });
}

/** Most wins first. @param {Past[]} games */
function statistics(games) {
  /** @type {Map<string, {name: string, wins: number, scores: number[]}>} */
  const byName = new Map();
  for (const { names, result } of games) {
    for (const [seat, name] of names.entries()) {
      const line = byName.get(name.toLowerCase()) ?? { name, wins: 0, scores: [] };
      line.wins += Number(result.winners.includes(seat));
      line.scores.push(result.scores[seat]);
      byName.set(name.toLowerCase(), line);
    }
  }
  return [...byName.values()].sort((a, b) => b.wins - a.wins || a.scores.length - b.scores.length);
}

export default class HistoryScreen extends Screen {
  /** How each game writes a score. @type {Record<string, (score: number) => string>} */
  scoreTexts = {};

  arrive() {
    return this.loadWording();
  }

  async loadWording() {
    this.draw();
    for (const game of new Set(pastGames().map((past) => past.game))) {
      this.scoreTexts[game] = (await loadGame(game)).scoreText;
      this.draw();
    }
  }

  /** @param {string} game @param {number} score */
  scoreText(game, score) {
    return (this.scoreTexts[game] ?? String)(score);
  }

  heading() {
    return t("history");
  }

  content() {
    const games = pastGames();
    const open = (/** @type {File} */ file) =>
      this.attempt(async () => {
        await openFile(file);
        location.hash = `#/replay/${FILE}`;
      });
    return this.page(
      fileButton([thing("play"), t("history.open")], ".json,application/json", open),
      this.problem && problem(this.problem),
      Object.keys(server.games).map((game) =>
        this.league(
          game,
          games.filter((past) => past.game === game && !past.retry),
        ),
      ),
      h(
        "section.panel",
        null,
        h("h2", null, t("history.games")),
        games.length
          ? h(
              "ul.rows",
              null,
              games.slice(0, GAMES_LISTED).map((past) => this.row(past)),
            )
          : h("p", null, t("history.none")),
      ),
      host.panel("history", () => this.loadWording()),
    );
  }

  /** @param {string} game @param {Past[]} games */
  league(game, games) {
    const heads = ["name", "played", "won", "mean", "best"].map((name) => t(`history.${name}`));
    const rows = statistics(games).map(({ name, wins, scores }) => {
      const mean = Math.round(scores.reduce((sum, score) => sum + score) / scores.length);
      const numbers = [scores.length, wins, this.scoreText(game, mean), this.scoreText(game, Math.max(...scores))];
      return h(
        "tr",
        null,
        h("th", { scope: "row" }, h("bdi", null, name)),
        numbers.map((number) => h("td", null, number)),
      );
    });
    const table = figures(server.games[game].title, heads, rows);
    return rows.length > 0 && h("section.panel.stack", { key: game }, h("h2", null, server.games[game].title), table);
  }

  /** @param {Past} past */
  row({ id, at, game, names, bots, result, retry }) {
    const { winners, scores } = result;
    const forget = async () => {
      if (await confirm(t("history.forget"), t("history.forget.question"), t("history.forget"))) forgetTable(id);
      this.draw();
    };
    const verdict = say(
      { key: winners.length ? "end.winner" : "table.over", seats: winners, count: winners.length },
      names,
    );
    return h(
      "li",
      { key: id },
      h(
        "a.row.grow.row-link",
        { href: `#/t/${id}` },
        tablePicture({ game, bots }),
        h(
          "div.grow",
          null,
          h("strong", null, verdict),
          retry && h("p.soft", null, t("retry")),
          h(
            "p.soft",
            null,
            names.map((name, seat) => [
              seat > 0 && ", ",
              h("bdi", null, name),
              `: ${this.scoreText(game, scores[seat])}`,
            ]),
          ),
          h("p.soft", null, h("span.go", null, t("end.result")), " · ", server.games[game].title, " · ", dateText(at)),
        ),
      ),
      iconButton("close", t("history.forget.game", { names: listOf(names) }), forget),
    );
  }
}

customElements.define("history-screen", HistoryScreen);
