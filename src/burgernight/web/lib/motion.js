// Animation. It follows the speed setting and reduced motion, and `skip` ends it at once.

import { preferences } from "./device.js";
import { render } from "./dom.js";

/** @import {Content} from "./dom.js" */

const layer = /** @type {HTMLElement} */ (document.getElementById("flights"));
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Set<() => void>} */
const pauses = new Set();
let skipping = false;
let haste = 1;
// Pieces that fly faster than this cannot be followed, so beyond it their flights overlap.
const MOST_HASTE_IN_FLIGHT = 1.5;

/** Act out what follows this many times faster. @param {number} times */
export function hurry(times) {
  haste = times;
}

/** Time to take something in. It is kept with reduced motion, since it is not movement. @param {number} ms */
export function pause(ms) {
  if (skipping || document.hidden) return Promise.resolve();
  return new Promise((resolve) => {
    const end = () => {
      pauses.delete(end);
      resolve(undefined);
    };
    pauses.add(end);
    setTimeout(end, ms / preferences.speed / haste);
  });
}

/** End every pause, and skip those to come until `resume`. */
export function skip() {
  skipping = true;
  for (const end of pauses) end();
}

export function resume() {
  skipping = false;
}

export function isSkipping() {
  return skipping;
}

/** @param {Element | null | undefined} element @param {Keyframe[]} frames @param {number} ms @param {number} [delay] */
export function animate(element, frames, ms, delay = 0) {
  if (!element || skipping || reducedMotion.matches || document.hidden) return null;
  const speed = preferences.speed * Math.min(haste, MOST_HASTE_IN_FLIGHT);
  return element.animate(frames, { duration: ms / speed, delay: delay / speed, easing: "ease-out", fill: "backwards" });
}

/** @param {Element | null | undefined} element @param {number} [delay] */
export function pop(element, delay = 0) {
  animate(element, [{ scale: 1 }, { scale: 1.15 }, { scale: 1 }], 300, delay);
}

/** @param {Element | null | undefined} element */
export function shake(element) {
  const frames = [0, -6, 6, -4, 4, 0].map((x) => ({ translate: `${x}px` }));
  animate(element, frames, 350);
}

/** Show something for the length of an animation, above the table, centred on `at`.
 * @param {Content} content @param {DOMRect} at @param {Keyframe[]} frames @param {number} ms @param {number} delay */
function ghost(content, at, frames, ms, delay) {
  const element = document.createElement("div");
  element.className = "ghost";
  element.style.left = `${at.left + at.width / 2}px`;
  element.style.top = `${at.top + at.height / 2}px`;
  render(element, content);
  layer.append(element);
  const animation = animate(element, frames, ms, delay);
  if (animation) animation.onfinish = animation.oncancel = () => element.remove();
  else element.remove();
}

/** @param {Content} content @param {DOMRect | undefined} from @param {DOMRect | undefined} to @param {number} [delay] */
export function fly(content, from, to, delay = 0) {
  if (!from || !to) return;
  const x = to.left + to.width / 2 - (from.left + from.width / 2);
  const y = to.top + to.height / 2 - (from.top + from.height / 2);
  const frames = [
    { translate: "0 0", scale: 0.9, opacity: 0 },
    { translate: "0 0", scale: 1, opacity: 1, offset: 0.05 },
    { translate: `${x / 2}px ${y / 2 - 24}px`, scale: 1.15, opacity: 1, offset: 0.5 },
    { translate: `${x}px ${y}px`, scale: 0.75, opacity: 1, offset: 0.92 },
    { translate: `${x}px ${y}px`, scale: 0.6, opacity: 0 },
  ];
  ghost(content, from, frames, 600, delay);
}

/** Let something swell, stay and drift away. @param {Content} content @param {DOMRect | undefined} at
 * @param {{delay?: number, ms?: number, drift?: string}} [how] */
export function flash(content, at, { delay = 0, ms = 1300, drift = "0 -2rem" } = {}) {
  if (!at) return;
  const frames = [
    { translate: "0 0", scale: 0.4, opacity: 0 },
    { translate: "0 0", scale: 1.08, opacity: 1, offset: 0.15 },
    { translate: "0 0", scale: 1, opacity: 1, offset: 0.8 },
    { translate: drift, scale: 0.9, opacity: 0 },
  ];
  // It is there to be read, so it is not hurried.
  ghost(content, at, frames, ms * Math.min(haste, MOST_HASTE_IN_FLIGHT), delay);
}

/** Where each element with a data-spot is now. @param {Element} root */
export function spots(root) {
  const found = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-spot]"));
  return new Map([...found].map((element) => [element.dataset.spot ?? "", element.getBoundingClientRect()]));
}

/** Let an element that has jumped from `from` to `to` slide there instead.
 * @param {Element} element @param {DOMRect} from @param {DOMRect} to */
export function slide(element, from, to) {
  const [x, y] = [from.left - to.left, from.top - to.top];
  if (Math.abs(x) + Math.abs(y) > 2) animate(element, [{ translate: `${x}px ${y}px` }, { translate: "0 0" }], 400);
}
