// Follows the caller through a show, such as the payout, so that each part comes up as it is spoken.

/** @import { Table } from "../types.js" */
import { redraw } from "../redraw.js";

// With its remarks turned off the caller says none of it, and the show goes on after this long with no caption.
const [BEFORE_MS, BETWEEN_MS] = [10000, 6000];
// It waits so many times more for a caller who is talking of other things.
const PATIENCE = 2;
const NOT_BEGUN = -1;

/**
 * Gives a function that tells how far a show has come. `opening` is the `unveils` of its first caption, and `parts`
 * those of the rest, in order: none while there is no show. `occasion` changes when there is to be another.
 * @param {Table} table @param {string} opening
 */
export function createUnveiling(table, opening) {
  /** @type {string | undefined} */
  let present;
  /** @type {Table.Utterance | null} */
  let heard = null;
  let [count, timer, isWaiting, wasMissed] = [NOT_BEGUN, 0, false, false];

  /** @param {number} patience */
  function wait(patience) {
    const since = table.caption;
    clearTimeout(timer);
    isWaiting = true;
    timer = setTimeout(
      () => {
        if (table.caption !== since && patience) return wait(patience - 1);
        [count, isWaiting] = [count === NOT_BEGUN ? 1 : count + 1, false];
        redraw();
      },
      count === NOT_BEGUN ? BEFORE_MS : BETWEEN_MS,
    );
  }

  /** @param {string} occasion @param {string[]} parts */
  return (occasion, parts) => {
    const { caption, state } = table;
    const spoken = [opening, ...parts].indexOf(caption?.unveils ?? "");
    const before = count;
    if (!state.rerun) {
      const now = parts.length ? occasion : "";
      if (now !== present) {
        wasMissed = present === undefined && spoken < 0;
        [count, isWaiting] = [wasMissed ? Infinity : NOT_BEGUN, false];
      }
      if (caption !== heard && spoken >= 0) count = Math.max(count, spoken);
      [present, heard] = [now, caption];
      // Once it is over, it stays so when a mend adds a part.
      if (count > parts.length) count = Infinity;
      if (!now || count === Infinity) clearTimeout(timer);
      else if (count !== before || !isWaiting) wait(count < parts.length ? PATIENCE : 0);
    }
    return {
      isDue: parts.length > 0 && count === NOT_BEGUN,
      hasBegun: parts.length > 0 && count !== NOT_BEGUN,
      /** The TV was switched on afterwards. */
      wasMissed,
      isOver: count > parts.length,
      /** How many of the parts are up. */
      count: Math.min(Math.max(0, count), parts.length),
    };
  };
}

/** @typedef {ReturnType<ReturnType<typeof createUnveiling>>} Show */
