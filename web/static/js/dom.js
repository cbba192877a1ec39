// Builds elements. Text only ever goes in as text, so a name full of markup stays a name.

/** @import { Child, Properties } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";

/** @template {HTMLElement | SVGElement} E @param {E} element @param {Properties} properties @param {Child} children */
function fill(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value === false || value === undefined) continue;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return show(element, children);
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {Properties} properties @param {Child[]} children */
export const html = (tag, properties = {}, ...children) => fill(document.createElement(tag), properties, children);

/** @template {keyof SVGElementTagNameMap} Tag @param {Tag} tag @param {Properties} properties @param {Child[]} children */
export const svg = (tag, properties = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), properties, children);

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [String(child)] : [];
}

/** @template {Element} E @param {E} element @param {Child[]} children */
export function show(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Properties} properties */
export const button = (label, onclick, properties = {}) =>
  html("button", { type: "button", onclick, ...properties }, label);

// For what is to happen once when something changes, such as a scroll or an animation. Values are compared as JSON.
/** @template {unknown[]} Values @param {(...values: Values) => unknown} act @returns {(...values: Values) => void} */
export function whenChanged(act) {
  let last = "";
  return (...values) => {
    const now = JSON.stringify(values);
    if (now !== last) act(...values);
    last = now;
  };
}

/** @param {Element} element @param {string} name */
export function restartAnimation(element, name) {
  element.classList.remove(name);
  void element.getBoundingClientRect();
  element.classList.add(name);
}

/**
 * Keeps `--cqw` and `--cqh` at a hundredth of the element's width and height, as old browsers have no container units.
 * @template {HTMLElement} E @param {E} element @param {(size: DOMRectReadOnly) => unknown} [onResize]
 */
export function measured(element, onResize) {
  new ResizeObserver(([{ contentRect }]) => {
    element.style.setProperty("--cqw", `${contentRect.width / 100}px`);
    element.style.setProperty("--cqh", `${contentRect.height / 100}px`);
    onResize?.(contentRect);
  }).observe(element);
  return element;
}

// crypto.randomUUID is missing on plain HTTP.
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");

// For a new game's shuffles.
export const randomSeed = () => Math.floor(Math.random() * 1e9);
