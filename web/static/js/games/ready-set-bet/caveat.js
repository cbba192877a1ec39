// Why the sums may yet change.

/** @import { State } from "./types.js" */
import { _, ngettext } from "../../words.js";
import { racesUpTo } from "./races.js";

/** Who has not entered all their tokens, in each finished race up to `last`. @param {State} state @param {number} last */
export const notEntered = ({ race, set_ups: setUps }, last) =>
  racesUpTo(Math.min(last, race.status === "finished" ? race.number : race.number - 1)).flatMap((number) =>
    setUps[number - 1].waiting.map((player) => ({ player, race: number })),
  );

/**
 * Races are named unless it is all about the `shown` one. A list of more than `letters` is given as a count.
 * @param {ReturnType<typeof notEntered>} missing @param {number} shown
 */
export function notEnteredText(missing, shown, letters = Infinity) {
  const players = [...new Set(missing.map(({ player }) => player))];
  const listed = players
    .map((player) => {
      const list = missing.flatMap((one) => (one.player === player ? one.race : [])).join(", ");
      return list === String(shown) ? player : `${player} (${_("races: {list}", { list })})`;
    })
    .join(", ");
  const names = listed.length > letters ? ngettext("{count} player", "{count} players", players.length) : listed;
  return _("Tokens not entered: {names}.", { names });
}

/** For the sums after race `last`, or "" if nothing is missing. @param {State} state @param {number} last @param {number} [letters] */
export function caveat(state, last, letters) {
  const [short] = state.unfinished.filter((number) => number <= last);
  if (short) return _("Race {number} is short of the finish. Add its missing rolls.", { number: short });
  const [doubt] = state.questions;
  if (doubt && last === state.race.number)
    return _("Roll {roll} is still in doubt. Give its total, or strike it.", { roll: doubt.roll });
  const missing = notEntered(state, last);
  return missing.length ? notEnteredText(missing, last, letters) : "";
}
