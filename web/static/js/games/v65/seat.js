// Whose entries this phone makes, and the links that give players their own phones.

/** @import { Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { html } from "../../dom.js";
import { request } from "../../requests.js";
import { _ } from "../../words.js";
import { playerHeading } from "./horses.js";

/** @param {Table} table */
export const hosts = (table) => table.view === "host";

// Everybody for the host, one for a player's own phone, and nobody for a watcher.
/** @param {Table} table */
export const ownPlayers = (table) =>
  (table.state.bank?.players ?? []).filter(({ name }) => hosts(table) || (table.view !== "tv" && name === table.seat));

/** @param {V65.Player} player */
function invitation(player) {
  const query = new URLSearchParams({ name: player.name });
  const link = html("a", { class: "aside seat-link" });
  /** @type {Promise<{ link: string }>} */
  const answer = request(`/page/seat?${query}`);
  answer.then(
    ({ link: href }) => Object.assign(link, { href, textContent: href }),
    () => {},
  );
  const code = html("img", { class: "qr", src: `/page/seat.svg?${query}`, alt: _("The player's QR code") });
  return html("div", { class: "stack invitation", "data-name": player.name }, playerHeading(player), code, link);
}

/** @param {Table} table */
export const openPhones = (table) =>
  openDialog(
    _("Players' phones"),
    html("p", {}, _("Each player scans their own code, and can then bid, train, enter horses and chips, and sell.")),
    table.state.bank?.players.map(invitation),
  );
