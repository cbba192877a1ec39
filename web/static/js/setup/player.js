// One player's sheet: name, colour and removal, and whatever the game adds.

/** @import { Command, PlayerParts, Table } from "../types.js" */
import { ask, openDialog } from "../dialog.js";
import { button, html } from "../dom.js";
import { form } from "../forms.js";
import { live, liveText } from "../redraw.js";
import { _ } from "../words.js";
import { colourKeys } from "../players/colours.js";
import { nameInput } from "../players/name-form.js";

/** @param {Table} table @param {PlayerParts} parts @param {string} player */
export function openPlayer(table, parts, player) {
  const { seq: seen } = table.state;
  const now = () => table.seating.players.find(({ name }) => name === player);
  // Keys show the table as it is now, and forms act on what it was when they were opened.
  /** @param {Command} command */
  async function submit(command) {
    const taken = await table.send({ ...command, seen });
    if (taken) dialog.close();
    return taken;
  }
  const name = nameInput(player, _("Name"));
  const rename = () => submit({ type: "edit-player", player, name: name.value });
  const colours = colourKeys(
    table,
    () => [...table.seating.colours, ...table.seating.spare_colours],
    (colour) => table.send({ type: "edit-player", player, colour }),
    { chosen: () => now()?.colour, swaps: true },
  );
  colours.classList.add("small");
  async function remove() {
    const question = _("{name} leaves the game, and their phone loses its seat.", { name: player });
    if (!now()?.phone || (await ask(question, _("Remove")))) submit({ type: "remove-player", player });
  }
  const phone = () =>
    now()?.phone
      ? _("If the phone is lost, join from another with this name.")
      : _("No phone. One that joins with this name asks you for the seat.");

  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    player,
    form(rename, html("div", { class: "line" }, name, html("button", { class: "whole" }, _("Save")))),
    colours,
    parts.rows?.(table, player, submit),
    html(
      "div",
      { class: "line" },
      liveText(html("span", { class: "aside phone-note" }), phone),
      button(_("Remove"), remove, { class: "whole" }),
    ),
  );
  live(dialog, () => !now() && dialog.close());
}
