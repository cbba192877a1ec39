// Ready Set Bet on the TV: which screens each step shows.

/** @import { Screens } from "../../../types.js" */
/** @import { Show } from "../../../tv/unveiling.js" */
/** @import { Report, State, Table } from "../types.js" */
import { countingScreen, podiumScreen, standingsScreen } from "../../../tv/podium.js";
import { createUnveiling } from "../../../tv/unveiling.js";
import { welcomeScreen } from "../../../tv/welcome.js";
import { _ } from "../../../words.js";
import { dollars } from "../bets.js";
import { caveat } from "../caveat.js";
import { menu, remedy, title } from "../phone-and-tv.js";
import { createCourse } from "./course.js";
import { badge, ranked } from "./horses.js";
import { accountsScreen, boardScreen, cardsScreen } from "./payout.js";
import { payoutScreen } from "./payout-show.js";
import { dealtScreen, raceCardScreen } from "./race-card.js";
import { chartScreen, finishScreen, winnersScreen } from "./results.js";

// The first five are the phone's, for the horses' colours, the chart, the cards and the menu's sheets.
export const styles = [
  "../horses.css",
  "../chart.css",
  "../desk.css",
  "../vip.css",
  "../dealt-cards.css",
  "horses.css",
  "course.css",
  "race-card.css",
  "results.css",
  "payout.css",
  "payout-show.css",
  "dealt-cards.css",
];

// Time to see the winner cross the line.
const RUN_IN_SECONDS = 2.5;
// A longer list of names would be too small to read beside a heading.
const LISTED_LETTERS = 90;

/** @param {State} state */
const note = (state) => caveat(state, state.race.number, LISTED_LETTERS);

/** @param {State} state @param {string} heading */
function standings(state, heading) {
  const { standings: all } = state.sheet;
  return all.length > 0 && standingsScreen(heading, all, dollars, note(state));
}

/** @param {State} state @param {number} number */
const standingsAfter = (state, number) => standings(state, _("Standings after race {number}", { number }));

/** @param {State} state @param {Report} report @param {Table["seating"]} seating */
function beforeTheRace(state, report, seating) {
  const { race, players, set_ups: setUps, sheet } = state;
  const playing = players.filter(({ name }) => setUps[race.number - 1].players.includes(name));
  const welcome = welcomeScreen(state, report, seating, playing);
  const cards = setUps[race.number - 1].companion_deals ? dealtScreen : cardsScreen;
  const card = [raceCardScreen(state, report, note(state)), sheet.cards.length > 0 && cards(state, report)];
  return race.number === 1 ? [welcome, ...card] : [...card, standingsAfter(state, race.number - 1), welcome];
}

/** @param {State} state @param {Report} report */
const afterTheRace = (state, report) => [
  boardScreen(state, report, note(state)),
  cardsScreen(state, report),
  accountsScreen(state, note(state)),
  standingsAfter(state, state.race.number),
  chartScreen(state, report),
];

/** @param {State} state @param {Report} report */
function atTheEnd(state, report) {
  const { standings: all } = state.sheet;
  const soFar = note(state) && _("Standings so far");
  const podium = all.length > 0 && podiumScreen(all, dollars);
  const counting = countingScreen(state.totals);
  if (counting) return [counting, winnersScreen(state, report)];
  return [
    podium && soFar ? { ...podium, title: soFar, note: note(state) } : podium,
    standings(state, soFar || _("Final standings")),
    winnersScreen(state, report),
  ];
}

/** @param {Table} table @returns {Screens<Table>} */
export function createScreens(table) {
  /** @type {ReturnType<typeof createCourse> | undefined} */
  let course;
  const unveil = createUnveiling(table, "payout");

  /** @param {State} state @param {Report} report @param {Show} show */
  function screens(state, report, show) {
    const running = { name: "course", draw: () => (course ??= createCourse(state)).draw(state, report) };
    if (state.step === "game-over") return atTheEnd(state, report);
    if (state.race.status === "waiting") return beforeTheRace(state, report, table.seating);
    if (state.race.status === "running") return [running];
    const finish = [{ ...running, once: true, seconds: RUN_IN_SECONDS }, finishScreen(state)];
    if (state.rerun) return finish;
    // The accounts would give the show away.
    if (show.isDue) return [...finish, boardScreen(state, report, note(state))];
    if (!show.hasBegun || show.wasMissed) return [...finish, ...afterTheRace(state, report)];
    return [payoutScreen(state, show), ...afterTheRace(state, report), finishScreen(state)];
  }

  /** @param {State} state @param {Report} report */
  function programme(state, report) {
    const { number, status } = state.race;
    // A correction that changes the winner is a new finish.
    const winner = status === "finished" ? ranked(state, 1) : "";
    const show = unveil(
      `${state.number} ${number} ${winner}`,
      state.sheet.payout.map(({ player }) => `payout:${player}`),
    );
    return {
      step: `${state.step} ${number} ${status} ${winner} ${state.totals?.standings.length} ${show.hasBegun}`,
      screens: screens(state, report, show),
    };
  }

  return {
    programme,
    title,
    remedy: remedy(),
    figure: (state, horse) => [badge(state, horse), ` → ${state.race.positions[horse]}`],
    ...menu(table),
  };
}
