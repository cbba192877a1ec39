// Makes a screen hold all that is put on it: text in a `.fit` box shrinks, and the items of a `.paged` box take turns.

import { html } from "../dom.js";

const STEP = 0.93;
// Shares of the full size. Words are broken only if keeping them whole would take less than the first.
const [LEAST_WHOLE, LEAST] = [0.6, 0.2];
const fitted = new WeakMap();

const overflows = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;

// All the boxes take each step together, which costs one layout and not one for each. Returns those still too full.
function shrink(boxes, least, overflowWrap) {
  for (const { style } of boxes) Object.assign(style, { fontSize: "", overflowWrap });
  let tight = boxes.filter(overflows);
  const full = new Map(tight.map((box) => [box, parseFloat(getComputedStyle(box).fontSize)]));
  for (let share = STEP; tight.length && share >= least; share *= STEP) {
    for (const box of tight) box.style.fontSize = `${full.get(box) * share}px`;
    tight = tight.filter(overflows);
  }
  return tight;
}

export function fitText(within) {
  const asked = (box) => `${box.clientWidth} ${box.clientHeight} ${box.textContent}`;
  const boxes = [...within.querySelectorAll(".fit")].filter((box) => fitted.get(box) !== asked(box) || overflows(box));
  shrink(shrink(boxes, LEAST_WHOLE, "normal"), LEAST, "anywhere");
  for (const box of boxes) fitted.set(box, asked(box));
}

// By the items' own edges, because the text in them has not been fitted yet.
const isOverfull = ({ lastElementChild: last, clientHeight }) => last.offsetTop + last.offsetHeight > clientHeight + 1;

// An item too tall for any page is continued in copies of itself, each with some of its list's rows.
function split(box, item) {
  box.replaceChildren(item);
  const rest = [];
  const rows = [...item.querySelectorAll("li")];
  while (isOverfull(box) && rows.length > 1) {
    rest.unshift(rows.pop());
    rest[0].remove();
  }
  if (!rest.length) return [item];
  const continued = item.cloneNode(true);
  continued.querySelector("li").parentNode.replaceChildren(...rest);
  return [item, ...split(box, continued)];
}

function paginate(box) {
  if (!box.children.length || !isOverfull(box)) return [[...box.children]];
  const items = [...box.children].flatMap((item) => split(box, item));
  const pages = [];
  box.replaceChildren();
  for (const item of items) {
    box.append(item);
    if (!isOverfull(box) || box.children.length === 1) continue;
    // Those beside it go with it, so that no page ends on half a row.
    const above = [...box.children].filter((other) => other.offsetTop < item.offsetTop);
    pages.push(above.length ? above : [...box.children].slice(0, -1));
    for (const done of pages.at(-1)) done.remove();
  }
  return [...pages, [...box.children]];
}

// Gives how many pages a screen takes, and a way to show one of them.
export function pagesOf(screen) {
  const box = screen.querySelector(".paged");
  const pages = box ? paginate(box) : [[]];
  return {
    count: pages.length,
    turnTo(page) {
      if (box && box.firstChild !== pages[page][0]) box.replaceChildren(...pages[page]);
      fitText(screen);
    },
  };
}

export const fitting = (tag, name, ...children) => html(tag, { class: `${name} fit` }, children);
