// All the cards of a deck. Routes: cards for the bundled deck, and cards/TABLE for a table's.

import { gallery } from "../games/cards/gallery.js";
import { Look } from "../games/cards/look.js";
import { call } from "../lib/api.js";
import { button, linkButton, problem } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { Screen } from "../lib/screen.js";
import { t } from "../lib/text.js";

export default class CardsScreen extends Screen {
  /** @type {Look | null} */
  look = null;

  constructor(tableId = "") {
    super();
    this.tableId = tableId.replace(/\W/g, "");
  }

  arrive() {
    return this.attempt(async () => {
      this.look = this.tableId
        ? await Look.ofTable(this.tableId, () => this.draw())
        : await Look.of(await call("POST", "games/cards/cards", { body: {} }));
    });
  }

  heading() {
    return this.look?.about?.title ?? t("gallery");
  }

  content() {
    return this.page(
      this.problem && problem(this.problem),
      h(
        "div.buttons",
        null,
        this.problem && button(t("gallery.again"), () => this.arrive()),
        this.tableId && linkButton(t("gallery.back"), `#/t/${this.tableId}`),
      ),
      this.busy && h("p.centred", { role: "status" }, t("loading")),
      this.look && (gallery(this.look) ?? h("p.centred", null, t("gallery.none"))),
    );
  }
}

customElements.define("cards-screen", CardsScreen);
