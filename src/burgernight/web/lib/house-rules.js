// Fields for choosing a game's house rules, and the list of those in force.

import { server } from "./api.js";
import { field, segments, select } from "./controls.js";
import { h, times, valueFrom } from "./dom.js";
import { listOf, namesOf, t } from "./text.js";

/** @import {Schemas} from "./types.js" */
/** @typedef {Record<string, string | number>} Chosen */
/** @typedef {Schemas["GameInfo"]["house_rules"][number]} Rule */
/** @typedef {{game: string, rules: Chosen, seats?: {name: string | null, bot?: string | null}[]}} Table */

// Up to this many choices, and counts up to it, stand side by side for a touch.
const MOST_SEGMENTS = 3;

/** @param {Rule} rule @param {Chosen} chosen */
function chosenValue(rule, chosen) {
  return String(chosen[rule.name] ?? rule.default);
}

/** Numbered rules, such as tip_1 to tip_5, share their words. @param {string} game @param {Rule} rule */
function wordsOf(game, rule) {
  const [, name, number] = rule.name.match(/^(.+?)(?:_(\d))?$/) ?? [];
  const key = `rule.${game}.${name}`;
  return { key, label: t(key, { number }) };
}

/** @param {string} game @param {Chosen} chosen */
export function changedRules(game, chosen) {
  return server.games[game].house_rules.filter((rule) => chosenValue(rule, chosen) !== String(rule.default));
}

/** The rules whose number is missing or out of range. @param {string} game @param {Chosen} chosen */
export function faultyRules(game, chosen) {
  return server.games[game].house_rules.filter((rule) => {
    const value = chosenValue(rule, chosen);
    return "min" in rule && !(/^[1-9]\d*$|^0$/.test(value) && rule.min <= Number(value) && Number(value) <= rule.max);
  });
}

/** Ready-made sets of rules. One replaces all that was chosen.
 * @param {string} game @param {Chosen} chosen @param {(rules: Chosen) => unknown} replace */
export function presetPicker(game, chosen, replace) {
  const { house_rules, presets } = server.games[game];
  if (!Object.keys(presets).length) return null;
  /** @type {Record<string, Chosen>} */
  const sets = { standard: {}, ...presets };
  const names = Object.keys(sets);
  const current = names.find((name) =>
    house_rules.every((rule) => chosenValue(rule, chosen) === chosenValue(rule, sets[name])),
  );
  /** @type {[string, string][]} */
  const options = names.map((name) => [t(`preset.${name}`), name]);
  const about = current && current !== "standard" ? `preset.${game}.${current}` : `preset.${current ?? "own"}.about`;
  return h(
    "section.panel.stack.presets",
    null,
    segments(t("preset"), options, current ?? "", (name) => replace({ ...sets[name] })),
    h("p.soft", { role: "status" }, t(about, sets[current ?? "standard"])),
  );
}

/**
 * @param {string} game @param {Chosen} chosen @param {(changes: Chosen) => unknown} change
 * @param {boolean} [marking] whether to mark the faulty ones
 */
export function ruleFields(game, chosen, change, marking = false) {
  const faulty = marking ? faultyRules(game, chosen) : [];
  return server.games[game].house_rules.map((rule) => {
    const { key, label } = wordsOf(game, rule);
    const value = chosenValue(rule, chosen);
    const choose = (/** @type {string} */ picked) => change({ [rule.name]: picked });
    if ("choices" in rule) {
      /** @type {[string, string][]} */
      const options = rule.choices.map((choice) => [t(`${key}.${choice}`), choice]);
      if (options.length <= MOST_SEGMENTS) return segments(label, options, value, choose);
      return field(label, select(options, value, choose));
    }
    const { min, max } = rule;
    if (max <= MOST_SEGMENTS) {
      const counts = times(
        max - min + 1,
        (step) => /** @type {[string, string]} */ ([`${min + step}`, `${min + step}`]),
      );
      return segments(label, counts, value, choose);
    }
    const oninput = (/** @type {Event} */ event) => choose(valueFrom(event));
    const isFaulty = faulty.includes(rule);
    const marks = isFaulty && { "aria-invalid": true, "aria-describedby": key };
    const input = h("input", { type: "number", inputmode: "numeric", min, max, value, oninput, ...marks });
    return [
      field(`${label} (${min}–${max})`, input),
      isFaulty && h("p.problem", { key, id: key, role: "alert" }, t("rule.field", { label, min, max })),
    ];
  });
}

