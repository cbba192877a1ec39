// Choosing the next game.

import { closeDialogs, openDialog } from "./dialog.js";
import { button, html } from "./dom.js";
import { gameNames, loadGame } from "./games.js";
import { notify } from "./notices.js";
import { explain } from "./requests.js";
import { _ } from "./words.js";

export function openNewGame(table) {
  const seen = table.state.seq;
  const start = (command) =>
    table.send({ type: "new-game", seen, ...command }).then((taken) => taken && closeDialogs());
  const choose = (game) =>
    loadGame(game).then(
      ({ setUp }) => setUp(table, (options) => start({ game, ...options })),
      (error) => notify(explain(error)),
    );
  openDialog(
    _("New game"),
    html("p", {}, _("The present game is kept in the history, and can be resumed.")),
    Object.entries(gameNames()).map(([game, name]) => button(name, () => choose(game), { class: "primary" })),
  );
}
