// Things that appear over a screen: sheets, which wait for an answer, and toasts, which do not.

import { button, iconButton } from "./controls.js";
import { h, render, renderKeepingFocus } from "./dom.js";
import { host } from "./host.js";
import { t } from "./text.js";

/** @import {Content} from "./dom.js" */

/** @type {Map<HTMLDialogElement, () => void>} */
const sheets = new Map();

/**
 * @param {string | (() => string)} title
 * @param {(close: () => void) => Content} body called again at each `redrawSheets`
 * @returns {Promise<void>} settles when the sheet has closed
 */
export function openSheet(title, body) {
  const dialog = document.createElement("dialog");
  const close = () => dialog.close();
  const draw = () => {
    const heading = typeof title === "string" ? title : title();
    dialog.ariaLabel = heading;
    renderKeepingFocus(dialog, [
      h("div.sheet-head", null, h("h2", null, heading), iconButton("close", t("close"), close)),
      h("div.sheet-body", { tabindex: 0, role: "group", "aria-label": heading }, body(close)),
      toastBox.parentElement === dialog && toastBox,
    ]);
  };
  dialog.className = "sheet";
  dialog.onclick = (event) => {
    if (event.target === dialog) close();
  };
  sheets.set(dialog, draw);
  draw();
  hideToast();
  document.body.append(dialog);
  dialog.showModal();
  /** @type {HTMLElement | null} */ (dialog.querySelector(".suggested"))?.focus();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      sheets.delete(dialog);
      if (dialog.contains(toastBox)) raiseToast();
      dialog.remove();
      resolve();
    };
  });
}

export function redrawSheets() {
  for (const draw of sheets.values()) draw();
}

export function closeSheets() {
  for (const dialog of sheets.keys()) dialog.close();
  hideToast();
}

/**
 * Ask for one of several answers. The first is the suggested one.
 * @template T
 * @param {string} title @param {Content} body @param {[string, T][]} answers labels and their values
 * @returns {Promise<T | undefined>} undefined if the sheet was just closed
 */
export function ask(title, body, answers) {
  return new Promise((resolve) => {
    const answerButtons = (/** @type {() => void} */ close) =>
      answers.map(([label, value], index) => {
        const choose = () => {
          resolve(value);
          close();
        };
        return button(label, choose, { class: { primary: index === 0, suggested: index === 0 } });
      });
    openSheet(title, (close) => [body, h("div.buttons", null, answerButtons(close))]).then(() => resolve(undefined));
  });
}

/** @param {string} title @param {string} question @param {string} yes */
export async function confirm(title, question, yes) {
  const answer = await ask(title, h("p", null, question), [
    [yes, true],
    [t("cancel"), false],
  ]);
  return answer === true;
}

const toastBox = /** @type {HTMLElement} */ (document.getElementById("toast"));
let toastTimer = 0;

/** An open sheet covers everything outside it. */
function raiseToast() {
  const home = [...sheets.keys()].findLast((dialog) => dialog.open) ?? document.body;
  if (toastBox.parentElement !== home) home.append(toastBox);
}

/** @param {Content} content */
export function toast(content) {
  if (host.isSaying(content)) return;
  raiseToast();
  hideToast();
  render(toastBox, h("div.toast", null, content));
  toastTimer = setTimeout(hideToast, 6000);
}

function hideToast() {
  clearTimeout(toastTimer);
  render(toastBox);
}

addEventListener("pointerdown", hideToast);
