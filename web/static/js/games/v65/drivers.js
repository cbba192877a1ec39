// Who drives each horse of the race, and which of them this phone enters for.

/** @import { State, Table } from "./types.js" */
import { hosts } from "./seat.js";

// A rerun and a quick race have no owners.
/** @param {State} state @param {string | null | undefined} horse */
export const ownerOf = ({ field }, horse) => field.find(({ name }) => name === horse)?.owner;

// Whether it belongs to this phone's player, who may be the host.
/** @param {Table} table @param {string | null | undefined} horse */
export const isOwn = ({ state, seat, view }, horse) => view !== "tv" && ownerOf(state, horse) === seat;

/** @param {Table} table @param {string} horse */
export const entersFor = (table, horse) => hosts(table) || (isOwn(table, horse) && isFollowed(table.state));

/** @param {State} state */
export const isFollowed = ({ race }) => race.status === "running" && !race.on_board;

// It differs from one turn to the next, also of the same horse, and is null while somebody else is to throw.
/** @param {Table} table */
export function ownTurn(table) {
  const { race, rolling, preferences } = table.state;
  if (rolling || preferences.rolls === "companion") return null;
  const trotter = race.trotters.find(({ name }) => name === race.turn);
  const isOn = trotter && isFollowed(table.state) && isOwn(table, trotter.name);
  return isOn ? `${race.number} ${trotter.rounds} ${trotter.name}` : null;
}
