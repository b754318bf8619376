// Words in the reader's language. A template has blanks such as {seat}, or {ingredient|acc} for a grammatical form.
// {faults|lines} puts each item of a list on a line of its own.

import { preferences } from "./device.js";

/** @import {Phrase} from "./types.js" */

const SEAT_FIELDS = new Set(["seat", "other"]);
const DECK_FIELDS = new Set(["ingredient", "order", "special"]);
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** @type {Map<string, string | Record<string, string>>} */
let catalogue = new Map();
let needsAll = false;
let ownNames = false;
export let language = "en";
let plurals = new Intl.PluralRules(language);
let lists = new Intl.ListFormat("en-GB");
let numbers = new Intl.NumberFormat(language);

const LAST_RESORT = "burgernight:last-resort";

/** @param {Record<string, string>} available */
export async function loadLanguage(available) {
  const wanted = [preferences.language ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);
  const chosen = wanted.find((code) => Object.hasOwn(available, code)) ?? "en";
  const phrases = new Map(Object.entries(await (await fetch(`text/${chosen}.json`)).json()));
  if (needsAll) await addLater(phrases);
  catalogue = phrases;
  language = chosen;
  plurals = new Intl.PluralRules(language);
  lists = new Intl.ListFormat(language === "en" ? "en-GB" : language);
  numbers = new Intl.NumberFormat(language);
  document.documentElement.lang = language;
  try {
    localStorage.setItem(LAST_RESORT, t("net.last_resort"));
  } catch {
    // Then the last resort stays English.
  }
}

/** In the app, phrases that the home page never says are in a second file. */
export function loadAllPhrases() {
  needsAll = true;
  return addLater(catalogue);
}

/** @param {typeof catalogue} phrases */
async function addLater(phrases) {
  const file = phrases.get("file.later");
  if (typeof file !== "string") return;
  for (const [key, text] of Object.entries(await (await fetch(file)).json())) phrases.set(key, text);
  phrases.delete("file.later");
}

/** What to say when the text files are out of reach too: the sentence kept from the last visit, or else English. */
export function lastResort() {
  const english = "Burger Night cannot reach its server. Trying again…";
  try {
    return localStorage.getItem(LAST_RESORT) ?? english;
  } catch {
    return english;
  }
}

/** @param {string} key @param {Record<string, any>} [values] */
export function t(key, values = {}) {
  return say({ ...values, key });
}

/** @param {Phrase} phrase @param {(string | null)[]} [names] the players' names, by seat @returns {string} */
export function say(phrase, names = []) {
  const entry = catalogue.get(phrase.key) ?? phrase.key;
  const template = typeof entry === "string" ? entry : (entry[plurals.select(phrase.count ?? 0)] ?? entry.other);
  return template.replace(/\{(\w+)(?:\|(\w+))?\}/g, (blank, field, form) =>
    field !== "key" && Object.hasOwn(phrase, field) ? spell(field, phrase[field], form, names) : blank,
  );
}

/** @param {string} field @param {any} value @param {string | undefined} form @param {(string | null)[]} names
 * @returns {string} */
function spell(field, value, form, names) {
  if (Array.isArray(value)) {
    const items = value.map((item) => spell(field.replace(/s$/, ""), item, form, names));
    return form === "lines" ? items.join("\n") : lists.format(items);
  }
  if (value?.key) return say(value, names);
  if (typeof value === "number" && !SEAT_FIELDS.has(field)) return numbers.format(value);
  const text = typeof value === "number" ? (names[value] ?? "") : term(field, value, form);
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** Whether the deck on show has names of its own. @param {boolean} [own] */
export function useOwnNames(own = false) {
  ownNames = own;
}

/** The translation of a name from the bundled deck. Names from other decks stay as they were typed, or are declined.
 * @param {string} field @param {string} value @param {string} [form] */
export function term(field, value, form) {
  if (ownNames && DECK_FIELDS.has(field) && catalogue.has(`${field}:${value}`)) return value;
  return String(catalogue.get(`${field}:${value}|${form}`) ?? catalogue.get(`${field}:${value}`) ?? value);
}

/** The names that `say` takes. A bot's is translated, unless someone at the table is called that.
 * @param {{seats: {name: string | null, bot?: string | null}[]}} table */
export function namesOf({ seats }) {
  return seats.map(({ name, bot }) => {
    const shown = name && levelOf(bot) ? name.replace(/^.+?(?=( [IV]+)?$)/, (own) => term("bot_name", own)) : name;
    return seats.some((other) => other.name?.toLowerCase() === shown?.toLowerCase()) ? name : shown;
  });
}

/** 1 to 8, or 0 for a person or any other bot. @param {string | null | undefined} bot */
export function levelOf(bot) {
  return Number(bot?.match(/^level([1-8])$/)?.[1] ?? 0);
}

/** @param {number} number */
export function levelName(number) {
  return term("bot_name", term("level", `level${number}`));
}

/** @param {string[]} items */
export function listOf(items) {
  return lists.format(items);
}

/** @param {number} time in milliseconds */
export function dateText(time) {
  return new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

/** Rounding never turns a chance into a certainty. @param {number} chance */
export function percent(chance, digits = 0) {
  const least = 0.01 / 10 ** digits;
  const format = (/** @type {number} */ value) =>
    value.toLocaleString(language, { style: "percent", minimumFractionDigits: digits, maximumFractionDigits: digits });
  if (chance > 1e-9 && chance < least / 2) return `<${format(least)}`;
  return chance < 1 - 1e-9 && chance > 1 - least / 2 ? `>${format(1 - least)}` : format(chance);
}

/** What to add to a bot's name, to say how it plays. @param {string} level */
export function botNote(level) {
  return levelOf(level) ? t("level", { number: levelOf(level) }) : botText(level);
}

/** A server's owner can add bots of any name. @param {string} level */
export function botText(level) {
  const number = levelOf(level);
  if (number) return t("level.named", { name: levelName(number), number });
  return catalogue.has(`bot.${level}`) ? t(`bot.${level}`) : level;
}
