// The keys of the button box, on the page.

/** @import { State, Table } from "./types.js" */
import { html } from "../../dom.js";
import { key } from "../../keys.js";
import { live } from "../../redraw.js";
import { _ } from "../../words.js";

/** @param {State} state @param {(total: number) => unknown} press */
export const totalKeys = (state, press) =>
  state.horses.flatMap(({ totals, colour }) =>
    totals.map((total) => key(total, () => press(total), { "data-colour": colour })),
  );

/** @param {Table} table */
export function createKeypad(table) {
  const totals = totalKeys(table.state, (total) => table.send({ type: "roll", total }));
  const undo = key(_("Undo"), () => table.send({ type: "undo" }), { class: "undo" });

  return live(html("section", { class: "keypad", "aria-label": _("Keypad") }, totals, undo), () => {
    const { race, questions, can_undo: canUndo } = table.state;
    for (const total of totals) total.disabled = race.status === "finished" && !questions.length;
    undo.disabled = !canUndo;
  });
}
