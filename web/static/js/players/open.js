// Opens the Players sheet. Only the host needs it, so it is fetched at the tap.

/** @import { Table } from "../types.js" */
import { loadGame } from "../games.js";
import { notify } from "../notices.js";
import { explain } from "../requests.js";

/** @param {Table} table */
export async function openPlayers(table) {
  const parts = loadGame(table.state.game).then((game) => game.loadPlayerParts?.());
  try {
    const [sheet, own = {}] = await Promise.all([import("../setup/players.js"), parts]);
    sheet.open(table, own);
  } catch (error) {
    notify(explain(error));
  }
}
