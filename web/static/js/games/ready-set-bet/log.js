// The rolls of this race, any of which the host can mend.

import { closeDialogs, openDialog } from "../../dialog.js";
import { button, html, show } from "../../dom.js";
import { field } from "../../forms.js";
import { _, ngettext } from "../../words.js";
import { horseMovedBy } from "./horses.js";
import { totalKeys } from "./keypad.js";

function openMend(table, roll) {
  const seen = table.state.seq;
  const mend = (command) => {
    dialog.close();
    table.send({ ...command, roll, seen });
  };
  const missed = html("input", { type: "checkbox" });
  const dialog = openDialog(
    _("Roll {roll}", { roll }),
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

function chip(state, { total, bonus }, roll, mend) {
  const content = [
    html("span", { class: "unseen" }, `${_("Roll {roll}", { roll })}: `),
    html("small", { "aria-hidden": "true" }, roll),
    total ?? "?",
    bonus > 0 && html("em", {}, `+${bonus}`),
  ];
  const look = { class: "chip", "data-colour": total ? horseMovedBy(state, total).colour : "doubt" };
  return mend ? button(content, () => mend(roll), look) : html("span", look, content);
}

// Of a race that the table has left behind.
export function openRolls(table, { number: race, totals }) {
  function mend(roll) {
    const correct = (total) =>
      table.send({ type: "correct", race, roll, total }).then((taken) => taken && closeDialogs());
    openDialog(
      _("Roll {roll}", { roll }),
      html("p", {}, _("What was the total?")),
      html("div", { class: "keypad" }, totalKeys(table.state, correct)),
    );
  }
  const chips = totals.map((total, index) => html("li", {}, chip(table.state, { total }, index + 1, mend)));
  openDialog(_("Race {number}", { number: race }), html("div", { class: "log" }, html("ol", {}, chips)));
}

export function createLog(table) {
  const [heading, list, beyond] = [html("h2"), html("ol", { reversed: true }), html("p", { class: "aside" })];
  const hint = table.view === "host" && html("p", { class: "aside" }, _("Tap a roll to correct it."));
  const element = html("section", { class: "log panel" }, heading, hint, list, beyond);

  const mend = table.view === "host" && ((roll) => openMend(table, roll));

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
    beyond.textContent = late
      ? ngettext("{count} later roll falls after the finish.", "{count} later rolls fall after the finish.", late)
      : "";
  }

  return { element, update };
}
