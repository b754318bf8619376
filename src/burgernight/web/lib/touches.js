// What a touch is meant as. Every click on every page is judged here before its control hears of it:
//
// - a repeat of the touch before it does nothing, whatever has come under the finger since;
// - a quick next touch, made before the last move is shown, waits for that, and counts if it still means the same;
// - a touch that was aimed at a position which has passed makes no move.
//
// A control needs to do nothing for this. Two attributes opt out: `data-repeatable` on a key of which every tap
// counts, and `data-any-time` around controls that keep their own queue.

/**
 * A part of the page that can trail the server.
 * @typedef {object} Trailing
 * @property {(control: Element) => boolean} contains
 * @property {() => boolean} isBehind
 * @property {() => Promise<boolean>} catchUp false if the move that it waited for was not made
 * @property {() => string | null} turn names the turn on show, if this device can act in it
 * @property {() => number} handedOverAt when this device's turn last gave way to another
 * @property {() => void} tooLate tells the player that a touch was not used
 * @property {() => void} countedOnce tells the player that several taps were taken for one
 */

// Windows and macOS take the same time for a double click.
const DOUBLE_TAP_MS = 500;
// Nobody can see a change and aim at it in less.
const REACTION_MS = 250;
const FINGER_PX = 24;
const CONTROLS = "button, a, label, summary, input, select";

/** @typedef {{control: Element | null, box?: DOMRect, x: number, y: number, byKey: boolean, at: number,
 *   repeats: number, until: number}} Touch */

/** @type {Touch | null} */
let last = null;
/** The last control that heard of a touch. @type {Element | null} */
let lastUsed = null;
/** The control that is hearing of one now. @type {Element | null} */
let inUse = null;
/** @type {Trailing | null} */
let trailing = null;
let waiting = Promise.resolve();
let replaying = false;

/** @param {Trailing} part @param {AbortSignal} until */
export function watchTrailing(part, until) {
  trailing = part;
  until.addEventListener("abort", () => {
    if (trailing === part) trailing = null;
  });
}

/** The control that asked for this stays pressed until it is answered, and more taps on it are repeats.
 * @template T @param {Promise<T>} request */
export function keepPressed(request) {
  const [control, touch] = [inUse, last];
  if (!control || control.closest("[data-any-time], [data-sent]")) return request;
  control.setAttribute("data-sent", "");
  return request.finally(() => {
    control.removeAttribute("data-sent");
    // An impatient tap that is on its way when the answer comes is still a repeat.
    const same = last?.control === control ? last : touch;
    if (same) same.until = Math.max(same.until, performance.now() + REACTION_MS);
  });
}

/** @param {MouseEvent} click */
function judge(click) {
  const target = /** @type {Element} */ (click.target);
  const control = target.closest(CONTROLS);
  // A label passes its click on to its field, and a script's click is nobody's touch.
  if (!click.isTrusted && !replaying) return;
  if (last?.control instanceof HTMLLabelElement && last.control.control === target) return;
  if (replaying) return use(control);
  const { timeStamp: at, clientX: x, clientY: y } = click;
  const before = last;
  last = {
    control,
    box: control?.getBoundingClientRect(),
    x,
    y,
    byKey: !click.detail,
    at,
    repeats: 0,
    until: at + DOUBLE_TAP_MS,
  };
  const repeat = (before && at < before.until && isSamePlace(before, last)) || isStillPressed(control);
  const part = trailing?.contains(target) ? trailing : null;
  const behind = part?.isBehind();
  if (repeat) {
    // What is under the finger now was never chosen, so a third tap is judged by the first.
    if (before) Object.assign(last, { control: before.control, box: before.box, repeats: before.repeats + 1 });
    // A double click on a button would select whatever text the first click brought under it.
    if (before?.control?.matches("button, a")) getSelection()?.removeAllRanges();
    // Steady tapping may be meant, and so may the same entry for two players in a row.
    const mayBeMeant = last.repeats > 1 || control?.closest("[data-any-time]");
    if (before && mayBeMeant && at - before.at > REACTION_MS) trailing?.countedOnce();
    return swallow(click);
  }
  if (part && control && !control.closest("[data-any-time]")) {
    if (behind) return hold(click, control, part);
    if (at < part.handedOverAt() + REACTION_MS) {
      swallow(click);
      return part.tooLate();
    }
  }
  if (behind) part?.catchUp();
  use(control);
}

/** @param {Touch} first @param {Touch} second */
function isSamePlace({ control, box, ...first }, { x, y, ...second }) {
  if ([control, second.control].every((each) => each?.hasAttribute("data-repeatable"))) return false;
  // Another key in between, which could have moved the focus, has made the first touch forgotten.
  if (first.byKey || second.byKey) return first.byKey === second.byKey;
  const inBox = box && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  return inBox || Math.hypot(x - first.x, y - first.y) <= FINGER_PX;
}

/** @param {Element | null} control */
function isStillPressed(control) {
  return control === lastUsed && Boolean(control?.hasAttribute("data-sent"));
}

/** @param {Event} click */
function swallow(click) {
  click.preventDefault();
  click.stopImmediatePropagation();
}

/** @param {Element | null} control */
function use(control) {
  if (!control) return;
  lastUsed = inUse = control;
  setTimeout(() => {
    inUse = null;
  });
}

/** Show the present, and then pass the touch on if it means there what it meant when it was made.
 * @param {Event} click @param {Element} control @param {Trailing} part */
function hold(click, control, part) {
  swallow(click);
  const meaning = () => `${part.turn()} ${control.isConnected} ${control.getAttribute("data-action")}`;
  const meant = meaning();
  // In someone else's turn, or on the control whose move is being acted out, a touch only asks for the present.
  if (part.turn() === null || control === lastUsed) return void part.catchUp();
  lastUsed = control;
  control.setAttribute("data-sent", "");
  waiting = waiting.then(async () => {
    const made = await part.catchUp();
    control.removeAttribute("data-sent");
    if (!made) return;
    if (meaning() !== meant) return part.tooLate();
    replaying = true;
    /** @type {HTMLElement} */ (control).click();
    replaying = false;
  });
}

/** @param {Event} event */
function forgetLastTouch(event) {
  if (event instanceof KeyboardEvent && (event.key === "Enter" || event.key === " ")) return;
  last = null;
}

addEventListener("click", judge, { capture: true });
addEventListener("keydown", forgetLastTouch, { capture: true });
