// After the race: how each horse's chance of winning swung, as bands that add up to one.

/** @import { State, Table } from "./types.js" */
import { html, svg } from "../../dom.js";
import { liveContent } from "../../redraw.js";
import { _, percent } from "../../words.js";
import { cloth } from "./horses.js";

// A band thinner than this has no room for its number.
const LABELLED = 0.1;

/** @typedef {Readonly<Record<string, readonly number[]>>} Chances */
/** @typedef {ReturnType<typeof bands>[number]} Band */

/** @param {State} state @param {Chances} chances */
function bands(state, chances) {
  let tops = Object.values(chances)[0].map(() => 0);
  return state.horses.map(({ name, colour }) => {
    const upper = tops;
    tops = upper.map((top, roll) => top + chances[name][roll]);
    return { name, colour, upper, lower: tops, swing: chances[name] };
  });
}

/** @param {Band} band */
function area({ colour, upper, lower }) {
  /** @param {number[]} heights */
  const edge = (heights) => heights.map((height, roll) => `${roll / (heights.length - 1)},${height.toFixed(4)}`);
  return svg("polygon", { "data-colour": colour, points: [...edge(upper), ...edge(lower).reverse()].join(" ") });
}

/** @param {State} state @param {Band} band */
function label(state, { name, upper, lower, swing }) {
  // The widest stretch of five rolls, so that the number does not sit on a spike.
  const widths = swing.map((_chance, roll) =>
    roll < 2 || roll > swing.length - 3 ? 0 : Math.min(...swing.slice(roll - 2, roll + 3)),
  );
  const roll = widths.indexOf(Math.max(...widths));
  const place = { "--x": roll / (swing.length - 1), "--y": (upper[roll] + lower[roll]) / 2 };
  return widths[roll] >= LABELLED && html("span", place, cloth(state, name));
}

/** @param {State} state @param {Chances} chances */
export function plotOf(state, chances) {
  const all = bands(state, chances);
  const peaks = all.map(({ name, swing }) =>
    _("Horse {horse} peaked at {chance}", { horse: name, chance: percent(Math.max(...swing)) }),
  );
  return [
    html(
      "div",
      { class: "plot", role: "img", "aria-label": peaks.join(". ") },
      svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, all.map(area)),
      all.map((band) => label(state, band)),
    ),
    html("p", { class: "axis" }, html("span", {}, _("Start")), html("span", {}, _("Finish"))),
  ];
}

/** @param {Table} table */
export function createChart(table) {
  const element = html("section", { class: "chart panel", hidden: true });
  function read() {
    const { race, rerun } = table.state;
    if (rerun || race.status !== "finished") return null;
    return table.report("reports/chances", `${race.number} ${race.rolls}`)?.chances ?? null;
  }
  return liveContent(element, read, (chances) => {
    element.hidden = !chances;
    return chances && [html("h2", {}, _("How the chances swung")), plotOf(table.state, chances)];
  });
}
