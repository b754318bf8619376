// Finds what a reader could not see or read on the page as it is laid out now. Each fault is a line of text.

(() => {
  const SLACK = 1.5;
  const SMALLEST_TEXT = 11;
  const SMALLEST_WINDOW = 44;
  const CONTROLS = "button, a, input, select, summary";
  const PIECES = ".die, .held, .need, .avatar, .qr";
  // These may end in "…" or show only their last lines, because a touch or the menu gives the whole text.
  const SHORTENED =
    ".nameplate .name, .score-sheet bdi, .dish-name, .name-tag, .news .lines, .deed, .bar h1 > span, .row-link strong";
  // A flag is stuck on its ticket, dice lie in a heap in the bin, and a toast or the app's strip lets touches through.
  const OVERLAID = ".flag, .name-tag, .tag, .mark, .bin, .toast, .app-status";
  // The first and the last lines of a log stand for the hundreds between them.
  // An inert board is a small picture, which a touch opens at its full size.
  const SKIPPED = "svg *, [inert], [inert] *, .log li:nth-child(n + 9):nth-last-child(n + 9)";

  const styleOf = (element, part) => getComputedStyle(element, part);
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    styleOf(element).clipPath !== "inset(50%)" &&
    !element.closest(".unseen");
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const AXES = [
    { from: "left", to: "right", overflow: "overflowX", size: "Width", edge: "Left" },
    { from: "top", to: "bottom", overflow: "overflowY", size: "Height", edge: "Top" },
  ];

  function describe(element) {
    const name = (each) => [each.localName, ...[...each.classList].slice(0, 2)].join(".");
    return `${name(element.parentElement)} > ${name(element)} "${element.textContent.trim().slice(0, 24)}"`;
  }

  function* around(element) {
    for (let each = element; each && each !== document.body; each = each.parentElement) {
      yield each;
      if (styleOf(each).position === "fixed") return;
    }
  }

  /** The lines of a text, without the room that a font keeps above and below its letters. */
  function linesOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()]
      .filter(({ width }) => width > 0)
      .map(({ x, y, width, height }) => new DOMRect(x, y + height / 5, width, height * 0.6));
  }

  function textsIn(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    return texts.filter(
      (node) => node.data.trim() && !node.parentElement.closest(SKIPPED) && isShown(node.parentElement),
    );
  }

  /** What hides a part of this rectangle, however the reader scrolls; or with `still`, unless the reader does. */
  function cutBy(rectangle, inside, still = false) {
    for (const { from, to, overflow, size, edge } of AXES) {
      let [low, high, fixed] = [rectangle[from], rectangle[to], false];
      for (const frame of around(inside)) {
        const style = styleOf(frame);
        fixed = style.position === "fixed";
        if (style[overflow] === "visible" || style.display === "inline") continue;
        const start = frame.getBoundingClientRect()[from] + frame[`client${edge}`];
        const [shown, whole] = [frame[`client${size}`], frame[`scroll${size}`]];
        const movable = scrolls(style[overflow]) && whole > shown && !still;
        const reversed = from === "top" && style.flexDirection === "column-reverse";
        const first = movable ? start - frame[`scroll${edge}`] - (reversed ? whole - shown : 0) : start;
        if (low < first - SLACK || high > first + (movable ? whole : shown) + SLACK) return describe(frame);
        if (movable && shown < SMALLEST_WINDOW) return `the slit ${describe(frame)}`;
        if (movable) [low, high] = [start, start + shown];
      }
      const pageScrolls = from === "top" && !fixed && !still;
      const [first, last] = pageScrolls ? [-scrollY, Infinity] : [0, document.documentElement[`client${size}`]];
      if (low < first - SLACK || high > last + SLACK) return "the screen's edge";
    }
    return null;
  }

  /** The box that a text is seen to be in: a cell, or whatever has a background or a frame. */
  function boxOf(element) {
    for (const each of around(element)) {
      const style = styleOf(each);
      if (style.overflow !== "visible") return null;
      const painted = style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.borderRightWidth !== "0px";
      if (painted || each.matches("td, th, button")) return each;
    }
    return null;
  }

  function coverOf(element, { x, y, width, height }) {
    for (const share of element.matches(`${CONTROLS}, ${PIECES}`) ? [0.5] : [0.2, 0.5, 0.8]) {
      const top = document.elementFromPoint(x + width * share, y + height / 2);
      if (!top) return document.body;
      const related = element.contains(top) || top.contains(element) || element.closest(CONTROLS)?.contains(top);
      if (!related && styleOf(top).opacity !== "0" && !top.closest(OVERLAID)) return top;
    }
    return null;
  }

  /** What lies over it wherever it is scrolled to. `locate` gives its rectangle at the time. */
  function coveredBy(element, locate) {
    let cover = coverOf(element, locate());
    for (const share of [0.5, 0.8, 0.2]) {
      if (!cover) return null;
      for (const frame of [...around(element)].filter((each) => scrolls(styleOf(each).overflowY))) {
        const [spot, box] = [locate(), frame.getBoundingClientRect()];
        frame.scrollBy(
          spot.x + spot.width / 2 - box.x - box.width / 2,
          spot.y + spot.height / 2 - box.y - box.height * share,
        );
      }
      scrollBy(0, locate().y + locate().height / 2 - innerHeight * share);
      cover = coverOf(element, locate());
    }
    return cover && describe(cover);
  }

  function* textFaults(node) {
    const element = node.parentElement;
    const lines = linesOf(node);
    if (!lines.length) return;
    const size = Number.parseFloat(styleOf(element).fontSize);
    if (size < SMALLEST_TEXT && !element.closest(".pips")) yield `has letters of ${size.toFixed(1)} px`;
    // A fingerprint or a command has no words to keep whole.
    if (lines.length > 1 && !element.closest("code")) {
      for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]{2,}/gu)) {
        const parts = linesOf(node, index, index + word.length);
        if (parts.some(({ top }) => top > parts[0].bottom)) yield `breaks inside "${word}"`;
      }
    }
    const shortened = element.closest(SHORTENED);
    if (shortened) {
      const { width } = shortened.getBoundingClientRect();
      if (width + SLACK < Math.min(lines[0].width, 2.5 * size)) yield "is shortened to nothing";
      return;
    }
    const frame = lines.map((line) => cutBy(line, element)).find(Boolean);
    if (frame) return yield `is cut off by ${frame}`;
    const box = boxOf(element)?.getBoundingClientRect();
    const spills = (line) => AXES.some(({ from, to }) => line[from] < box[from] - SLACK || line[to] > box[to] + SLACK);
    if (box && lines.some(spills)) yield `spills out of ${describe(boxOf(element))}`;
    const cover = element.closest(OVERLAID) ? null : coveredBy(element, () => linesOf(node).at(-1));
    if (cover) yield `is covered by ${cover}`;
  }

  const ruler = new OffscreenCanvas(1, 1).getContext("2d");

  function* pieceFaults(element) {
    const frame = cutBy(element.getBoundingClientRect(), element.parentElement);
    if (frame) return yield `is cut off by ${frame}`;
    const locate = () => element.getClientRects()[0];
    const cover = element.matches(CONTROLS) && coveredBy(element, locate);
    if (cover) yield `is covered by ${cover}`;
    // A link is there to be copied, not read.
    if (!element.matches("select, input:not([type=radio], [type=checkbox], [type=range], [readonly])")) return;
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = styleOf(element);
    // Opening a list gives the rest of its words.
    const text = element.selectedOptions?.[0]?.text.slice(0, 12) ?? (element.value || element.placeholder);
    const arrow = element.matches("select") ? 16 : 0;
    const room = element.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight) - arrow;
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    if (ruler.measureText(text || "00").width > room + SLACK) yield `has no room for "${text}"`;
  }

  /** The page itself needs no sign: people expect it to scroll. */
  function lacksSign(element) {
    const style = styleOf(element);
    const hidden = AXES.some(({ overflow, size, edge }) => {
      const more = element[`scroll${size}`] - element[`client${size}`];
      return scrolls(style[overflow]) && more > 8 && Math.abs(element[`scroll${edge}`]) < more / 2;
    });
    const isSign = ({ timeline, effect }) =>
      timeline.source === element &&
      effect.pseudoElement === "::after" &&
      styleOf(effect.target, effect.pseudoElement).opacity === "1";
    return hidden && !element.getAnimations({ subtree: true }).some(isSign);
  }

  /** @param {string[]} needed selectors of what must be in view with no scrolling */
  window.layoutFaults = (needed) => {
    const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const all = [...root.querySelectorAll(`:not(${SKIPPED})`)].filter(isShown);
    const places = [document.documentElement, ...all].map((each) => [each, each.scrollLeft, each.scrollTop]);
    const faults = all.filter(lacksSign).map((each) => `${describe(each)} scrolls with no sign of it`);
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    for (const selector of needed) {
      const found = [...root.querySelectorAll(selector)].filter(isShown);
      if (!found.length) faults.push(`${selector} is missing`);
      for (const each of found) {
        const box = each.getBoundingClientRect();
        const foot = new DOMRect(box.x, box.bottom - 6, box.width, 0);
        if (cutBy(box, each.parentElement, true) || coverOf(each, box) || coverOf(each, foot))
          faults.push(`${describe(each)} is out of view`);
      }
    }
    for (const node of textsIn(root))
      for (const fault of textFaults(node)) faults.push(`${describe(node.parentElement)} ${fault}`);
    for (const each of all.filter((element) => element.matches(`${CONTROLS}, ${PIECES}, ${SHORTENED}`)))
      for (const fault of pieceFaults(each)) faults.push(`${describe(each)} ${fault}`);
    for (const [each, left, top] of places)
      if (each.scrollLeft !== left || each.scrollTop !== top) each.scrollTo(left, top);
    return [...new Set(faults)];
  };
})();
