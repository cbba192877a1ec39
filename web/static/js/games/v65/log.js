// The throws of this race. The host can mend any, or enter its trot card late.

import { closeDialogs, openDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { signed } from "../../money.js";
import { _, ngettext } from "../../words.js";
import { trotterNamed } from "./horses.js";
import { cardKeys, trotKeys } from "./keypad.js";

function openThrow(table, roll, horse) {
  const seen = table.state.seq;
  const mend = (command) => (closeDialogs(), table.send({ ...command, roll, seen }));
  openDialog(
    `${_("Roll {roll}", { roll })}: ${horse}`,
    html("p", {}, _("Press what the trot die shows.")),
    html(
      "div",
      { class: "keys" },
      trotKeys((trot) => mend({ type: "correct", trot })),
    ),
    html("h3", {}, _("Trot card")),
    cardKeys(table, (effect) => mend({ type: "card", ...effect })),
    button(_("Not a move"), () => mend({ type: "strike" })),
  );
}

export function createLog(table) {
  const [heading, list] = [html("h2"), html("ol", { reversed: true })];
  const element = html("section", { class: "log panel" }, heading, list);

  const fill = whenChanged((throws) => {
    const chips = throws.map(({ horse, colour, trot, mark }, index) => {
      const roll = index + 1;
      const name = html("span", { class: "unseen" }, `${_("Roll {roll}", { roll })}, ${horse}: `);
      const content = [name, html("small", { "aria-hidden": "true" }, roll), trot ?? "?", mark && html("em", {}, mark)];
      const look = { class: "chip", "data-player": colour };
      return html(
        "li",
        {},
        table.view === "host"
          ? button(content, () => openThrow(table, roll, horse), look)
          : html("span", look, content),
      );
    });
    show(list, chips.reverse());
  });

  function update(state) {
    const { log, cards_due: due } = state.race;
    const mark = ({ card }, roll) =>
      due.includes(roll) ? "?" : card && ({ miss: "❚❚", out: "✕" }[card[1]] ?? signed(card[0]));
    element.hidden = !log.length;
    heading.textContent = ngettext("{count} roll", "{count} rolls", log.length);
    fill(
      log.map((entry, index) => ({
        ...entry,
        colour: trotterNamed(state, entry.horse).colour,
        mark: mark(entry, index + 1),
      })),
    );
  }

  return { element, update };
}
