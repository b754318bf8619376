// The deck of a new table: the bundled one, or a file that the server reads and remarks on.

import { call, refusalOf, server, upload } from "../lib/api.js";
import { button, field, fileButton, problem, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { downloadButton } from "../lib/downloads.js";
import { openSheet, redrawSheets } from "../lib/sheet.js";
import { say, t } from "../lib/text.js";

/** @import {Phrase, Schemas} from "../lib/types.js" */

/**
 * @typedef {object} OwnDeck
 * @property {string} name of its file
 * @property {Schemas["GameDeck"]} data
 * @property {Phrase[]} [remarks] a guessed encoding, and what was not used
 * @property {Phrase[]} [oddities]
 */

// As in core/decoding.py.
const ENCODINGS = [
  ...["utf-8", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "iso8859-2", "cp850", "cp852", "mac-roman"],
  ...["cp932", "gb18030", "cp949", "big5hkscs"],
];

/** The browser remembers it without its images, which would fill its storage. Its table has stored those.
 * @param {OwnDeck} deck */
function ownDeck(deck) {
  return { ...deck, toJSON: () => ({ ...deck, data: { ...deck.data, images: undefined } }) };
}

export class DeckPicker {
  /** The file that was chosen last, and its encoding if that was guessed or named.
   * @type {{file: File, encoding?: string} | null} */
  source = null;
  /** @type {Promise<void> | null} */
  reading = null;
  /** @type {import("../lib/api.js").Refused | null} */
  refusal = null;

  /** @param {string} game @param {OwnDeck | null} lastDeck @param {() => void} draw */
  constructor(game, lastDeck, draw) {
    this.game = game;
    this.lastDeck = lastDeck;
    this.deck = lastDeck;
    this.draw = draw;
  }

  /** Waits for a file that is being read. False if the player has yet to see, or to choose, what came of it. */
  async isSettled() {
    if (!this.reading) return !this.refusal;
    const { source } = this;
    await this.reading;
    return this.source === source && !this.refusal && !this.deck?.remarks?.length;
  }

  /** @param {File} file @param {string} [encoding] */
  read(file, encoding) {
    const source = { file, encoding };
    const query = new URLSearchParams({ remarks: "true", ...(encoding && { encoding }) });
    /** @param {Phrase[]} remarks @param {Partial<DeckPicker>} outcome */
    const finish = (remarks, outcome) => {
      // A slow answer must not replace a later choice.
      if (this.source !== source) return;
      source.encoding ??= remarks.find((remark) => remark.encoding)?.encoding;
      Object.assign(this, { reading: null }, outcome);
      this.draw();
    };
    this.source = source;
    this.refusal = null;
    this.reading = upload(`games/${this.game}/decks?${query}`, file, server.max_deck_bytes).then(
      ({ remarks = [], oddities, ...data }) =>
        finish(remarks, { deck: ownDeck({ name: file.name, data, remarks, oddities }) }),
      (error) => finish(refusalOf(error).reason.remarks ?? [], { refusal: error }),
    );
    this.draw();
  }

  /** @param {OwnDeck | null} deck */
  choose(deck) {
    Object.assign(this, { deck, source: null, reading: null, refusal: null });
    this.draw();
  }

  /** Over the form, so that nothing that was filled in is lost. */
  async showCards() {
    const data = this.deck?.data;
    /** @type {() => import("../lib/dom.js").Content} */
    let body = () => h("p.centred", { role: "status" }, t("loading"));
    openSheet(data?.title ?? t("gallery"), () => body());
    try {
      const about = await call("POST", `games/${this.game}/cards`, {
        body: { deck: data && { ...data, images: undefined } },
      });
      const [{ gallery }, { Look }] = await Promise.all([
        import("../games/cards/gallery.js"),
        import("../games/cards/look.js"),
      ]);
      const look = await Look.of({ ...about, images: data?.images }, redrawSheets);
      body = () => gallery(look);
    } catch (error) {
      const refusal = refusalOf(error);
      body = () => problem(refusal);
    }
    redrawSheets();
  }

  content() {
    const { deck, source, refusal, reading } = this;
    const pending = Boolean(reading || refusal);
    const earlier = pending ? (deck ?? this.lastDeck) : !deck && this.lastDeck;
    /** @type {Phrase[]} */
    const remarks = pending ? (refusal?.reason.remarks ?? []) : [...(deck?.remarks ?? []), ...(deck?.oddities ?? [])];
    const encodings = ENCODINGS.map((name) => /** @type {[string, string]} */ ([t(`deck.encoding.${name}`), name]));
    return h(
      "section.panel.stack.deck-picker",
      { "aria-busy": Boolean(reading) },
      h("h2", null, t("setup.deck")),
      h("p", { role: "status" }, this.status()),
      reading && h("progress", { "aria-label": this.status() }),
      refusal && problem({ reason: { key: "setup.deck.faults" } }, refusal),
      remarks.length > 0 &&
        h(
          "ul.notice",
          { "aria-label": t("deck.remarks") },
          remarks.map((remark) => h("li", null, say(remark))),
        ),
      source?.encoding &&
        field(
          t("deck.encoding"),
          select(encodings, source.encoding, (name) => this.read(source.file, name)),
        ),
      source?.encoding && !pending && !remarks.some((remark) => remark.encoding) && this.spelling(),
      h(
        "div.buttons",
        null,
        fileButton(t("setup.deck.upload"), ".csv,.xlsx,.zip,.tsv,.txt", (file) => this.read(file)),
        !pending && button(t("gallery.open"), () => this.showCards(), { key: "cards" }),
        earlier && button(t("deck.use", { name: earlier.name }), () => this.choose(earlier), { key: "earlier" }),
        deck || pending
          ? button(t("setup.deck.forget"), () => this.choose(null))
          : downloadButton(t("setup.deck.download"), `games/${this.game}/deck.xlsx`, "deck.xlsx"),
      ),
    );
  }

  status() {
    const { deck, source } = this;
    if (source && this.reading) return t("deck.reading", { name: source.file.name });
    if (source && this.refusal) return t("deck.refused", { name: source.file.name });
    if (!deck) return t("setup.deck.bundled");
    const specials = deck.data.specials.reduce((sum, special) => sum + special.copies, 0);
    const own = t("setup.deck.own", { name: deck.data.title ?? deck.name, cards: deck.data.cards.length, specials });
    const count = deck.data.pictures?.length;
    return [deck === this.lastDeck && t("deck.last"), own, count && t("deck.pictures", { count })]
      .filter(Boolean)
      .join(" ");
  }

  /** The names that depend on the encoding which the player named. */
  spelling() {
    const { cards = [], specials = [] } = this.deck?.data ?? {};
    const names = [...cards.flatMap((card) => [card.ingredient, card.order]), ...specials.map(({ name }) => name)];
    const texts = [...new Set(names)].filter((name) => /[^ -~]/.test(name)).slice(0, 20);
    return texts.length > 0 && h("p", null, t("deck.spelling", { texts }));
  }
}
