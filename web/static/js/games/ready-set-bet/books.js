// Beside the betting board: the standings, each player's account, and the host's tools.

/** @import { Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { standingRows } from "../../money.js";
import { live, liveContent, shownWhile } from "../../redraw.js";
import { openPlayers } from "../../players/open.js";
import { _ } from "../../words.js";
import { accountPanels } from "./accounts.js";
import { dollars } from "./bets.js";
import { openCards } from "./cards.js";
import { caveat } from "./caveat.js";
import { openRolls } from "./earlier-rolls.js";
import { openSheet, shownRace } from "./open-sheet.js";
import { createSecondPhotoKey } from "./photo/keys.js";

/** @param {Table} table */
function hostsTools(table) {
  const mend = button(_("Correct a roll of this race"), () => openRolls(table, shownRace(table.state)));
  return html(
    "div",
    { class: "row" },
    button(_("Players"), () => openPlayers(table)),
    button(_("Cards"), () => openCards(table)),
    shownWhile(mend, () => shownRace(table.state) < table.state.race.number),
  );
}

/** @param {Table} table */
export function createBooks(table) {
  const heading = html("h2");
  const [waiting, doubles] = [html("p", { class: "aside waiting" }), html("p", { class: "aside doubles" })];
  const standings = liveContent(
    html("ol", { class: "standings" }),
    () => openSheet(table)?.sheet.standings,
    (all) => standingRows(all, dollars),
  );
  const accounts = liveContent(
    html("div", { class: "accounts" }),
    () => ({ players: table.state.players, all: openSheet(table)?.sheet.accounts ?? [] }),
    ({ players, all }) => accountPanels(players, all, table),
  );
  const tools = table.view === "host" && hostsTools(table);

  return live(
    html("div", { class: "books" }, heading, standings, waiting, doubles, accounts, createSecondPhotoKey(table), tools),
    () => {
      const sheet = openSheet(table)?.sheet;
      if (!sheet) return;
      const { number } = sheet;
      heading.textContent = sheet.standings.length
        ? _("Standings after race {number}", { number })
        : _("Lit squares pay");
      waiting.textContent = caveat(table.state, number);
      waiting.hidden = !waiting.textContent;
      // The bank counts these itself.
      const counts = Object.entries(sheet.doubles).map(([dice, count]) => `${count} × ${dice}`);
      doubles.textContent = `${_("Snake Eyes & Boxcars")}: ${counts.join(", ")}`;
      doubles.hidden = sheet.standings.length > 0;
    },
  );
}
