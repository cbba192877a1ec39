// V65 on the TV: which screens each step shows.

/** @import { Programme, Report, Screens } from "../../../types.js" */
/** @import { State, Table } from "../types.js" */
import { amount } from "../../../money.js";
import { countingScreen, podiumScreen, standingsScreen } from "../../../tv/podium.js";
import { welcomeScreen } from "../../../tv/welcome.js";
import { _ } from "../../../words.js";
import { fetchRules, figure, remedy, title } from "../phone-and-tv.js";
import { createCourse, finishScreen, onTheBoardScreen, raceCardScreen } from "./racing.js";
import { auctionScreen, sellBackScreen, trainingScreen } from "./stables.js";
import { sulky } from "./sulky.js";
import { correctionScreen, couponScreen, notFinalScreen, toteScreen } from "./tote-board.js";

// The first is the phone's, for the track.
export const styles = ["../oval.css", "parts.css", "racing.css", "stables.css", "tote-board.css"];

// Time to see the last horse come home.
const RUN_IN_SECONDS = 2;

/** @typedef {(state: State, report: Report<Table>, seating: Table["seating"]) => Programme["screens"]} ScreensOf */

/** @param {State} state @param {Report<Table>} report @param {Table["seating"]} seating */
function welcome(state, report, seating) {
  const players = state.bank?.players ?? [];
  return welcomeScreen(state, report, seating, players, (/** @type {number} */ coat) =>
    sulky(["red", "blue", "yellow"][coat], coat),
  );
}

/** @param {State} state */
function standings(state) {
  const { mode, results, bank, standings: all } = state;
  if (bank?.unread.length) return notFinalScreen(state);
  const [number, note] = [results.at(-1)?.race, bank?.players.some(({ debt }) => debt) ? _("Cash less debt") : ""];
  return (
    mode !== "race" && number && standingsScreen(_("Standings after race {number}", { number }), all, amount, note)
  );
}

/** @param {State} state */
const coupon = (state) => state.bank && state.results.length > 0 && couponScreen(state);

// While the table is busy with a step, its screen stays up.
/** @type {Partial<Record<State["step"], ScreensOf>>} */
const STEPS = {
  "set-up": (state, report, seating) => [welcome(state, report, seating)],
  auction(state, report, seating) {
    const begun = state.race.number > 1 || state.bank?.purchases.length || state.bank?.auction?.bid;
    return [!begun && welcome(state, report, seating), auctionScreen(state)];
  },
  training: (state) => [trainingScreen(state)],
  "line-up": (state, report, seating) => [
    raceCardScreen(state),
    coupon(state),
    standings(state),
    welcome(state, report, seating),
  ],
  "sell-back": (state) => [sellBackScreen(state), coupon(state)],
  pools: (state) => [couponScreen(state)],
  "game-over"(state) {
    const waiting = state.bank?.unread.length ? notFinalScreen(state) : countingScreen(state.totals);
    if (waiting) return [waiting, coupon(state)];
    const { standings: all } = state;
    return [podiumScreen(all, amount), standingsScreen(_("Final standings"), all, amount), coupon(state)];
  },
};

/** @param {Table} table @returns {Screens<Table>} */
export function createScreens(table) {
  /** @type {ReturnType<typeof createCourse> | undefined} */
  let course;

  /** @type {ScreensOf} */
  function screens(state, report, seating) {
    const followed = { name: "course", draw: () => (course ??= createCourse()).draw(state) };
    const running = state.race.on_board ? onTheBoardScreen(state) : followed;
    const ofStep = STEPS[state.step];
    if (!state.rerun && ofStep) return ofStep(state, report, seating);
    if (state.race.status !== "finished") return [running];
    const paying = !state.rerun && state.step === "payout";
    return [
      { ...running, once: true, seconds: RUN_IN_SECONDS },
      { ...finishScreen(state), once: paying },
      paying && toteScreen(state),
    ];
  }

  /** @type {Screens<Table>["programme"]} */
  function programme(state, report) {
    const { number, status, order } = state.race;
    const mended = !state.rerun && status !== "running" && state.difference;
    const [own, correction] = [screens(state, report, table.seating), mended && correctionScreen(state, mended)];
    // Between races, what a correction changes is put up at once.
    if (mended && STEPS[state.step])
      return { step: `${state.step} ${number} ${JSON.stringify(state.difference)}`, screens: [correction, ...own] };
    return {
      // A correction that changes the winner is a new finish.
      step: `${state.step} ${number} ${status} ${status === "finished" ? order[0] : ""} ${state.totals?.standings.length}`,
      screens: [...own, correction],
    };
  }

  return { programme, title, figure, remedy: remedy(), menuItems: () => [], openRules: () => fetchRules(table) };
}
