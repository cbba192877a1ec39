// Makes a screen hold all that is put on it: text in a `.fit` box shrinks, and the items of a `.paged` box take turns.

/** @import { Child } from "../types.js" */
import { html, show } from "../dom.js";

const STEP = 0.93;
// Shares of the full size. Words are broken only if keeping them whole would take less than the first.
const [LEAST_WHOLE, LEAST] = [0.6, 0.2];
/** @type {WeakMap<Element, string>} */
const fitted = new WeakMap();

/** @param {Iterable<Element>} elements */
const htmlOnly = (elements) => [...elements].filter((element) => element instanceof HTMLElement);

/** @param {Element} box */
const overflows = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;

// All the boxes take each step together, which costs one layout and not one for each. Returns those still too full.
/** @param {HTMLElement[]} boxes @param {number} least @param {string} overflowWrap */
function shrink(boxes, least, overflowWrap) {
  for (const { style } of boxes) Object.assign(style, { fontSize: "", overflowWrap });
  let tight = boxes.filter(overflows);
  const full = tight.map((box) => ({ box, size: parseFloat(getComputedStyle(box).fontSize) }));
  for (let share = STEP; tight.length && share >= least; share *= STEP) {
    for (const { box, size } of full) if (tight.includes(box)) box.style.fontSize = `${size * share}px`;
    tight = tight.filter(overflows);
  }
  return tight;
}

/** @param {Element} within */
export function fitText(within) {
  /** @param {Element} box */
  const asked = (box) => `${box.clientWidth} ${box.clientHeight} ${box.textContent}`;
  const boxes = htmlOnly(within.querySelectorAll(".fit")).filter(
    (box) => fitted.get(box) !== asked(box) || overflows(box),
  );
  shrink(shrink(boxes, LEAST_WHOLE, "normal"), LEAST, "anywhere");
  for (const box of boxes) fitted.set(box, asked(box));
}

// By the items' own edges, because the text in them has not been fitted yet.
/** @param {Element} box */
const isOverfull = ({ lastElementChild: last, clientHeight }) =>
  last instanceof HTMLElement && last.offsetTop + last.offsetHeight > clientHeight + 1;

// An item too tall for any page is continued in copies of itself, each with some of its list's rows.
/** @param {Element} box @param {HTMLElement} item @returns {HTMLElement[]} */
function split(box, item) {
  box.replaceChildren(item);
  const rest = [];
  const rows = [...item.querySelectorAll("li")];
  while (isOverfull(box) && rows.length > 1) {
    rest.unshift(...rows.splice(-1));
    rest[0].remove();
  }
  if (!rest.length) return [item];
  const continued = /** @type {HTMLElement} */ (item.cloneNode(true));
  continued.querySelector("li")?.parentNode?.replaceChildren(...rest);
  return [item, ...split(box, continued)];
}

/** @param {Element} box */
function paginate(box) {
  if (!isOverfull(box)) return [[...box.children]];
  const items = htmlOnly(box.children).flatMap((item) => split(box, item));
  const pages = [];
  box.replaceChildren();
  for (const item of items) {
    box.append(item);
    if (!isOverfull(box) || box.children.length === 1) continue;
    // Those beside it go with it, so that no page ends on half a row.
    const above = htmlOnly(box.children).filter((other) => other.offsetTop < item.offsetTop);
    const page = above.length ? above : [...box.children].slice(0, -1);
    pages.push(page);
    for (const done of page) done.remove();
  }
  return [...pages, [...box.children]];
}

// Gives how many pages a screen takes, and a way to show one of them.
/** @param {Element} screen */
export function pagesOf(screen) {
  const box = screen.querySelector(".paged");
  const pages = box ? paginate(box) : [[]];
  return {
    count: pages.length,
    /** @param {number} page */
    turnTo(page) {
      if (box && box.firstChild !== pages[page][0]) box.replaceChildren(...pages[page]);
      fitText(screen);
    },
  };
}

/** @param {keyof HTMLElementTagNameMap} tag @param {string} name @param {Child[]} children */
export const fitting = (tag, name, ...children) => html(tag, { class: `${name} fit` }, children);

/**
 * Gives a function that fills `element`, unless that would change nothing. The same content would be laid out again.
 * @param {Element} element @returns {(...children: Child[]) => void}
 */
export function refilled(element) {
  let last = html("div");
  return (...children) => {
    const next = html("div", {}, children);
    if (next.isEqualNode(last)) return;
    last = /** @type {HTMLDivElement} */ (next.cloneNode(true));
    show(element, [...next.childNodes]);
  };
}
