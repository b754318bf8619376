// A game's rules, on a page of their own.

import { knownGame, server } from "../lib/api.js";
import { problem } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { loadRules } from "../lib/rules.js";
import { Screen } from "../lib/screen.js";

export default class RulesScreen extends Screen {
  /** @type {HTMLElement | null} */
  rules = null;

  constructor(game = "") {
    super();
    this.game = knownGame(game);
  }

  arrive() {
    return this.attempt(async () => {
      this.rules = await loadRules(this.game);
    });
  }

  languageChosen() {
    this.arrive();
  }

  heading() {
    return server.games[this.game].title;
  }

  content() {
    return this.page(this.problem && problem(this.problem), this.rules && h("div.panel", null, this.rules));
  }
}

customElements.define("rules-screen", RulesScreen);
