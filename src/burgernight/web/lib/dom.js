// Describe a piece of page with `h`, and `render` updates what is there to match. Elements are kept, so focus
// and animations survive an update. Strings only ever become text nodes.

/** @typedef {Record<string, any>} Props */
/** @typedef {{selector: string, props: Props, children: Content[]}} Spec */
/** @typedef {Spec | Node | string | number | false | null | undefined | ContentList} Content */
/** @typedef {Content[]} ContentList */
/** @typedef {Spec | Node | string} Item */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked", "selected"]);

/** @type {Props} */
const NO_PROPS = {};

/** @type {WeakMap<Node, {kind: string, props: Props, classes: string}>} */
const drawn = new WeakMap();
/** @type {Map<string, [string, string]>} */
const selectors = new Map();

/**
 * @param {string} selector a tag and its fixed classes, such as "button.big"
 * @param {Props | null} [props] attributes, plus `key`, `on...` handlers, and objects for `class` and `style`
 * @param {...Content} children
 * @returns {Spec}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? NO_PROPS, children };
}

/** @param {Element} parent @param {...Content} content */
export function render(parent, ...content) {
  const items = flatten(content, []);
  let next = parent.firstChild;
  // Most of a page has the same shape as before, and then nothing needs to be looked up or moved.
  let same = 0;
  for (; next && same < items.length && kindOf(items[same]) === (drawn.get(next)?.kind ?? next); same++) {
    draw(items[same], next, parent);
    next = next.nextSibling;
  }
  if (next || same < items.length) rearrange(parent, items.slice(same), next);
}

/** Make the children from `first` on match these items. Each item takes the first unused node of its kind.
 * @param {Element} parent @param {Item[]} items @param {ChildNode | null} first */
function rearrange(parent, items, first) {
  const settled = first ? first.previousSibling : parent.lastChild;
  /** @type {Map<string | Node, ChildNode[]>} */
  const unused = new Map();
  for (let node = first; node; node = node.nextSibling) {
    const kind = drawn.get(node)?.kind ?? node;
    const alike = unused.get(kind);
    if (alike) alike.push(node);
    else unused.set(kind, [node]);
  }
  const nodes = items.map((item) => draw(item, unused.get(kindOf(item))?.shift(), parent));
  // A ready-made node may just have moved into one of the new children.
  for (const leftOver of unused.values()) for (const node of leftOver) if (node.parentNode === parent) node.remove();
  let next = settled ? settled.nextSibling : parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Content[]} content @param {Item[]} items */
function flatten(content, items) {
  for (const item of content) {
    if (Array.isArray(item)) flatten(item, items);
    else if (typeof item === "number") items.push(String(item));
    else if (item) items.push(item);
  }
  return items;
}

/** @param {Item} item */
function kindOf(item) {
  if (typeof item === "string") return "";
  if (item instanceof Node) return item;
  const { key } = item.props;
  return key === undefined || key === null ? item.selector : `${item.selector}|${key}`;
}

/** @param {Item} item @param {Node | undefined} existing @param {Element} parent @returns {Node} */
function draw(item, existing, parent) {
  if (typeof item === "string") return drawText(item, existing);
  return item instanceof Node ? item : drawElement(item, /** @type {HTMLElement | undefined} */ (existing), parent);
}

/** @param {string} text @param {Node | undefined} existing */
function drawText(text, existing) {
  if (existing) {
    if (existing.nodeValue !== text) existing.nodeValue = text;
    return existing;
  }
  const node = document.createTextNode(text);
  drawn.set(node, { kind: "", props: NO_PROPS, classes: "" });
  return node;
}

/** @param {Spec} spec @param {HTMLElement | undefined} existing @param {Element} parent */
function drawElement(spec, existing, parent) {
  const { props } = spec;
  const [tag, fixedClasses] = partsOf(spec.selector);
  const element = existing ?? createElement(tag, parent);
  const before = drawn.get(element) ?? { kind: String(kindOf(spec)), props: NO_PROPS, classes: "" };
  render(element, spec.children);
  let classes = fixedClasses;
  for (const name in props.class) if (props.class[name]) classes += classes ? ` ${name}` : name;
  if (classes !== before.classes) element.setAttribute("class", classes);
  for (const name in before.props) if (!(name in props)) setProp(element, name, undefined, before.props[name]);
  for (const name in props) setProp(element, name, props[name], before.props[name]);
  before.props = props;
  before.classes = classes;
  if (!existing) drawn.set(element, before);
  return element;
}

/** @param {string} tag @param {Element} parent */
function createElement(tag, parent) {
  const inSvg = tag === "svg" || parent.namespaceURI === SVG;
  return /** @type {HTMLElement} */ (inSvg ? document.createElementNS(SVG, tag) : document.createElement(tag));
}

/** A selector's tag, and its classes. @param {string} selector */
function partsOf(selector) {
  let parts = selectors.get(selector);
  if (!parts) {
    const [tag, ...classes] = selector.split(".");
    parts = [tag, classes.join(" ")];
    selectors.set(selector, parts);
  }
  return parts;
}

/** @param {HTMLElement} element @param {string} name @param {any} value @param {any} before */
function setProp(element, name, value, before) {
  if (name === "key" || name === "class") return;
  if (name === "style") {
    for (const part in before) if (value?.[part] === undefined) element.style.removeProperty(part);
    for (const part in value) if (value[part] !== before?.[part]) element.style.setProperty(part, value[part] ?? null);
  } else if (name.startsWith("on") || LIVE_PROPERTIES.has(name)) {
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? null);
  } else if (value !== before) {
    const absent = value === null || value === undefined || (value === false && !name.startsWith("aria-"));
    if (absent) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
}

/** Render, and if that removed the focused control, focus the likeliest next one.
 * @param {HTMLElement} parent @param {Content} content */
export function renderKeepingFocus(parent, content) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && parent.contains(focused);
  render(parent, content);
  if (!hadFocus || document.activeElement === focused) return;
  const heir = focused.isConnected ? focused : (parent.querySelector(".suggested") ?? parent.querySelector("button"));
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @param {Event} event the value of the field that an input or change event came from */
export function valueFrom(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}

/** @param {URL} url */
export function loadStyle(url) {
  return new Promise((resolve, reject) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: url.href });
    link.onload = resolve;
    link.onerror = reject;
    document.head.append(link);
  });
}

/** @template T @param {number} count @param {(index: number) => T} make */
export function times(count, make) {
  return Array.from({ length: Math.max(0, count) }, (_, index) => make(index));
}
