// Whose tokens this phone is entering. A player's can be their own, and the host's anybody's.

/** @import { State, Table } from "./types.js" */
import { notify } from "../../notices.js";
import { gainOrLoss } from "./bets.js";
import { chosenRace, openSheet, turnToBets, turnToRace } from "./open-sheet.js";

/** @typedef {ReturnType<typeof createBettor>} Bettor */

// From the close of the betting to the finish.
/** @param {State} state */
export const isStopped = ({ race }) => race.status === "running" && !race.bets_open;

/** @param {ReadySetBet.Sheet} sheet @param {string} name */
export const accountOf = (sheet, name) => sheet.accounts.find(({ player }) => player === name);

/** @param {ReadySetBet.Account} account */
export const gainOf = ({ before, after }) => after - before;

/** @param {Table} table */
export function createBettor(table) {
  // The player whose board was asked for, or "" for nobody's. `owing`: they had tokens to enter then.
  /** @type {{ about: string, name: string, owing: boolean } | undefined} */
  let asked;
  /** @param {ReadySetBet.Sheet} sheet */
  const about = (sheet) => `${table.state.number} ${sheet.number}`;

  /** @param {ReadySetBet.Sheet} sheet */
  function wanted(sheet) {
    const { state, isHost, seat } = table;
    const mustWait = sheet.number === state.race.number && isStopped(state);
    if (!isHost && (mustWait || state.step === "game-over")) return "";
    const isOwing = sheet.waiting.includes(seat);
    // A photo may settle the race meanwhile.
    if (asked?.about === about(sheet)) return asked.name === seat && asked.owing && !isOwing ? "" : asked.name;
    // A photo comes first, unless the player has begun by hand or the board has been cleared for another race.
    const isCleared = sheet.number < state.race.number - Number(state.race.status === "waiting");
    const byHand = isCleared || sheet.tokens.some(({ player }) => player === seat);
    return !mustWait && (!sheet.outcomes || (isOwing && (byHand || !table.photos.can_read))) ? seat : "";
  }

  function owner(sheet = openSheet(table)?.sheet) {
    const name = sheet && accountOf(sheet, wanted(sheet))?.player;
    return table.state.players.find((player) => player.name === name);
  }

  /** @param {string} name */
  function choose(name) {
    const sheet = openSheet(table)?.sheet;
    if (!sheet) return;
    asked = {
      about: about(sheet),
      name,
      owing: Boolean(sheet.outcomes || name !== table.seat) && sheet.waiting.includes(name),
    };
    turnToBets(chosenRace());
  }

  // Off the board, with tokens perhaps still to come.
  function leave() {
    if (openSheet(table)?.sheet.outcomes || owner()?.name !== table.seat) return choose("");
    asked = undefined;
    return turnToRace();
  }

  /** @param {string} name */
  const hasNoPhone = (name) => table.seating.players.some((player) => player.name === name && !player.phone);

  // At a finish.
  function forgetLeaving() {
    if (!asked?.name) asked = undefined;
  }

  // All of that player's tokens are in. The host goes on to the next who has no phone.
  function finish() {
    const [sheet, name] = [openSheet(table)?.sheet, owner()?.name ?? ""];
    if (!sheet) return;
    const inTurn = asked?.about === about(sheet) && asked.owing;
    asked = undefined;
    if (name === table.seat) return sheet.outcomes ? turnToBets(chosenRace()) : turnToRace();
    const account = accountOf(sheet, name);
    const next = sheet.waiting.find((one) => one !== name && hasNoPhone(one));
    // An earlier race's sheet may not have the last token yet.
    if (account && sheet.outcomes && sheet.number === table.state.race.number)
      notify(`${name}: ${gainOrLoss(gainOf(account))}`);
    return choose(inTurn && next ? next : "");
  }

  return { owner, forgetLeaving, choose, leave, finish };
}
