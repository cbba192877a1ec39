// The status page: each device's condition as it changes, and what to do about it.

/** @import { Table } from "../types.js" */
import { openDialog } from "../dialog.js";
import { html } from "../dom.js";
import { healthRows } from "../health.js";
import { live, liveContent } from "../redraw.js";
import { _ } from "../words.js";

/** @param {Table} table @param {() => string[]} names */
export const healthOf = (table, names) =>
  liveContent(
    html("ul", { class: "devices" }),
    () => Object.fromEntries(names().flatMap((name) => (name in table.devices ? [[name, table.devices[name]]] : []))),
    healthRows,
  );

/** @param {Table} table */
export function open(table) {
  const display = html("img", { class: "display", alt: _("Display") });
  openDialog(
    _("Status"),
    healthOf(table, () => Object.keys(table.devices)),
    // The display shows the host code.
    table.isHost && live(display, () => (display.src = `/page/display.png?at=${Date.now()}`)),
  );
}
