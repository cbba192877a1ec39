// The one way in which the page follows the table. Each part says how to draw itself from `table`, and `redraw` draws
// them all. So a part remembers only what its user has chosen, and calls `redraw` when that changes.

/** @import { Child } from "./types.js" */
import { show, whenChanged } from "./dom.js";

/** @type {WeakMap<Element, (() => void)[]>} */
const drawings = new WeakMap();
/** @type {WeakMap<Element, Record<string, string>>} */
const holdings = new WeakMap();
let drawing = false;

/**
 * Runs `draw` at every redraw while `element` is on the page. Most redraws bring it nothing new, and it must then
 * disturb nothing: it sets texts and attributes, and leaves what can be tapped or typed in to `liveContent`.
 * @template {Element} E @param {E} element @param {() => void} draw
 */
export function live(element, draw) {
  drawings.set(element, [...(drawings.get(element) ?? []), draw]);
  return element;
}

// A button that is built anew, in the same place with the same words, keeps the focus. Else Enter would mean Next.
/** @param {Element} element @param {() => void} refill */
function keepingFocus(element, refill) {
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = document.activeElement;
  const place = buttons().findIndex((button) => button === focused);
  refill();
  const heir = buttons()[place];
  if (heir && heir.textContent === focused?.textContent) heir.focus({ preventScroll: true });
}

/**
 * Fills `element` with what `build` makes of the facts that `read` gives, and again only when they differ as JSON.
 * That keeps focus, typing and a tap that is under way. While `read` gives undefined, the content stays as it is.
 * @template {Element} E @template const F
 * @param {E} element @param {() => F | undefined} read @param {(facts: F) => Child} build
 */
export function liveContent(element, read, build) {
  const fill = whenChanged((/** @type {F} */ facts) => keepingFocus(element, () => show(element, build(facts))));
  return live(element, () => {
    const facts = read();
    if (facts !== undefined) fill(facts);
  });
}

/** @template {Element} E @param {E} element @param {() => Child} read Text only. */
export const liveText = (element, read) =>
  liveContent(
    element,
    () => read() ?? "",
    (text) => text,
  );

/** @template {HTMLElement} E @param {E} element @param {() => unknown} isShown */
export const shownWhile = (element, isShown) => live(element, () => (element.hidden = !isShown()));

/** @template {Element} E @param {E} element @param {() => unknown} isPressed */
export const pressedWhile = (element, isPressed) =>
  live(element, () => element.setAttribute("aria-pressed", String(Boolean(isPressed()))));

/**
 * Gives `element` each class while something inside it matches that class's selector, as old browsers have no `:has`.
 * @template {Element} E @param {E} element @param {Record<string, string>} selectors By class.
 */
export function classWhileHolding(element, selectors) {
  holdings.set(element, selectors);
  return element;
}

// From the outside in, so that what a part has just built is drawn too, and what it has removed is not.
/** @param {Element} element */
function drawFrom(element) {
  if (element instanceof HTMLDialogElement && !element.open) return;
  for (const draw of drawings.get(element) ?? []) draw();
  for (const child of element.children) drawFrom(child);
  for (const [name, selector] of Object.entries(holdings.get(element) ?? {}))
    element.classList.toggle(name, Boolean(element.querySelector(selector)));
}

/** Draws the page and its open sheets. Called from inside a drawing, it does nothing. */
export function redraw() {
  if (drawing) return;
  drawing = true;
  try {
    drawFrom(document.body);
  } finally {
    drawing = false;
  }
}
