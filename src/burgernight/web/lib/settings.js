// This device's settings: language, theme, sound and the speed of animation.

import { server } from "./api.js";
import { segments } from "./controls.js";
import { prefer, preferences } from "./device.js";
import { h } from "./dom.js";
import { openSheet, redrawSheets, toast } from "./sheet.js";
import { language, loadLanguage, t } from "./text.js";

/** @param {string} code */
async function chooseLanguage(code) {
  prefer({ language: code });
  try {
    await loadLanguage(server.languages);
  } catch {
    prefer({ language });
    redrawSheets();
    return toast(t("net.unreachable"));
  }
  dispatchEvent(new Event("languagechosen"));
}

/** @template T @param {"theme" | "sound" | "speed"} name @param {T[]} values */
function setting(name, values) {
  /** @type {[string, T][]} */
  const options = values.map((value) => [t(`settings.${name}.${value}`), value]);
  return segments(t(`settings.${name}`), options, /** @type {T} */ (preferences[name]), (value) => {
    prefer({ [name]: value });
    redrawSheets();
  });
}

export function settingsFields() {
  /** @type {[import("./dom.js").Content, string][]} */
  const languages = Object.entries(server.languages).map(([code, name]) => [h("span", { lang: code }, name), code]);
  return [
    languages.length > 1 && segments(t("settings.language"), languages, language, chooseLanguage),
    t("language.note") && h("p.soft", null, t("language.note")),
    setting("sound", [true, false]),
    setting("speed", [1, 2, 4]),
    setting("theme", ["auto", "light", "dark"]),
  ];
}

export function openSettings() {
  return openSheet(() => t("settings"), settingsFields);
}
