// The host's choice between following the throws and racing on the board alone.

/** @import { Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { html } from "../../dom.js";
import { field, form, tick } from "../../forms.js";
import { _ } from "../../words.js";

// A quick race that began on the board has no length yet.
/** @param {Table} table */
function askForLength(table) {
  const input = html("input", { name: "fields", type: "number", min: 1, max: 999, required: true });
  async function submit() {
    if (!(await table.send({ type: "length", fields: Number(input.value) }))) return;
    dialog.close();
    table.send({ type: "on-board", on: false });
  }
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    _("Length in fields"),
    form(
      submit,
      field(_("Fields from the start to just over the line"), input),
      html("button", { class: "primary" }, _("Save")),
    ),
  );
}

/** @param {Table} table */
export const boardTick = (table) =>
  tick(
    _("We race on the board"),
    () => table.state.rules.on_board,
    (on) => {
      const { mode, race } = table.state;
      return !on && mode !== "game" && !race.length ? askForLength(table) : table.send({ type: "on-board", on });
    },
  );
