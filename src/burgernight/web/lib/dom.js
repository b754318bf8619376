// Describe a piece of page with `h`, and `render` updates what is there to match. Elements are kept, so focus
// and animations survive an update. Strings only ever become text nodes.

/** @typedef {Record<string, any>} Props */
/** @typedef {{selector: string, props: Props, children: Content[]}} Spec */
/** @typedef {Spec | Node | string | number | false | null | undefined | ContentList} Content */
/** @typedef {Content[]} ContentList */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked", "selected"]);

/** @type {WeakMap<Node, {key: unknown, props: Props}>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag and its fixed classes, such as "button.big"
 * @param {Props | null} [props] attributes, plus `key`, `on...` handlers, and objects for `class` and `style`
 * @param {...Content} children
 * @returns {Spec}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children };
}

/** @param {Element} parent @param {...Content} content */
export function render(parent, ...content) {
  const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.key ?? node, node]));
  /** @type {Map<string, number>} */
  const counts = new Map();
  const nodes = flatten(content).map((item) => {
    if (item instanceof Node) return item;
    const kind = typeof item === "string" ? "" : `${item.selector}|${item.props.key ?? ""}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const key = `${kind}|${counts.get(kind)}`;
    return typeof item === "string" ? drawText(old.get(key), key, item) : drawElement(old.get(key), key, item, parent);
  });
  const kept = new Set(nodes);
  for (const node of old.values()) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Content[]} content @returns {(Spec | Node | string)[]} */
function flatten(content) {
  return content.flatMap((item) => {
    if (Array.isArray(item)) return flatten(item);
    if (item === false || item === null || item === undefined || item === "") return [];
    return [typeof item === "number" ? String(item) : item];
  });
}

/** @param {Node | undefined} existing @param {string} key @param {string} text */
function drawText(existing, key, text) {
  const node = existing ?? document.createTextNode(text);
  if (node.nodeValue !== text) node.nodeValue = text;
  drawn.set(node, { key, props: {} });
  return node;
}

/** @param {Node | undefined} existing @param {string} key @param {Spec} spec @param {Element} parent */
function drawElement(existing, key, spec, parent) {
  const [tag, ...classes] = spec.selector.split(".");
  const inSvg = tag === "svg" || parent.namespaceURI === SVG;
  const element = /** @type {HTMLElement} */ (
    existing ?? (inSvg ? document.createElementNS(SVG, tag) : document.createElement(tag))
  );
  const switchedOn = Object.keys(spec.props.class ?? {}).filter((name) => spec.props.class[name]);
  /** @type {Props} */
  const props = { ...spec.props, key: null, class: [...classes, ...switchedOn].join(" ") || null };
  const before = drawn.get(element)?.props ?? {};
  render(element, spec.children);
  for (const name of Object.keys({ ...before, ...props })) setProp(element, name, props[name], before[name]);
  drawn.set(element, { key, props });
  return element;
}

/** @param {HTMLElement} element @param {string} name @param {any} value @param {any} before */
function setProp(element, name, value, before) {
  if (name === "style") {
    for (const part of Object.keys({ ...before, ...value })) element.style.setProperty(part, value?.[part] ?? null);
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
