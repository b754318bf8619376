// A game's strategy page, which the server's solver works out for any house rules.

import { call, knownGame, server, whenReady } from "../lib/api.js";
import { form, problem, progress } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { houseRules, ruleFields } from "../lib/house-rules.js";
import { Screen } from "../lib/screen.js";
import { t } from "../lib/text.js";
import { loadGame } from "../table/board.js";

/** @import {Schemas} from "../lib/types.js" */

export default class StrategyScreen extends Screen {
  /** @type {Record<string, string | number>} */
  rules = {};
  solvedFor = {};
  query = "";
  share = 0;
  queued = false;
  /** @type {HTMLElement | null} */
  strategy = null;

  constructor(game = "") {
    super();
    this.game = knownGame(game);
  }

  /** Other rules can be asked for at any time. The server drops a solve that is no longer asked about. */
  arrive() {
    this.query = String(new URLSearchParams(Object.entries(this.rules).map(([name, value]) => [name, String(value)])));
    Object.assign(this, { share: 0, queued: false }).draw();
    return this.attempt(async () => {
      const solved = await whenReady(
        () => this.#ask(),
        (share, queued) => Object.assign(this, { share, queued }).draw(),
        () => this.isConnected,
      );
      const Strategy = await (await loadGame(this.game)).loadStrategy?.();
      if (!solved || !Strategy) return;
      this.strategy = new Strategy(solved);
      this.solvedFor = solved.rules;
    });
  }

  /** @returns {Promise<Schemas["GameStrategy"] | Schemas["Working"]>} */
  async #ask() {
    const { query } = this;
    const answer = await call("GET", `games/${this.game}/strategy?${query}`);
    return query === this.query ? answer : this.#ask();
  }

  languageChosen() {
    this.arrive();
  }

  heading() {
    return `${t("strategy")}: ${server.games[this.game].title}`;
  }

  content() {
    const fields = ruleFields(this.game, this.rules, (changes) => Object.assign(this.rules, changes));
    return this.page(
      houseRules({ game: this.game, rules: this.solvedFor }),
      this.busy ? progress(t(this.queued ? "coach.queued" : "coach.solving"), this.share) : this.strategy,
      h(
        "details.panel",
        null,
        h("summary", null, t("strategy.other_rules")),
        form(() => this.arrive(), fields, h("button.button.primary", null, t("strategy.solve"))),
      ),
      this.problem && problem(this.problem),
    );
  }
}

customElements.define("strategy-screen", StrategyScreen);
