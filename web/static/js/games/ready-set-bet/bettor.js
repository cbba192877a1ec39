// Whose tokens this phone is entering. A player's is their own until all are in; the host's can be anybody's.

/** @import { State, Table } from "./types.js" */
import { notify } from "../../notices.js";
import { redraw } from "../../redraw.js";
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
  // The player whose board was asked for, or "" for nobody's. `inTurn`: the host is going round the table.
  /** @type {{ about: string, name: string, inTurn?: boolean } | undefined} */
  let asked;
  /** @param {ReadySetBet.Sheet} sheet */
  const about = (sheet) => `${table.state.number} ${sheet.number}`;

  /** @param {ReadySetBet.Sheet} sheet */
  function wanted(sheet) {
    const { state, isHost, seat } = table;
    const mustWait = sheet.number === state.race.number && isStopped(state);
    if (!isHost && (mustWait || state.step === "game-over")) return "";
    if (asked?.about === about(sheet)) return asked.name;
    return !mustWait && (sheet.waiting.includes(seat) || !sheet.outcomes) ? seat : "";
  }

  function owner(sheet = openSheet(table)?.sheet) {
    const name = sheet && accountOf(sheet, wanted(sheet))?.player;
    return table.state.players.find((player) => player.name === name);
  }

  /** @param {string} name */
  function choose(name) {
    const sheet = openSheet(table)?.sheet;
    if (!sheet) return;
    asked = { about: about(sheet), name, inTurn: name !== table.seat && sheet.waiting.includes(name) };
    turnToBets(chosenRace());
  }

  // Off the board, with tokens perhaps still to come. A player's own is there again when they come back.
  function leave() {
    if (table.isHost && (owner()?.name !== table.seat || openSheet(table)?.sheet.outcomes)) return choose("");
    const hasResult = !openSheet(table)?.sheet.waiting.includes(table.seat) && openSheet(table)?.sheet.outcomes;
    asked = undefined;
    return hasResult ? redraw() : turnToRace();
  }

  /** @param {string} name */
  const hasNoPhone = (name) => table.seating.players.some((player) => player.name === name && !player.phone);

  // At a finish. Where nobody has a phone of their own, the host begins with the first player.
  function begin() {
    const { sheet, players } = table.state;
    const [first] = sheet.waiting;
    if (!asked?.name) asked = undefined;
    if (!table.isHost || asked?.about === about(sheet) || !first || !players.every(({ name }) => hasNoPhone(name)))
      return;
    asked = { about: about(sheet), name: first, inTurn: true };
  }

  // All of that player's tokens are in. The host goes on to the next who has no phone.
  function finish() {
    const [sheet, name] = [openSheet(table)?.sheet, owner()?.name ?? ""];
    if (!sheet) return;
    const { inTurn } = asked?.about === about(sheet) ? asked : { inTurn: false };
    asked = undefined;
    if (name === table.seat) return sheet.outcomes ? turnToBets(chosenRace()) : turnToRace();
    const account = accountOf(sheet, name);
    const next = sheet.waiting.find((one) => one !== name && hasNoPhone(one));
    // An earlier race's sheet may not have the last token yet.
    if (account && sheet.outcomes && sheet.number === table.state.race.number)
      notify(`${name}: ${gainOrLoss(gainOf(account))}`);
    return choose(inTurn && next ? next : "");
  }

  return { owner, begin, choose, leave, finish };
}
