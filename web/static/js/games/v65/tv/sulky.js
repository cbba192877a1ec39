// A trotter in harness, with its driver and wheel in the pawn's colour.

import { html, svg } from "../../../dom.js";
import { galloper } from "../../../tv/galloper.js";

// A trotter moves its legs in diagonal pairs, and keeps its back level. It is drawn smaller, to leave room behind it.
const HARNESSED = {
  lag: 0.5,
  rocking: 0,
  transform: "translate(58 36) scale(0.71)",
  /** @param {number} swing */
  tack: (swing) => [
    svg("path", { class: "saddle", d: "M92 52Q104 55 116 47L120 80Q106 86 94 82Z" }),
    svg("path", { class: "shaft", d: "M128 66L-10 62L-46 70M-10 62L-34 100L-46 70" }),
    svg("path", { class: "breeches", d: "M-42 60L-10 50L10 58" }),
    svg("path", { class: "silks", d: `M-46 56L${-58 + swing} 22`, "stroke-width": 24 }),
    svg("path", { class: "silks", d: "M-54 24L-36 36L-18 30", "stroke-width": 9 }),
    svg("circle", { class: "skin", cx: -57 + swing, cy: 0, r: 10 }),
    svg("path", { class: "cap", d: `M${-69 + swing} -1a12 12 0 0 1 23 -4l9 4Z` }),
    svg("path", { class: "rein", d: "M-18 30Q90 48 186 56L191 47" }),
    svg("circle", { class: "wheel", cx: -34, cy: 100, r: 27 }),
    svg("circle", { class: "hair", cx: -34, cy: 100, r: 5 }),
  ],
};

// It stands, unless something round it has the class `galloping`.
/** @param {string} colour @param {number} coat */
export const sulky = (colour, coat, { still = false } = {}) =>
  html("span", { class: "sulky", "data-player": colour }, galloper(coat, { still, style: HARNESSED }));
