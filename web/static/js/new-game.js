// Choosing the next game.

/** @import { Command, Opening, Table } from "./types.js" */
import { closeDialogs, openDialog } from "./dialog.js";
import { button, html } from "./dom.js";
import { gameNames, loadGame } from "./games.js";
import { notify } from "./notices.js";
import { explain } from "./requests.js";
import { _ } from "./words.js";

/** @param {Table} table */
export function openNewGame(table) {
  const seen = table.state.seq;
  /** @param {string} game @param {Opening} opening */
  async function start(game, opening) {
    // The opening comes from that game's own module.
    if (await table.send(/** @type {Command} */ ({ type: "new-game", seen, game, ...opening }))) closeDialogs();
  }
  /** @param {string} game */
  const choose = (game) =>
    loadGame(game).then(
      ({ setUp }) => setUp(table, (opening) => start(game, opening)),
      (error) => notify(explain(error)),
    );
  openDialog(
    _("New game"),
    html("p", {}, _("The present game is kept in the history, and can be resumed.")),
    Object.entries(gameNames()).map(([game, name]) => button(name, () => choose(game), { class: "primary" })),
  );
}
