// After the race: how each horse's chance of winning swung, as bands that add up to one.

import { html, show, svg } from "../../dom.js";
import { request } from "../../requests.js";
import { _, percent } from "../../words.js";
import { cloth } from "./horses.js";

// A band thinner than this has no room for its number.
const LABELLED = 0.1;

function bands(state, chances) {
  let tops = Object.values(chances)[0].map(() => 0);
  return state.horses.map(({ name, colour }) => {
    const upper = tops;
    tops = upper.map((top, roll) => top + chances[name][roll]);
    return { name, colour, upper, lower: tops, swing: chances[name] };
  });
}

function area({ colour, upper, lower }) {
  const edge = (heights) => heights.map((height, roll) => `${roll / (heights.length - 1)},${height.toFixed(4)}`);
  return svg("polygon", { "data-colour": colour, points: [...edge(upper), ...edge(lower).reverse()].join(" ") });
}

function label(state, { name, upper, lower, swing }) {
  // The widest stretch of five rolls, so that the number does not sit on a spike.
  const widths = swing.map((_chance, roll) =>
    roll < 2 || roll > swing.length - 3 ? 0 : Math.min(...swing.slice(roll - 2, roll + 3)),
  );
  const roll = widths.indexOf(Math.max(...widths));
  const place = { "--x": roll / (swing.length - 1), "--y": (upper[roll] + lower[roll]) / 2 };
  return widths[roll] >= LABELLED && html("span", place, cloth(state, name));
}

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

export function createChart(table) {
  const element = html("section", { class: "chart panel", hidden: true });

  async function update(state) {
    const report =
      !state.rerun && state.race.status === "finished" && (await request("/page/reports/chances").catch(() => null));
    if (table.state.seq !== state.seq) return;
    element.hidden = !report?.chances;
    if (!element.hidden) show(element, html("h2", {}, _("How the chances swung")), plotOf(state, report.chances));
  }

  return { element, update };
}