/** By seat, and empty if nobody has one. @param {Chosen} rules */
export function headStarts(rules) {
  return rules.head_start ? String(rules.head_start).split(",").map(Number) : [];
}

/** The most that a player can begin with. @param {string} game @param {Chosen} chosen */
export function mostHeadStart(game, chosen) {
  const { head_start, house_rules } = server.games[game];
  const limiting = house_rules.find((rule) => rule.name === head_start?.half_of);
  if (!limiting || faultyRules(game, chosen).includes(limiting)) return head_start?.max ?? 0;
  return Math.floor(Number(chosenValue(limiting, chosen)) / 2);
}

/** @param {string} game @param {number} count */
function amountText(game, count) {
  return count ? t(`head_start.${game}`, { count }) : t("head_start.none");
}

/**
 * @param {string} game @param {Chosen} chosen @param {{name: string, amount: number}[]} players
 * @param {(seat: number, amount: number) => unknown} change
 */
export function headStartFields(game, chosen, players, change) {
  if (!server.games[game].head_start) return null;
  const most = mostHeadStart(game, chosen);
  const fields = players.map(({ name, amount }, seat) => {
    /** @type {[string, number][]} */
    const options = [...new Set([...times(most + 1, (each) => each), amount])].map((each) => [
      amountText(game, each),
      each,
    ]);
    const marks = amount > most ? { "aria-invalid": true, "aria-describedby": "head-start-fault" } : {};
    const control = select(options, amount, (picked) => change(seat, picked), marks);
    return h("label.field.beside", null, h("bdi", null, name), control);
  });
  return h(
    "fieldset.head-start",
    { key: "head-start" },
    h("legend", null, t("head_start")),
    h("p.soft", null, t("head_start.about")),
    fields,
    players.some(({ amount }) => amount > most) &&
      h("p.problem", { id: "head-start-fault", role: "alert" }, t("head_start.too_much", { most })),
  );
}

/** @param {Table} table */
function playersOf({ rules, seats = [] }) {
  const amounts = headStarts(rules);
  return namesOf({ seats }).map((name, seat) => ({
    name: name ?? t("head_start.open_seat", { number: seat + 1 }),
    amount: amounts[seat] ?? 0,
  }));
}

/** For the host, who can see by now who sits where. @param {Table} table @param {(amounts: number[]) => unknown} change */
export function lobbyHeadStart(table, change) {
  const players = playersOf(table);
  const fields = headStartFields(table.game, table.rules, players, (changed, picked) =>
    change(players.map(({ amount }, seat) => (seat === changed ? picked : amount))),
  );
  return fields && h("details.panel", { key: "head-start" }, h("summary", null, t("head_start.give")), fields);
}

/** The house rules that differ from the default. @param {Table} table */
export function houseRules(table) {
  const { game, rules } = table;
  const line = (/** @type {string} */ label, /** @type {string | number} */ value) =>
    h("li", null, `${label}: `, h("strong", null, value));
  const lines = changedRules(game, rules).map((rule) => {
    const { key, label } = wordsOf(game, rule);
    return line(label, "choices" in rule ? t(`${key}.${rules[rule.name]}`) : rules[rule.name]);
  });
  const ahead = playersOf(table)
    .filter(({ amount }) => amount)
    .map(({ name, amount }) => t("head_start.of", { name, amount: amountText(game, amount) }));
  if (ahead.length) lines.push(line(t("head_start"), listOf(ahead)));
  return lines.length > 0 && h("section.notice", null, h("h2", null, t("rules.here")), h("ul", null, lines));
}
