// The racecourse: nine lanes, the red line and the finish.

/** @import { State, Table } from "./types.js" */
import { html, measured, restartAnimation, svg } from "../../dom.js";
import { light } from "../../lights.js";
import { live } from "../../redraw.js";
import { _, percent } from "../../words.js";
import { cloth, ownName } from "./horses.js";

// Nine horses cannot be told apart on a lower track.
const LOWEST_PX = 72;

/** @param {State} state */
export const oddsAreShown = ({ race, preferences, rerun }) =>
  !rerun && race.status !== "finished" && (!race.bets_open || preferences.show_odds);

// The last roll's stay until this one's have come.
/** @param {Table} table */
function allOdds(table) {
  const { race } = table.state;
  return oddsAreShown(table.state) && table.report("reports/odds", `${race.number} ${race.bets_open}`)?.odds;
}

/** @param {Table} table @param {ReadySetBet.Horse} horse */
function createLane(table, { name, colour }) {
  const figure = svg(
    "svg",
    { viewBox: "0 0 100 62", "aria-hidden": "true" },
    svg("use", { href: "/static/horse.svg#horse" }),
  );
  const runner = html("span", { class: "runner" }, light(table.state, name), cloth(table.state, name), figure);
  const [called, odds] = [html("span", { class: "called" }), html("span", { class: "odds" })];
  const lane = html(
    "div",
    { class: "lane", role: "img", "data-horse": name, "data-colour": colour },
    html("span", { class: "trail" }),
    html("span", { class: "label" }, called, odds),
    runner,
  );

  return live(lane, () => {
    const { race, latest, track } = table.state;
    const space = race.positions[name];
    const moved = latest.moments.find(({ kind, horse }) => kind === "move" && horse === name);
    const chances = allOdds(table);
    if (lane.dataset.space && Number(lane.dataset.space) !== space) restartAnimation(runner, "galloping");
    lane.dataset.space = String(space);
    lane.style.setProperty("--space", String(space));
    lane.classList.toggle("moved", Boolean(moved));
    lane.classList.toggle("bonus", Boolean(moved?.bonus));
    lane.classList.toggle("past-halfway", space > track.finish / 2 - 1);
    lane.classList.toggle("winner", space === track.finish);
    called.textContent = ownName(table.state, name);
    odds.textContent = chances ? percent(chances[`win:${name}`]) : "";
    lane.setAttribute(
      "aria-label",
      `${_("Horse {horse} is on space {space}", { horse: name, space })} ${called.textContent}`.trim(),
    );
  });
}

/** @param {Table} table */
export function createTrack(table) {
  const { finish, red_line: redLine } = table.state.track;
  const lanes = table.state.horses.map((horse) => createLane(table, horse));
  const numbers = Array.from({ length: finish }, (_unused, index) => html("span", {}, index + 1));
  const track = html(
    "section",
    { class: "track", "aria-label": _("The track"), "--finish": finish, "--red-line": redLine },
    html("div", { class: "ruler", "aria-hidden": "true" }, numbers),
    html("div", { class: "turf" }, html("i", { class: "red-line" }), html("i", { class: "finish" }), lanes),
  );
  return measured(track, ({ height }) => track.classList.toggle("too-low", height <= LOWEST_PX));
}
