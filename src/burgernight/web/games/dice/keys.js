// Keys for entering what real dice did.

import { h, times } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { die, FACES } from "./pieces.js";

/** @param {number} face */
export function faceWords(face) {
  return t("real.face", { face, ingredient: FACES[face] });
}

/** The face that a key of the keyboard stands for, or 0. @param {KeyboardEvent} event */
export function typedFace({ key, ctrlKey, metaKey, altKey, repeat }) {
  return !(ctrlKey || metaKey || altKey || repeat) && /^[1-6]$/.test(key) ? Number(key) : 0;
}

/** A key for each face. @param {(face: number) => unknown} press
 * @param {boolean} repeatable false between rolls, where a second quick tap is a slip and would shift every later die */
export function faceKeys(press, repeatable = true) {
  const key = (/** @type {number} */ face) =>
    h(
      "button.key",
      { type: "button", "aria-label": faceWords(face), "data-repeatable": repeatable, onclick: () => press(face) },
      die(face),
    );
  return h(
    "div.keys",
    { role: "group", "aria-label": t("real.keys") },
    times(6, (index) => key(index + 1)),
  );
}

/** The dice of a roll, as far as they have been entered. @param {number[]} faces */
export function rollSoFar(faces) {
  return h(
    "span.entered",
    null,
    times(3, (index) => (faces[index] ? die(faces[index], { "data-spot": `die:${index}` }) : h("span.die.blank"))),
  );
}
