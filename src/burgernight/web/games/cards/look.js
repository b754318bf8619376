// How the deck on show looks: its own pictures, and which of its Orders are burgers.

import { call, pictureAddress, refusalOf } from "../../lib/api.js";
import { art, burger, food, ownPicture, plateOf, useLooks } from "../../lib/art.js";
import { useOwnNames } from "../../lib/text.js";

/** @import {OwnPicture} from "../../lib/art.js" */
/** @import {Schemas} from "../../lib/types.js" */
/** @typedef {Schemas["AboutDeck"]} AboutDeck */

/** Addresses of the images that came inside a deck or a record, by id. @type {Map<string, string>} */
const brought = new Map();

/** @param {Schemas["ImageJson"]} image */
function bring({ id, base64 }) {
  if (brought.has(id)) return;
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const type = bytes[0] === 0x89 ? "image/png" : bytes[0] === 0xff ? "image/jpeg" : "image/webp";
  brought.set(id, URL.createObjectURL(new Blob([bytes], { type })));
}

export class Look {
  /** By what they show, such as "ingredient:salmon". @type {Map<string, OwnPicture>} */
  pictures = new Map();
  /** Held, so that a card that turns up later never waits for its picture. @type {HTMLImageElement[]} */
  #images = [];

  /** @param {AboutDeck | null} about null for a deck of burgers, as the art has them */
  constructor(about) {
    this.about = about;
    this.plated = new Set(about?.orders.flatMap((order) => (order.burger ? [] : String(order.recipe))));
  }

  /** An image that cannot be had gives way to the usual art, and `changed` is told.
   * @param {AboutDeck} about @param {() => void} [changed] */
  static async of(about, changed = () => undefined) {
    const look = new Look(about);
    about.images?.forEach(bring);
    await Promise.all((about.pictures ?? []).map((picture) => look.#add(picture, changed)));
    return look;
  }

  /** @param {string} tableId @param {() => void} [changed] */
  static async ofTable(tableId, changed) {
    const { deck } = await call("GET", `tables/${tableId}/rules`);
    return deck ? Look.of(deck, changed) : new Look(null);
  }

  /** @param {Schemas["PictureJson"]} picture @param {() => void} changed */
  async #add({ of, name, emoji, image }, changed) {
    const subject = `${of}:${name}`;
    if (!image) return void this.pictures.set(subject, { emoji });
    const address = brought.get(image) ?? (await pictureAddress(image).catch((error) => void refusalOf(error)));
    if (!address) return;
    const onerror = () => this.pictures.delete(subject) && changed();
    this.pictures.set(subject, { address });
    this.#images.push(Object.assign(new Image(), { onerror, src: address }));
  }

  /** Whatever is drawn from now on has this look. @param {Record<string, string[]>} looks as in a view */
  use(looks = this.about?.looks ?? {}) {
    current = this;
    if (this.about) useOwnNames(this.about.own_names);
    useLooks(looks, (kind) => this.pictures.get(`ingredient:${kind}`));
  }
}

let current = new Look(null);

/** @param {{name: string}} order */
export function orderPicture({ name }) {
  return current.pictures.get(`order:${name}`);
}

/** An Order as it is served. @param {{name: string, recipe: string[]}} order @param {{plate?: boolean}} [how] */
export function dish(order, how) {
  const own = orderPicture(order);
  if (own) return ownPicture(own, "svg.burger");
  return current.plated.has(String(order.recipe)) ? plateOf(order.recipe) : burger(order.recipe, how);
}

/** @param {{name: string, effect: string}} special */
export function specialArt({ name, effect }) {
  const own = current.pictures.get(`special:${name}`);
  return own ? ownPicture(own) : art("specials", effect);
}

/** Stands for an Ingredient of any kind. @param {number} index */
export function anyFood(index) {
  const usual = ["cheese", "tomato"];
  const kinds = current.about?.ingredients.map(({ kind }) => kind) ?? usual;
  if (usual.every((kind) => kinds.includes(kind))) return food(usual[index % 2]);
  return { ...food(kinds[(index % 2) % kinds.length]), selector: "svg.art.own-food" };
}
