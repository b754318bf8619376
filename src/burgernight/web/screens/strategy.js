// A game's strategy page, which the server's solver works out for any house rules.

import { call, knownGame, server, whenReady } from "../lib/api.js";
import { form, problem, progress } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { houseRules, ruleFields } from "../lib/house-rules.js";
import { Screen } from "../lib/screen.js";
import { t } from "../lib/text.js";
import { loadGame } from "../table/board.js";

export default class StrategyScreen extends Screen {
  /** @type {Record<string, string | number>} */
  rules = {};
  solvedFor = {};
  share = 0;
  /** @type {HTMLElement | null} */
  strategy = null;

  constructor(game = "") {
    super();
    this.game = knownGame(game);
  }

  arrive() {
    return this.attempt(async () => {
      this.share = 0;
      const query = new URLSearchParams(Object.entries(this.rules).map(([name, value]) => [name, String(value)]));
      const solved = await whenReady(
        () => call("GET", `games/${this.game}/strategy?${query}`),
        (share) => Object.assign(this, { share }).draw(),
        () => this.isConnected,
      );
      const Strategy = await (await loadGame(this.game)).loadStrategy?.();
      if (!solved || !Strategy) return;
      this.strategy = new Strategy(solved);
      this.solvedFor = solved.rules;
    });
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
      this.busy ? progress(t("coach.solving"), this.share) : this.strategy,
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
