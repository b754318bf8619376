// Pictures from the sprite sheets in art/, and burgers stacked from their recipes.

import { h } from "./dom.js";
import { levelOf } from "./text.js";

/** @import {Seat} from "./types.js" */
/** A picture that came with a deck. @typedef {{emoji?: string, address?: string}} OwnPicture */

// From the bottom up, as a cook would stack them. Anything else goes in the middle.
const STACKING = ["patty", "cheese", "bacon", "other", "ketchup", "tomato", "pickle", "onion", "lettuce"];

/** @param {string} sheet @param {string} id @param {import("./dom.js").Props} [props] */
export function art(sheet, id, props = {}) {
  return h("svg.art", { "aria-hidden": true, ...props }, h("use", { href: `art/${sheet}.svg#${id}` }));
}

/** @param {string} id */
export function thing(id) {
  return art("things", id);
}

/** @type {Map<string, string[]>} */
let looks = new Map();
/** @type {((kind: string) => OwnPicture | undefined) | undefined} */
let pictureOf;

/** The kinds of the deck in play that do not go by their own name, each with its icon, layer, colour and mark.
 * @param {Record<string, string[]>} given @param {typeof pictureOf} [own] finds a kind's own picture */
export function useLooks(given, own) {
  looks = new Map(Object.entries(given));
  pictureOf = own;
}

/** @param {OwnPicture} picture */
export function ownPicture({ emoji, address }, selector = "svg.art") {
  const lettering = { x: 32, y: 34, "font-size": 50, "text-anchor": "middle", "dominant-baseline": "central" };
  const drawn = address
    ? h("image", { href: address, width: 64, height: 64, style: { "clip-path": "inset(0 round 12%)" } })
    : h("text", lettering, emoji);
  return h(selector, { "aria-hidden": true, viewBox: "0 0 64 64" }, drawn);
}

/** @param {string} kind */
function lookOf(kind) {
  const [icon, layer, color, mark] = looks.get(kind) ?? [kind, kind];
  return { icon, layer, color, mark };
}

/** @param {string} kind */
export function food(kind) {
  const own = pictureOf?.(kind);
  if (own) return ownPicture(own);
  const { icon, color, mark } = lookOf(kind);
  const picture = art("food", icon, { style: { color } });
  // A kind with no picture of its own has a plain shape, and wears two of its letters.
  if (mark) {
    const label = h("text", { x: 32, y: 43 }, mark);
    picture.children.push(h("svg.initials", { viewBox: "0 0 64 64" }, label));
  }
  return picture;
}

/**
 * @param {string[]} fillings
 * @param {{open?: boolean, plate?: boolean, room?: number}} [how] `room` is the number of fillings to leave space for
 */
export function burger(fillings, { open = false, plate = false, room = fillings.length } = {}) {
  const place = (/** @type {string} */ kind) => STACKING.indexOf(lookOf(kind).layer);
  const layers = [...fillings].sort((a, b) => place(a) - place(b));
  const top = 1 - 13 * room - (open ? 4 : 38);
  /** @param {string} id @param {number} y @param {number} height @param {string} [color] */
  const layer = (id, y, height, color) =>
    h("use", { key: id, href: `art/food.svg#layer-${id}`, x: 10, y, width: 120, height, color });
  return h(
    "svg.burger",
    { viewBox: `0 ${top} 140 ${(plate ? 47 : 31) - top}`, "aria-hidden": true },
    plate && h("use", { href: "art/food.svg#plate", y: 26, width: 140, height: 20 }),
    layer("bottom", 0, 30),
    layers.map((kind, index) => layer(lookOf(kind).layer, -12 - 13 * index, 26, lookOf(kind).color)),
    !open && layer("top", 1 - 13 * layers.length - 38, 48),
  );
}

/** Ingredients side by side on a plate, in two rows if they are many. @param {string[]} kinds */
export function plateOf(kinds) {
  const back = kinds.length > 3 ? Math.floor(kinds.length / 2) : 0;
  const size = back ? 40 : 48;
  /** @param {string[]} row @param {number} y */
  const laidOut = (row, y) => {
    const step = Math.min(size - 4, (116 - size) / Math.max(1, row.length - 1));
    const left = 70 - (size + step * (row.length - 1)) / 2;
    return row
      .map(food)
      .map(({ props, children }, index) =>
        h("svg", { ...props, x: left + step * index, y, width: size, height: size }, children),
      );
  };
  return h(
    "svg.burger",
    { viewBox: "0 0 140 88", "aria-hidden": true },
    h("use", { href: "art/food.svg#dish", y: 18, width: 140, height: 70 }),
    laidOut(kinds.slice(0, back), 6),
    laidOut(kinds.slice(back), back ? 30 : 18),
  );
}

/** The custom property that gives an element its player's colour. @param {{character: string | null}} seat */
export function colourOf(seat) {
  return { "--player": `var(--${seat.character}, var(--ink-soft))` };
}

/** @param {Pick<Seat, "character"> & Partial<Seat>} seat */
export function avatar(seat) {
  if (levelOf(seat.bot)) {
    // Two of one level differ in more than colour.
    const twin = seat.name?.match(/ ([IV]+)$/)?.[1];
    const badge = twin && h("span.bot-badge", { "data-twin": twin, "aria-hidden": true });
    return h("span.avatar", { style: colourOf(seat) }, art("levels", `${seat.bot}`), badge);
  }
  const automatic = seat.bot || seat.standing_in || seat.resigned;
  return h(
    "span.avatar",
    { style: colourOf(seat) },
    seat.character && art("people", seat.character),
    automatic && h("span.bot-badge", null, art("people", "robot")),
  );
}
