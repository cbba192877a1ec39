// Rules, in any game: a lesson of a minute, in which each point has a small picture.

/** @import { Child } from "./types.js" */
import { openDialog } from "./dialog.js";
import { html, svg } from "./dom.js";
import { _ } from "./words.js";

/** @typedef {[picture: Child, heading: string, ...sentences: (string | false)[]]} Point A picture is 64 by 48. */

export const [CREAM, GOLD, INK, TURF] = ["#fff6df", "#ffd04a", "#0b1a12", "#35543f"];

/** @param {number} x @param {number} y @param {number} width @param {number} height @param {string} fill */
export const tile = (x, y, width, height, fill) =>
  svg("rect", { x, y, width, height, fill, rx: Math.min(3, width / 4) });

/** @param {number} x @param {number} y @param {string | number} text Centred on that point. */
export const label = (x, y, text, fill = CREAM, size = 12) =>
  svg("text", { x, y: y + size * 0.36, fill, "font-size": size, "font-weight": 800, "text-anchor": "middle" }, text);

/** @param {number} cx @param {number} cy @param {number} r @param {string} fill @param {string | number} [text] */
export const disc = (cx, cy, r, fill, text) => [
  svg("circle", { cx, cy, r, fill }),
  text && label(cx, cy, text, INK, r * (String(text).length > 2 ? 0.8 : 1.3)),
];

// The places of each face's pips, in a grid of three by three.
const PIPS = ["4", "08", "048", "0268", "02468", "023568"];

/** @param {number} x @param {number} y @param {number} face */
export const die = (x, y, face) => [
  tile(x, y, 22, 22, CREAM),
  [...PIPS[face - 1]].map(Number).map((at) => disc(x + 5 + 6 * (at % 3), y + 5 + 6 * Math.floor(at / 3), 2, INK)),
];

/** @param {(string | false)[]} sentences How the companion takes part. @returns {Point} */
export const atThisTable = (...sentences) => [
  [tile(18, 0, 28, 48, CREAM), tile(21, 4, 22, 38, INK), disc(32, 17, 7, GOLD), tile(24, 30, 16, 6, TURF)],
  _("At this table:"),
  ...sentences,
];

// Nothing, if the table has not said.
/** @param {Table.State} state */
export const whoRolls = ({ preferences: { rolls } }) =>
  rolls === "companion"
    ? _("The companion rolls the dice.")
    : rolls === "camera"
      ? _("The camera reads the dice.")
      : rolls === "keys" && _("Each throw is keyed in.");

/** @param {(string | false | null | undefined)[]} sentences */
export const bullets = (...sentences) =>
  html(
    "ul",
    { class: "bullets" },
    sentences.map((sentence) => sentence && html("li", {}, sentence)),
  );

/** @param {Point[]} points @param {Child[]} further Buttons for what a newcomer can do without. */
export function openLesson(points, ...further) {
  const rows = points.map(([picture, heading, ...sentences]) =>
    html(
      "li",
      {},
      svg("svg", { viewBox: "0 0 64 48", "aria-hidden": "true" }, picture),
      html("p", {}, html("b", {}, heading), " ", sentences.filter(Boolean).join(" ")),
    ),
  );
  return openDialog(_("Rules"), html("ol", { class: "lesson" }, rows), html("div", { class: "further" }, further));
}
