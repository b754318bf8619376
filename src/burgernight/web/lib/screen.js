// The base of every screen: a custom element that draws itself from its own state.

import { refusalOf } from "./api.js";
import { homeLink, iconButton } from "./controls.js";
import { h, renderKeepingFocus } from "./dom.js";
import { openSettings } from "./settings.js";
import { redrawSheets } from "./sheet.js";
import { t } from "./text.js";

/** @import {Content} from "./dom.js" */

export class Screen extends HTMLElement {
  /** @type {import("./api.js").Refused | null} */
  problem = null;
  busy = false;
  leaving = new AbortController();

  connectedCallback() {
    addEventListener("languagechosen", () => this.languageChosen(), { signal: this.leaving.signal });
    this.draw();
    this.arrive();
  }

  disconnectedCallback() {
    this.leaving.abort();
  }

  /** Runs once the screen is on the page. @returns {unknown} */
  arrive() {
    return null;
  }

  languageChosen() {
    this.draw();
  }

  /** @returns {Content} */
  content() {
    return null;
  }

  heading() {
    return "";
  }

  draw() {
    if (!this.isConnected) return;
    renderKeepingFocus(this, this.content());
    redrawSheets();
    document.title = [this.heading(), "Burger Night"].filter(Boolean).join(" · ");
  }

  /** Do one thing at a time with the server, and keep its refusal in `problem`. @param {() => Promise<unknown>} work */
  async attempt(work) {
    if (this.busy) return;
    this.busy = true;
    this.problem = null;
    this.draw();
    try {
      await work();
    } catch (error) {
      this.problem = refusalOf(error);
    } finally {
      this.busy = false;
      this.draw();
      this.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
    }
  }

  /** An ordinary page: a bar with its heading, and a column of content. @param {...Content} content */
  page(...content) {
    const settings = iconButton("gear", t("settings"), openSettings);
    return [
      h("header.bar", null, homeLink(), h("h1", null, this.heading() || "Burger Night"), settings),
      h("main.page", null, content),
    ];
  }
}
