// The racecourse: nine lanes, the red line and the finish.

import { html, restartAnimation, svg } from "../../dom.js";
import { light } from "../../lights.js";
import { request } from "../../requests.js";
import { _, percent } from "../../words.js";
import { cloth, ownName } from "./horses.js";

function createLane(state, { name, colour }) {
  const figure = svg(
    "svg",
    { viewBox: "0 0 100 62", "aria-hidden": "true" },
    svg("use", { href: "/static/horse.svg#horse" }),
  );
  const runner = html("span", { class: "runner" }, light(state, name), cloth(state, name), figure);
  const [called, odds] = [html("span", { class: "called" }), html("span", { class: "odds" })];
  const element = html(
    "div",
    { class: "lane", role: "img", "data-horse": name, "data-colour": colour },
    html("span", { class: "trail" }),
    html("span", { class: "label" }, called, odds),
    runner,
  );
  return { name, element, runner, called, odds };
}

export const oddsAreShown = ({ race, preferences, rerun }) =>
  !rerun && race.status !== "finished" && (!race.bets_open || preferences.show_odds);

export function createTrack(table) {
  const { finish, red_line: redLine } = table.state.track;
  const lanes = table.state.horses.map((horse) => createLane(table.state, horse));
  const numbers = Array.from({ length: finish }, (_unused, index) => html("span", {}, index + 1));
  const element = html(
    "section",
    { class: "track", "aria-label": _("The track"), "--finish": finish, "--red-line": redLine },
    html("div", { class: "ruler", "aria-hidden": "true" }, numbers),
    html(
      "div",
      { class: "turf" },
      html("i", { class: "red-line" }),
      html("i", { class: "finish" }),
      lanes.map((lane) => lane.element),
    ),
  );

  async function showOdds(state) {
    const wanted = oddsAreShown(state);
    const report = wanted && (await request("/page/reports/odds").catch(() => null));
    if (table.state.seq !== state.seq && wanted) return;
    for (const { name, odds } of lanes) odds.textContent = report?.odds ? percent(report.odds[`win:${name}`]) : "";
  }

  function update(state) {
    for (const { name, element: lane, runner, called } of lanes) {
      const space = state.race.positions[name];
      const moved = state.latest.moments.find(({ kind, horse }) => kind === "move" && horse === name);
      if (lane.dataset.space && Number(lane.dataset.space) !== space) restartAnimation(runner, "galloping");
      lane.dataset.space = space;
      lane.style.setProperty("--space", space);
      lane.classList.toggle("moved", Boolean(moved));
      lane.classList.toggle("bonus", Boolean(moved?.bonus));
      lane.classList.toggle("past-halfway", space > finish / 2 - 1);
      lane.classList.toggle("winner", space === finish);
      called.textContent = ownName(state, name);
      lane.setAttribute(
        "aria-label",
        `${_("Horse {horse} is on space {space}", { horse: name, space })} ${called.textContent}`.trim(),
      );
    }
    showOdds(state);
  }

  return { element, update };
}
