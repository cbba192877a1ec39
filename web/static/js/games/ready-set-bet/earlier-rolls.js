// The rolls of a race that the table has left behind, and the keys that complete one which is short of the finish.

/** @import { Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { html, whenChanged } from "../../dom.js";
import { live, liveContent, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { cloth } from "./horses.js";
import { totalKeys } from "./keypad.js";
import { beyondFinish, chip, openMend } from "./log.js";
import { raceName } from "./races.js";

/** @param {Table} table @param {number} race */
export function openRolls(table, race) {
  // They are fetched, so what is on the screen may be older than the table's state.
  const rolls = () => table.report(`reports/rolls-${race}`);
  /** @param {number} total */
  const add = (total) => table.send({ type: "add-roll", race, total, seen: rolls()?.seq }, { again: true });
  /** @param {number} roll */
  const mend = (roll) => openMend(table, race, roll, rolls()?.seq);

  const missing = html(
    "div",
    { class: "stack" },
    html("p", {}, _("Race {number} is short of the finish. Add its missing rolls.", { number: race })),
    html("div", { class: "keypad" }, totalKeys(table.state, add)),
  );
  // The roll that was struck may be far down the sheet.
  const bringIntoSight = whenChanged((short) => short && missing.scrollIntoView({ block: "nearest" }));
  shownWhile(missing, () => rolls()?.finished === false);
  live(missing, () => bringIntoSight(!missing.hidden));
  const positions = liveContent(
    html("p", { class: "row" }),
    () => rolls()?.positions,
    (spaces) =>
      Object.entries(spaces)
        .sort((one, other) => other[1] - one[1])
        .map(([horse, space]) => html("span", {}, cloth(table.state, horse), ` → ${space}`)),
  );
  const list = liveContent(
    html("ol"),
    () => rolls()?.log,
    (log) => log.map((entry, index) => html("li", {}, chip(table.state, entry, index + 1, mend))),
  );
  openDialog(
    raceName(race),
    missing,
    positions,
    html("p", { class: "aside" }, _("Tap a roll to correct it.")),
    html("div", { class: "log" }, list),
    liveContent(html("p", { class: "aside" }), () => rolls()?.beyond_finish, beyondFinish),
  );
}
