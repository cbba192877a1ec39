// The throws of a race. The host can mend any, or enter its trot card late.

import { openDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { signed } from "../../money.js";
import { _, ngettext } from "../../words.js";
import { cardKeys, trotKeys } from "./keypad.js";

function openThrow(table, roll, { horse, card }, race) {
  const seen = table.state.seq;
  const mend = (command) => (dialog.close(), table.send({ ...command, roll, race, seen }));
  const dialog = openDialog(
    `${_("Roll {roll}", { roll })}: ${horse}`,
    html("p", {}, _("Press what the trot die shows.")),
    html(
      "div",
      { class: "keys" },
      trotKeys((trot) => mend({ type: "correct", trot })),
    ),
    html("h3", {}, _("Trot card")),
    cardKeys(table, () => ({ card }), mend),
    button(_("Not a move"), () => mend({ type: "strike" })),
  );
}

// Newest first. `race` is given for an earlier one.
export function throwChips(table, log, horses, cardsDue, race) {
  const chips = log.map((entry, index) => {
    const [{ horse, trot, card }, roll] = [entry, index + 1];
    const effect = card && `${card[0] || !card[1] ? signed(card[0]) : ""}${{ miss: "❚❚", out: "✕" }[card[1]] ?? ""}`;
    const mark = cardsDue.includes(roll) ? "?" : effect;
    const name = html("span", { class: "unseen" }, `${_("Roll {roll}", { roll })}, ${horse}: `);
    const content = [name, html("small", { "aria-hidden": "true" }, roll), trot ?? "?", mark && html("em", {}, mark)];
    const look = { class: "chip", "data-player": horses.find((one) => one.name === horse).colour };
    const open = () => openThrow(table, roll, entry, race);
    return html("li", {}, table.view === "host" ? button(content, open, look) : html("span", look, content));
  });
  return chips.reverse();
}

export function createLog(table) {
  const [heading, list] = [html("h2"), html("ol", { reversed: true })];
  const element = html("section", { class: "log panel" }, heading, list);
  const fill = whenChanged((log, horses, due) => show(list, throwChips(table, log, horses, due)));

  function update({ race: { log, trotters, cards_due: due } }) {
    element.hidden = !log.length;
    heading.textContent = ngettext("{count} roll", "{count} rolls", log.length);
    fill(
      log,
      trotters.map(({ name, colour }) => ({ name, colour })),
      due,
    );
  }

  return { element, update };
}
