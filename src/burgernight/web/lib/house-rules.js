// Fields for choosing a game's house rules.

import { server } from "./api.js";
import { field, segments } from "./controls.js";
import { h, valueFrom } from "./dom.js";
import { t } from "./text.js";

/** @typedef {Record<string, string | number>} Chosen */

/** @param {string} game @param {Chosen} chosen */
export function changedRules(game, chosen) {
  return server.games[game].house_rules.filter(
    (rule) => String(chosen[rule.name] ?? rule.default) !== String(rule.default),
  );
}

/** The rules whose number is missing or out of range. @param {string} game @param {Chosen} chosen */
export function faultyRules(game, chosen) {
  return server.games[game].house_rules.filter((rule) => {
    const value = String(chosen[rule.name] ?? rule.default);
    return "min" in rule && !(/^[1-9]\d*$|^0$/.test(value) && rule.min <= Number(value) && Number(value) <= rule.max);
  });
}

/**
 * @param {string} game @param {Chosen} chosen @param {(changes: Chosen) => unknown} change
 * @param {boolean} [marking] whether to mark the faulty ones
 */
export function ruleFields(game, chosen, change, marking = false) {
  const faulty = marking ? faultyRules(game, chosen) : [];
  return server.games[game].house_rules.map((rule) => {
    const key = `rule.${game}.${rule.name}`;
    const value = String(chosen[rule.name] ?? rule.default);
    const choose = (/** @type {string} */ picked) => change({ [rule.name]: picked });
    if ("choices" in rule) {
      /** @type {[string, string][]} */
      const options = rule.choices.map((choice) => [t(`${key}.${choice}`), choice]);
      return segments(t(key), options, value, choose);
    }
    const oninput = (/** @type {Event} */ event) => choose(valueFrom(event));
    const { min, max } = rule;
    const isFaulty = faulty.includes(rule);
    const marks = isFaulty && { "aria-invalid": true, "aria-describedby": key };
    return [
      field(`${t(key)} (${min}–${max})`, h("input", { type: "number", min, max, value, oninput, ...marks })),
      isFaulty && h("p.problem", { key, id: key, role: "alert" }, t("rule.field", { label: t(key), min, max })),
    ];
  });
}

/** The house rules that differ from the default. @param {{game: string, rules: Chosen}} table */
export function houseRules({ game, rules }) {
  const lines = changedRules(game, rules).map((rule) => {
    const key = `rule.${game}.${rule.name}`;
    const value = rules[rule.name];
    return h("li", null, `${t(key)}: `, h("strong", null, "choices" in rule ? t(`${key}.${value}`) : value));
  });
  return lines.length > 0 && h("section.notice", null, h("h2", null, t("rules.here")), h("ul", null, lines));
}
