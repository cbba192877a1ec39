// The pictures on the first screen's tiles, and the shapes that a game draws its own with. Colours are in start.css.

/** @import { Child } from "../types.js" */
import { svg } from "../dom.js";

/** Every picture is 48 high. @param {number} width @param {Child[]} shapes */
export const picture = (width, ...shapes) =>
  svg("svg", { class: "tile-picture", viewBox: `0 0 ${width} 48`, "aria-hidden": "true" }, shapes);

/** @param {string} paint @param {string} d */
export const shape = (paint, d) => svg("path", { class: paint, d });

/** @param {string} paint @param {number} x @param {number} y @param {number} width @param {number} height */
export const box = (paint, x, y, width, height, rx = 2) => svg("rect", { class: paint, x, y, width, height, rx });

/** @param {string} paint @param {number} cx @param {number} cy @param {number} r */
export const disc = (paint, cx, cy, r) => svg("circle", { class: paint, cx, cy, r });

/** @param {string} transform @param {Child[]} shapes */
export const moved = (transform, ...shapes) => svg("g", { transform }, shapes);

/** 100 wide and 62 high. A `steed` has no jockey. @param {string} paint @param {"horse" | "steed"} part */
export const horse = (paint, part = "horse") => svg("use", { class: paint, href: `/static/horse.svg#${part}` });

// The places of the pips on a grid of three by three.
const PIPS = { 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8] };

/** 20 wide, about its middle. @param {keyof typeof PIPS} face @param {string} transform */
const die = (face, transform) =>
  moved(
    transform,
    box("cream", -10, -10, 20, 20, 4),
    PIPS[face].map((place) => disc("ink", (place % 3) * 5 - 5, Math.floor(place / 3) * 5 - 5, 1.9)),
  );

const phone = () => [box("quiet", 0, 0, 28, 46, 5), box("ink", 2, 2, 24, 42, 3.5)];

/** @param {string} paint @param {string} transform */
const banknote = (paint, transform) =>
  moved(transform, box(paint, -22, -12, 44, 24), box("thin", -19, -9, 38, 18), disc("thin", 0, 0, 5));

export const PICTURES = {
  keys: () =>
    picture(
      64,
      die(3, "translate(12 13) rotate(-12) scale(.9)"),
      die(4, "translate(13 35) rotate(10) scale(.9)"),
      [0, 1, 2, 3, 4, 5, 6, 7, 8].map((key) =>
        box(key === 4 ? "gold" : "quiet", 29 + (key % 3) * 12, 7 + Math.floor(key / 3) * 12, 10, 10),
      ),
    ),
  camera: () =>
    picture(
      64,
      shape("beam", "M26 16h12l20 31H6z"),
      box("quiet", 27, 0, 10, 5),
      box("quiet", 18, 3, 28, 17, 4),
      disc("ink", 32, 11.5, 6.5),
      disc("gold", 32, 11.5, 3.5),
      die(5, "translate(23 37) rotate(-10) scale(.75)"),
      die(2, "translate(41 37) rotate(12) scale(.75)"),
    ),
  companion: () =>
    picture(
      64,
      moved("translate(18 1)", phone()),
      die(5, "translate(31 15) rotate(-18) scale(.68)"),
      die(3, "translate(33 33) rotate(20) scale(.68)"),
      shape(
        "gold",
        "M9 8l2 5 5 2-5 2-2 5-2-5-5-2 5-2zM55 24l2 5 5 2-5 2-2 5-2-5-5-2 5-2zM53 6l1 3 3 1-3 1-1 3-1-3-3-1 3-1z",
      ),
    ),
  paper: () =>
    picture(56, banknote("mint", "translate(27 19) rotate(-14)"), banknote("cream", "translate(29 30) rotate(6)")),
  bank: () =>
    picture(
      56,
      moved("translate(6 1)", phone()),
      shape("line", "M13 12h14M13 19h9M13 26h11"),
      [38, 31, 24].map((y) => box("coin", 30, y, 22, 7, 3.5)),
    ),
};
