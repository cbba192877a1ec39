// Before a race: the runners with their bonus, price and form, and what the table must do first.

/** @import { Child } from "../../../types.js" */
/** @import { Report, Squares, State } from "../types.js" */
import { html } from "../../../dom.js";
import { fitting } from "../../../tv/fitting.js";
import { _, percent } from "../../../words.js";
import { dealtCards } from "../dealt-cards.js";
import { checklist } from "../paddock.js";
import { oddsAreShown } from "../track.js";
import { finishes, rankIn } from "./earlier-races.js";
import { badge, calledName, portrait } from "./horses.js";

/** @param {Squares[string]} [squares] */
function price(squares) {
  const times = squares?.map((square) => square.times);
  const [least, most] = times ? [Math.min(...times), Math.max(...times)] : [];
  return times && (least === most ? `${most}×` : `${least}–${most}×`);
}

/** @param {ReturnType<typeof finishes>} races @param {string} name */
const form = (races, name) =>
  races.map((positions) => {
    const rank = positions ? rankIn(positions, name) : "–";
    return html("b", { class: "placing", "data-rank": rank }, rank);
  });

/** @param {State} state @param {Report} report */
function runners(state, report) {
  const squares = report("reports/board")?.squares;
  const odds = oddsAreShown(state) && report("reports/odds")?.odds;
  const races = finishes(report, state.race.number - 1);
  /** @type {[string, (horse: ReadySetBet.Horse) => Child][]} */
  const columns = [
    [_("Bonus"), ({ bonus }) => (bonus ? `+${bonus}` : "–")],
    [_("Win"), ({ name }) => price(squares?.[`win:${name}`])],
  ];
  if (odds) columns.push([_("Chance"), ({ name }) => percent(odds[`win:${name}`])]);
  if (races.length) columns.push([_("Results"), ({ name }) => form(races, name)]);
  /** @param {ReadySetBet.Horse} horse */
  const row = (horse) =>
    html(
      "li",
      {},
      badge(state, horse.name),
      portrait(state, horse.name, { still: true }),
      fitting("bdi", "", calledName(state, horse.name)),
      columns.map(([, cell]) => fitting("span", "fact", cell(horse))),
    );
  return html(
    "ul",
    { class: "runners" },
    html(
      "li",
      { class: "column-names" },
      columns.map(([label]) => fitting("span", "fact", label)),
    ),
    state.horses.map(row),
  );
}

/** @param {State} state */
function toDo({ race, set_ups: setUps }) {
  const chores = checklist(race.number, setUps[race.number - 1]).map((text) => html("li", {}, text));
  return html(
    "div",
    { class: "to-do" },
    fitting("h3", "", _("Before the race")),
    fitting("ol", "checklist", chores),
    fitting("p", "", _("Betting opens at the start")),
  );
}

/** @param {State} state @param {Report} report @param {string} note */
export const raceCardScreen = (state, report, note) => ({
  name: "race-card",
  title: _("The race card"),
  note,
  seconds: 15,
  draw: () => html("div", { class: "race-card" }, runners(state, report), toDo(state), dealtCards(state, report)),
});

/** @param {State} state @param {Report} report */
export const dealtScreen = (state, report) => ({
  name: "dealt",
  title: _("This race's cards"),
  note: _("Bet on the board's empty slots, counted from the left."),
  seconds: 15,
  draw: () => html("div", { class: "dealt-screen" }, dealtCards(state, report)),
});
