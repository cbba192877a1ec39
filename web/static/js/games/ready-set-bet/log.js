// The rolls of this race, any of which the host can mend.

/** @import { State, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { createMissedRollChoice } from "../../missed-roll.js";
import { live, liveContent } from "../../redraw.js";
import { _, ngettext } from "../../words.js";
import { horseMovedBy } from "./horses.js";
import { totalKeys } from "./keypad.js";

/** @param {Table} table @param {number} race @param {number} roll @param {number} [seen] */
export function openMend(table, race, roll, seen) {
  /** @param {{ type: "insert" | "correct", total: number } | { type: "strike" }} command */
  const mend = (command) => {
    dialog.close();
    table.send({ ...command, race, roll, seen });
  };
  const { element: choice, isMissed } = createMissedRollChoice();
  const dialog = openDialog(
    _("Roll {roll} of race {number}", { roll, number: race }),
    choice,
    html("p", {}, _("What was the total?")),
    html(
      "div",
      { class: "keypad" },
      totalKeys(table.state, (total) => mend({ type: isMissed() ? "insert" : "correct", total })),
    ),
    button(_("This roll never happened"), () => mend({ type: "strike" })),
  );
}

/** @param {State} state @param {ReadySetBet.LogEntry} entry @param {number} roll @param {(roll: number) => void} [mend] */
export function chip(state, { total, bonus }, roll, mend) {
  const content = [
    html("span", { class: "unseen" }, `${_("Roll {roll}", { roll })}: `),
    html("small", { "aria-hidden": "true" }, roll),
    total ?? "?",
    bonus > 0 && html("em", {}, `+${bonus}`),
  ];
  const look = { class: "chip", "data-colour": horseMovedBy(state, total)?.colour ?? "doubt" };
  return mend ? button(content, () => mend(roll), look) : html("span", look, content);
}

/** @param {number} late */
export const beyondFinish = (late) =>
  late
    ? ngettext("{count} later roll falls after the finish.", "{count} later rolls fall after the finish.", late)
    : "";

/** @param {Table} table */
export function createLog(table) {
  const [heading, list, beyond] = [html("h2"), html("ol", { reversed: true }), html("p", { class: "aside" })];
  const hint = table.view === "host" && html("p", { class: "aside" }, _("Tap a roll to correct it."));
  const element = html("section", { class: "log panel" }, heading, hint, list, beyond);

  /** @param {number} roll */
  const mend = (roll) => openMend(table, table.state.race.number, roll, table.state.seq);
  // Each is drawn by itself, so that a roll landing in mid-tap does not lose the tap.
  /** @param {number} roll */
  const item = (roll) =>
    liveContent(
      html("li"),
      () => table.state.race.log.at(roll - 1),
      (entry) => chip(table.state, entry, roll, table.view === "host" ? mend : undefined),
    );

  return live(element, () => {
    const { log, beyond_finish: late } = table.state.race;
    element.hidden = !log.length;
    heading.textContent = ngettext("{count} roll", "{count} rolls", log.length);
    beyond.textContent = beyondFinish(late);
    while (list.childElementCount > log.length) list.firstChild?.remove();
    while (list.childElementCount < log.length) list.prepend(item(list.childElementCount + 1));
  });
}
