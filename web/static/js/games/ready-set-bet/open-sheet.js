// Which race's bets are open on this page: the one whose tab was chosen, or else one that has just finished.

/** @import { State, Table } from "./types.js" */

/** @type {number | null} */
let chosen = null;
/** @type {{ seq: number, sheet: ReadySetBet.Sheet } | undefined} */
let onScreen;

export const lastSheet = () => onScreen?.sheet;

export const chosenRace = () => chosen;

/** @param {number | null} number */
export const chooseRace = (number) => (chosen = number);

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
