// A player stays the same person, with the same phone, under a new name.

/** @import { State, Table } from "./types.js" */

/** @param {ReadySetBet.Player} player */
export const passName = ({ name, passes }) => passes?.[0] ?? name;

/** @param {State} state @param {string} pass */
export const playerWithPass = ({ players }, pass) => players.find((player) => passName(player) === pass);

let ownPass = "";

/** @param {Table} table */
export function followSeat(table) {
  const { state } = table;
  const own = playerWithPass(state, ownPass) ?? state.players.find(({ name }) => name === table.seat);
  if (own) [ownPass, table.seat] = [passName(own), own.name];
}
