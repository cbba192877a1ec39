// The host's Players sheet, in any game: the QR code, the lock, and a row for each player.

/** @import { PlayerParts, Table } from "../types.js" */
/** @import { Colour } from "../players/colours.js" */
import { openDialog } from "../dialog.js";
import { button, html } from "../dom.js";
import { tick } from "../forms.js";
import { notify } from "../notices.js";
import { liveContent, liveText, shownWhile } from "../redraw.js";
import { explain, request } from "../requests.js";
import { _ } from "../words.js";
import { joinButton } from "../players/join.js";
import { joinCode, playerLabel } from "../players/signs.js";
import { nameForm, nameInput } from "../players/name-form.js";
import { openPlayer } from "./player.js";

// It stays open, for the next name.
/** @param {Table} table @param {PlayerParts} parts */
function openNewcomer(table, parts) {
  const name = nameInput("", _("Name"));
  const own = parts.newcomer?.(table);
  /** @param {string} typed @param {Colour} [colour] */
  async function add(typed, colour) {
    const command = /** @type {Table.AnyCommand} */ ({ type: "join", name: typed, colour, ...own?.fields() });
    if (!(await table.send(command, { words: `${_("Add")}: ${typed}` })) || name.value !== typed) return;
    name.value = "";
    name.focus();
  }
  const { element } = nameForm(table, name, () => _("Then tap the colour that they play with."), add);
  openDialog(_("Add a name"), element, own?.element);
  name.focus();
}

/** @param {Table} table @param {PlayerParts} parts */
function playerList(table, parts) {
  const read = () => table.seating.players.map((player) => ({ player, note: parts.note?.(table, player.name) }));
  return liveContent(html("div", { class: "player-list" }), read, (rows) =>
    rows.map(({ player, note }) =>
      button([playerLabel(player), note && html("small", {}, note)], () => openPlayer(table, parts, player.name)),
    ),
  );
}

/** @param {Table} table @param {PlayerParts} parts */
export function open(table, parts) {
  /** @param {boolean} locked */
  const lock = (locked) => request("/page/lock", { locked }).catch((error) => notify(explain(error)));
  const address = () => table.report("watch")?.link.replace(/^http:\/\/|\/$/g, "");
  const isOpen = () => table.seating.colours.length > 0;
  openDialog(
    _("Players"),
    html(
      "div",
      { class: "ways-in" },
      joinCode(table),
      shownWhile(
        button(_("Add a name"), () => openNewcomer(table, parts)),
        isOpen,
      ),
      joinButton(table),
      tick(_("Lock the table"), () => table.seating.locked, lock),
      liveText(html("p", { class: "aside" }), address),
    ),
    shownWhile(html("p", {}, _("Nobody new can join this game.")), () => !isOpen()),
    playerList(table, parts),
  );
}
