// The evening's awards: a rosette for each, whose winner comes up as the caller names them.

/** @import { Screen, State } from "../types.js" */
/** @import { Show } from "./unveiling.js" */
import { html, svg } from "../dom.js";
import { _ } from "../words.js";
import { fitting } from "./fitting.js";

const PLEATS = 18;

/** A ring of points, at two distances in turn from the middle. @param {number} points @param {number[]} radii */
const star = (points, ...radii) =>
  Array.from({ length: 2 * points }, (_unused, index) => {
    const [turn, radius] = [(Math.PI * index) / points, radii[index % 2]];
    return `${(radius * Math.sin(turn)).toFixed(1)},${(-radius * Math.cos(turn)).toFixed(1)}`;
  }).join(" ");

const rosette = () =>
  svg(
    "svg",
    { class: "rosette", viewBox: "-52 -52 104 136", "aria-hidden": "true" },
    svg("path", { class: "ribbon", d: "M-24 20L-40 76L-24 68L-13 82L0 26L13 82L24 68L40 76L24 20Z" }),
    svg("polygon", { class: "pleats", points: star(PLEATS, 50, 43) }),
    svg("circle", { class: "medal", r: 32 }),
    svg("polygon", { class: "star", points: star(5, 23, 10) }),
  );

/** @param {Table.Awarded} award @param {boolean} isUp @param {boolean} isNew */
const card = ({ title, winner, deed }, isUp, isNew) =>
  html(
    "li",
    { class: isNew ? "given new" : isUp && "given" },
    rosette(),
    isUp
      ? [fitting("h3", "", title), fitting("bdi", "winner", winner), fitting("p", "", deed)]
      : html("b", { class: "winner" }, "?"),
  );

/** @param {State} state @param {Show} show @returns {Screen} */
export const awardsScreen = ({ awards }, { count, isOver }) => ({
  name: "awards",
  title: _("Tonight's awards"),
  seconds: 15,
  held: !isOver,
  draw: () =>
    html(
      "ol",
      { class: "awards" },
      awards.map((award, index) => card(award, index < count, !isOver && index === count - 1)),
    ),
});
