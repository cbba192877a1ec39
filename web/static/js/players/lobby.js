// Before the first race: the one QR code, and who has joined.

/** @import { Table } from "../types.js" */
import { button, html } from "../dom.js";
import { liveContent } from "../redraw.js";
import { _ } from "../words.js";
import { joinButton } from "./join.js";
import { openPlayers } from "./open.js";
import { isOwn } from "./seat.js";
import { joinCode, playerLabel } from "./signs.js";

/** @param {Table} table */
export function createLobby(table) {
  const joined = liveContent(
    html("ul", { class: "joined" }),
    () => table.seating.players,
    (players) =>
      players.length
        ? players.map((player) => html("li", { "aria-current": isOwn(player) && "true" }, playerLabel(player)))
        : html("li", { class: "aside" }, _("Nobody has joined yet.")),
  );
  const players = table.view === "host" && button(_("Players"), () => openPlayers(table));
  return html(
    "div",
    { class: "lobby" },
    joinCode(table),
    joined,
    html("div", { class: "row" }, players, joinButton(table)),
  );
}
