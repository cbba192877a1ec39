// Whose entries this phone makes.

/** @import { Table } from "./types.js" */

/** @param {Table} table */
export const hosts = (table) => table.view === "host";

// Everybody for the host, one for a player's own phone, and nobody for a watcher.
/** @param {Table} table */
export const ownPlayers = (table) =>
  (table.state.bank?.players ?? []).filter(({ name }) => hosts(table) || (table.view !== "tv" && name === table.seat));
