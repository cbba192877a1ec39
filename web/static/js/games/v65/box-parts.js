// The printed parts of the box: which are missing, who is copying one, and which this phone may change.

/** @import { BoxPart, State, Table } from "./types.js" */
import { _ } from "../../words.js";

/** @param {BoxPart["part"]} part @param {number} count @returns {BoxPart[]} */
const numbered = (part, count) => Array.from({ length: count }, (_unused, index) => ({ part, number: index + 1 }));

export const [HORSES, RACES] = [numbered("horses", 20), numbered("races", 6)];
/** @type {BoxPart[]} */
export const [TRACK, LOAN] = [{ part: "track" }, { part: "loan" }];

/** @param {State} state @param {BoxPart} part */
export function isMissing({ box }, { part, number }) {
  if (part === "track") return !box.track.short || !box.track.long;
  return part === "loan" ? !box.loan : !box[part].some((one) => one.number === number);
}

// A race on the board needs no length.
/** @param {State} state */
export const missingParts = (state) =>
  [...HORSES, ...RACES, ...(state.rules.on_board ? [] : [TRACK]), LOAN].filter((part) => isMissing(state, part));

// What the game cannot go on without.
/** @param {State} state @returns {BoxPart | undefined} */
export function wanted({ step, race, rules, bank }) {
  if (!bank || (bank.due && step !== "line-up")) return undefined;
  if (!bank.programme) return RACES[race.number - 1];
  if (step === "line-up" && !race.length && !rules.on_board) return TRACK;
  return bank.due ? undefined : LOAN;
}

/** @param {V65.Copier[]} copiers @param {BoxPart} wanted */
const playersAt = (copiers, { part, number }) =>
  copiers.filter((one) => one.part === part && one.number === (number ?? null)).map(({ player }) => player);

// Another player who has taken up a missing part.
/** @param {Table} table @param {BoxPart} part */
export const copierOf = ({ state, seat }, part) =>
  isMissing(state, part) ? playersAt(state.copying, part).find((player) => player !== seat) : undefined;

/** @param {Table} table @param {BoxPart} part */
export const isOwnCopy = ({ state, seat }, part) => playersAt(state.copied, part).includes(seat);

/** @param {Table} table @param {BoxPart} part */
export const mayCopy = (table, part) => table.isHost || isMissing(table.state, part) || isOwnCopy(table, part);

/** @param {BoxPart} part */
export const titleOf = ({ part, number = 0 }) =>
  ({
    horses: _("Horse {horse}", { horse: number }),
    races: _("Race {number}", { number }),
    track: _("Length of the track"),
    loan: _("Loan"),
  })[part];
