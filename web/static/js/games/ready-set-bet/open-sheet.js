// Which race's bets are open on this page: the one that was chosen, or else one that has just finished.

/** @import { State, Table } from "./types.js" */
import { redraw } from "../../redraw.js";

/** @type {number | null} */
let chosen = null;
let inFront = false;
/** @type {{ seq: number, sheet: ReadySetBet.Sheet } | undefined} */
let onScreen;

export const lastSheet = () => onScreen?.sheet;

export const chosenRace = () => chosen;

// Whether the page has been turned from the race to the bets.
export const isTurned = () => inFront;

/** Turns to that race's bets or, with null, to those of the race that has just finished. @param {number | null} number */
export function turnToBets(number) {
  [chosen, inFront] = [number, true];
  redraw();
}

export function turnToRace() {
  [chosen, inFront] = [null, false];
  redraw();
}

/** @param {State} state */
export const openRace = ({ race, rerun }) =>
  rerun ? null : (chosen ?? (race.status === "finished" ? race.number : null));

// The race that an entry is for, unless it says otherwise.
/** @param {State} state */
export const shownRace = (state) => Math.min(openRace(state) ?? Infinity, state.race.number);

/**
 * The open sheet, and the `seq` that it is from. An earlier race's is fetched. Until it comes, the last one stays on
 * the screen, and taps act on that.
 * @param {Table} table
 */
export function openSheet(table) {
  const { seq, sheet, race } = table.state;
  const open = openRace(table.state);
  if (open === null) return (onScreen = undefined);
  const newest = open < race.number ? table.report(`reports/sheet-${open}`) : { seq, sheet };
  if (newest?.seq === seq) onScreen = newest;
  return onScreen;
}
