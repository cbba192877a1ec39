// The rolls of this race, any of which the host can mend.

import { openDialog } from "../../dialog.js";
import { button, html, show } from "../../dom.js";
import { field } from "../../forms.js";
import { _, ngettext } from "../../words.js";
import { horseMovedBy } from "./horses.js";
import { totalKeys } from "./keypad.js";

export function openMend(table, { race, roll, seen }) {
  const mend = (command) => {
    dialog.close();
    table.send({ ...command, race, roll, seen });
  };
  const missed = html("input", { type: "checkbox" });
  const dialog = openDialog(
    _("Roll {roll} of race {number}", { roll, number: race }),
    html("p", {}, _("What was the total?")),
    html(
      "div",
      { class: "keypad" },
      totalKeys(table.state, (total) => mend({ type: missed.checked ? "insert" : "correct", total })),
    ),
    field(_("It is a missed roll, from just before this one"), missed),
    button(_("This roll never happened"), () => mend({ type: "strike" })),
  );
}

export function chip(state, { total, bonus }, roll, mend) {
  const content = [
    html("span", { class: "unseen" }, `${_("Roll {roll}", { roll })}: `),
    html("small", { "aria-hidden": "true" }, roll),
    total ?? "?",
    bonus > 0 && html("em", {}, `+${bonus}`),
  ];
  const look = { class: "chip", "data-colour": total ? horseMovedBy(state, total).colour : "doubt" };
  return mend ? button(content, () => mend(roll), look) : html("span", look, content);
}

export const beyondFinish = (late) =>
  late
    ? ngettext("{count} later roll falls after the finish.", "{count} later rolls fall after the finish.", late)
    : "";

export function createLog(table) {
  const [heading, list, beyond] = [html("h2"), html("ol", { reversed: true }), html("p", { class: "aside" })];
  const hint = table.view === "host" && html("p", { class: "aside" }, _("Tap a roll to correct it."));
  const element = html("section", { class: "log panel" }, heading, hint, list, beyond);

  const mend =
    table.view === "host" &&
    ((roll) => openMend(table, { race: table.state.race.number, roll, seen: table.state.seq }));

  // Chips that have not changed stay, so that a roll landing in mid-tap does not lose the tap.
  let shown = [];

  function update(state) {
    const { log, beyond_finish: late } = state.race;
    element.hidden = !log.length;
    heading.textContent = ngettext("{count} roll", "{count} rolls", log.length);
    shown = log.map((entry, index) => {
      const look = JSON.stringify(entry);
      return shown[index]?.look === look
        ? shown[index]
        : { look, item: html("li", {}, chip(state, entry, index + 1, mend)) };
    });
    show(list, shown.map(({ item }) => item).reverse());
    beyond.textContent = beyondFinish(late);
  }

  return { element, update };
}
