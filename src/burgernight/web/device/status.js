// A strip above every screen of the app: how far the engine has loaded, or what has gone wrong with it or the storage.

import { progress } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/text.js";

/** @type {Record<string, string>} */
const WHY = {
  QuotaExceededError: "refused.storage_full",
  DownloadError: "refused.not_downloaded",
  CompileError: "app.too_old",
  LinkError: "app.too_old",
  SyntaxError: "app.too_old",
};
const OTHERWISE = { storage: "refused.storage_blocked", engine: "refused.app_failed" };

const strip = Object.assign(document.createElement("aside"), { className: "app-status" });
const troubles = { storage: "", engine: "" };
/** @type {number | null} */
let share = null;

function draw() {
  const key = troubles.engine || troubles.storage;
  strip.ariaLabel = t("app.status");
  strip.classList.toggle("starting", share !== null && !key);
  render(
    strip,
    key
      ? h("p.problem", { role: "alert" }, t(key))
      : share !== null && h("div.toast", null, progress(t("app.starting"), share)),
  );
}

/** An open sheet covers the strip. @param {unknown} words */
export function isSaying(words) {
  return strip.querySelector(".problem")?.textContent === words && !document.querySelector("dialog[open]");
}

/** Not before the words have loaded. */
export function showStatus() {
  document.body.append(strip);
  // Trouble lasts, so the screen makes room for it.
  new ResizeObserver(() => {
    const room = strip.querySelector(".problem") ? strip.offsetHeight : 0;
    document.body.style.setProperty("--strip", `${room}px`);
  }).observe(strip);
  addEventListener("languagechosen", draw);
  draw();
}

/** @param {number | null} progress null if nobody waits for the engine */
export function showProgress(progress) {
  if (progress === share) return;
  share = progress;
  draw();
}

/** @param {{name: string, message?: string} | null | undefined} error null once it is over
 * @param {"storage" | "engine"} [part] @returns {string} the key of its phrase */
export function showTrouble(error, part = "storage") {
  const key = error ? (WHY[error.name] ?? OTHERWISE[part]) : "";
  if (key === OTHERWISE.engine) console.error(error?.message);
  if (key !== troubles[part]) {
    troubles[part] = key;
    draw();
  }
  return key;
}
