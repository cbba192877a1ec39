// The list of past games, with each one's winners and standings.

/** @import { Table } from "./types.js" */
import { openDialog } from "./dialog.js";
import { button, html } from "./dom.js";
import { gameNames } from "./games.js";
import { notify } from "./notices.js";
import { openPastGame, raceTitle, resumeButton, summary } from "./past-game.js";
import { explain, request } from "./requests.js";
import { _ } from "./words.js";

/** @param {Table} table @param {Table.Outline} game */
function gameCard(table, game) {
  const { number, over, winners, unreadable } = game;
  if (unreadable) return html("p", { class: "panel" }, _("Game {number} is damaged, and cannot be read.", { number }));
  return html(
    "article",
    { class: "panel game" },
    html("h3", {}, gameNames()[game.game]),
    summary(table, game),
    html(
      "ul",
      { class: "winners" },
      winners.map((_winner, index) => html("li", {}, raceTitle(table, game, index + 1))),
    ),
    html(
      "div",
      { class: "row" },
      button(_("Open"), () => openPastGame(table, game)),
      !over && resumeButton(table, game),
    ),
  );
}

/** @param {Table} table */
export function openHistory(table) {
  const list = html("div", { class: "stack" });
  let before = "";
  const older = button(_("Older games"), load, { hidden: true });

  async function load() {
    older.hidden = true;
    try {
      /** @type {Table.HistoryPage} */
      const { games, more } = await request(`/api/games?before=${before}`);
      const played = games.filter(
        ({ winners, standings, unreadable, untouched }) =>
          unreadable || (!untouched && (winners.length || standings.length)),
      );
      list.append(...played.map((game) => gameCard(table, game)));
      before = String(games.at(-1)?.number);
      older.hidden = !more;
      if (!list.children.length && !more) list.append(html("p", {}, _("No game has been played yet.")));
    } catch (error) {
      notify(explain(error));
    }
  }

  openDialog(_("History"), list, older);
  load();
}
