// Who won: the finish of a race, how its chances swung, and the winners of the whole game.

/** @import { Report, State } from "../types.js" */
import { html } from "../../../dom.js";
import { fitting } from "../../../tv/fitting.js";
import { confetti } from "../../../tv/podium.js";
import { _ } from "../../../words.js";
import { kindNames } from "../bets.js";
import { plotOf } from "../chart.js";
import { raceName } from "../races.js";
import { finishes, rankIn } from "./earlier-races.js";
import { badge, calledName, inOrder, portrait, ranked } from "./horses.js";

/** @param {State} state @param {string} name */
function placing(state, name) {
  const rank = state.race.ranks[name];
  const { win, place, show } = kindNames();
  return html(
    "li",
    { "data-rank": rank },
    html("b", { class: "placing", "data-rank": rank }, rank),
    badge(state, name),
    fitting("bdi", "", calledName(state, name)),
    fitting("b", "paid", [win, place, show][rank - 1]),
    html("span", { class: "space" }, state.race.positions[name]),
  );
}

/** @param {State} state */
export const finishScreen = (state) => ({
  name: "finish",
  seconds: 8,
  draw() {
    const [winner] = ranked(state, 1);
    return html(
      "div",
      { class: "result celebration" },
      confetti(),
      html("div", { class: "victor galloping" }, portrait(state, winner), badge(state, winner)),
      fitting("h2", "", _("{horse} wins!", { horse: calledName(state, winner) })),
      html(
        "ol",
        { class: "placings" },
        inOrder(state).map((name) => placing(state, name)),
      ),
    );
  },
});

/** @param {State} state @param {Report} report */
export const chartScreen = (state, report) => ({
  name: "chart",
  title: _("How the chances swung"),
  seconds: 8,
  draw() {
    const chances = report("reports/chances")?.chances;
    return html("div", { class: "chart" }, chances && plotOf(state, chances));
  },
});

/** @param {State} state @param {Record<string, number>} positions @param {number} number */
function winnerOf(state, positions, number) {
  const [name] = Object.keys(positions).filter((horse) => rankIn(positions, horse) === 1);
  return html(
    "li",
    { class: "galloping" },
    fitting("h3", "", raceName(number)),
    portrait(state, name),
    badge(state, name),
    fitting("bdi", "", calledName(state, name)),
  );
}

/** @param {State} state @param {Report} report */
export const winnersScreen = (state, report) => ({
  name: "winners",
  title: _("Tonight's winning horses"),
  draw: () =>
    html(
      "ol",
      { class: "winning-horses" },
      finishes(report, state.race.number).map((positions, index) => positions && winnerOf(state, positions, index + 1)),
    ),
});
