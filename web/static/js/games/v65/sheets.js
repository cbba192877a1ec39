// The sheets that few phones ever open. Each is fetched at the tap.

/** @import { Table } from "./types.js" */
import { notFetched } from "../../lost-modules.js";

/** @param {Table} table */
export const fetchBox = (table) => import("./box.js").then(({ openBox }) => openBox(table), notFetched);

/** @param {Table} table */
export const fetchCorrections = (table) =>
  import("./corrections.js").then(({ openCorrections }) => openCorrections(table), notFetched);

/** @param {Table} table @param {string} player */
export const fetchAccount = (table, player) =>
  import("./ledger.js").then(({ openAccount }) => openAccount(table, player), notFetched);

/** @param {Table} table */
export const fetchStepRules = (table) =>
  import("./rules.js").then(({ openStepRules }) => openStepRules(table.state), notFetched);
