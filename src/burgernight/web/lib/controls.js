// Buttons and fields that many screens share.

import { avatar, thing } from "./art.js";
import { h, valueFrom } from "./dom.js";
import { host } from "./host.js";
import { percent, say, t } from "./text.js";

/** @import {Content, Props} from "./dom.js" */

/** @param {Content} label @param {() => unknown} onclick @param {Props} [props] */
export function button(label, onclick, props = {}) {
  return h("button.button", { type: "button", onclick, ...props }, label);
}

/** @param {Content} label @param {string} href @param {Props} [props] */
export function linkButton(label, href, props = {}) {
  return h("a.button", { href, ...props }, label);
}

/** @param {string} icon @param {string} label @param {() => unknown} onclick @param {Props} [props] */
export function iconButton(icon, label, onclick, props = {}) {
  const naming = { "aria-label": label, title: label };
  return h("button.icon-button", { key: icon, type: "button", onclick, ...naming, ...props }, thing(icon));
}

export function homeLink() {
  return h("a.icon-button", { href: "#/", "aria-label": t("home"), title: t("home") }, thing("home"));
}

/** @param {string} label @param {Content} control */
export function field(label, control) {
  return h("label.field", null, h("span", null, label), control);
}

/**
 * @template T
 * @param {[string, T][]} options labels and their values
 * @param {T} current @param {(value: T) => unknown} choose @param {Props} [props]
 */
export function select(options, current, choose, props = {}) {
  const onchange = (/** @type {Event} */ event) => choose(options[Number(valueFrom(event))][1]);
  const items = options.map(([label, value], index) =>
    h("option", { value: String(index), selected: value === current }, label),
  );
  return h("select", { onchange, ...props }, items);
}

/**
 * A row of radio buttons that look like one control.
 * @template T
 * @param {string} legend @param {[Content, T][]} options @param {T} current @param {(value: T) => unknown} choose
 */
export function segments(legend, options, current, choose) {
  const items = options.map(([label, value]) =>
    h(
      "label",
      null,
      h("input", { type: "radio", name: legend, checked: value === current, onchange: () => choose(value) }),
      h("span", null, label),
    ),
  );
  return h("fieldset.segments", { key: legend }, h("legend", null, legend), h("div", null, items));
}

/** @param {string[]} characters @param {string} current @param {(character: string) => unknown} choose */
export function characterPicker(characters, current, choose) {
  /** @type {[Content, string][]} */
  const options = characters.map((character) => [
    [avatar({ character }), unseen(t(`character.${character}`))],
    character,
  ]);
  return segments(t("character"), options, current, choose);
}

/** Text for screen readers alone. @param {string} text */
export function unseen(text) {
  return h("span.unseen", null, text);
}

/** Worded as it is drawn, so that it follows a change of language. @param {...{reason: import("./types.js").Phrase}} refusals */
export function problem(...refusals) {
  const lines = refusals.map(({ reason }) => say(reason)).filter((line) => !host.isSaying(line));
  return lines.length ? h("p.problem", { role: "alert" }, lines.join("\n")) : null;
}

/** @param {() => unknown} submit @param {...Content} content */
export function form(submit, ...content) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form.stack", { onsubmit, novalidate: true }, content);
}

/** @param {Content} label @param {string} accept @param {(file: File) => unknown} take */
export function fileButton(label, accept, take) {
  const onchange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    // So that the same file, once mended, can be chosen again.
    input.value = "";
    if (file) take(file);
  };
  return h("label.button", null, h("input.unseen", { type: "file", accept, onchange }), label);
}

/** @param {string} label @param {number} share */
export function progress(label, share) {
  return h("label.progress", null, `${label} ${share ? percent(share) : ""}`, h("progress", { max: 1, value: share }));
}

/** A table with a heading for each column, which scrolls sideways if large text leaves it no room.
 * @param {string} label @param {string[]} headings @param {Content} rows */
export function figures(label, headings, rows) {
  const heads = headings.map((heading) => h("th", { scope: "col" }, heading));
  const table = h("table.figures", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows));
  return h("div.scrolling", { tabindex: 0, role: "group", "aria-label": label }, table);
}
