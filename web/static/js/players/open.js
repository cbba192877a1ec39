// Opens the Players sheet. Only the host needs it, so it is fetched at the tap.

/** @import { Table } from "../types.js" */
import { loadGame } from "../games.js";
import { notFetched } from "../lost-modules.js";

/** @param {Table} table */
export async function openPlayers(table) {
  const parts = loadGame(table.state.game).then((game) => game.loadPlayerParts?.());
  try {
    const [sheet, own = {}] = await Promise.all([import("../setup/players.js"), parts]);
    sheet.open(table, own);
  } catch (error) {
    notFetched(error);
  }
}
