// The host's keys in a race: the trot die, a trot card's effect, and the ways back.

import { openDialog } from "../../dialog.js";
import { html } from "../../dom.js";
import { field, form } from "../../forms.js";
import { key } from "../../keys.js";
import { signed } from "../../money.js";
import { _ } from "../../words.js";

export const trotKeys = (press) => [2, 3, 4, 5].map((trot) => key(trot, () => press(trot), { class: "trot" }));

// `throwOf` gives the `roll` that the keys are for, and its `card` so far. Fields and a missed turn add up, and 0 clears.
export function cardKeys(table, throwOf, send) {
  function play(change, { roll, card } = throwOf()) {
    const [by, effect] = card ?? [0, null];
    if (!change.effect)
      return send({ type: "card", roll, effect: change.by && effect === "miss" ? effect : null, ...change });
    return send({ type: "card", roll, by, effect: change.effect === effect ? null : change.effect });
  }
  function other() {
    const [seen, meant] = [table.state.seq, throwOf()];
    const by = html("input", { name: "by", type: "number", min: -99, max: 99, required: true });
    const submit = () => (dialog.close(), play({ by: Number(by.value), seen }, meant));
    const dialog = openDialog(
      _("Trot card"),
      form(submit, field(_("Fields, + or −"), by), html("button", { class: "primary" }, _("Save"))),
    );
  }
  return [
    html(
      "div",
      { class: "keys" },
      [-3, -2, -1, 0, 1, 2, 3].map((by) => key(signed(by), () => play({ by }))),
    ),
    html(
      "div",
      { class: "keys worded" },
      key(_("Other"), other),
      key(_("Miss a turn"), () => play({ effect: "miss" })),
      key(_("Disqualified"), () => play({ effect: "out" })),
    ),
  ];
}

export function createKeypad(table) {
  const heading = html("h2");
  function throwOf() {
    const { log, cards_due: due } = table.state.race;
    const roll = due.at(-1) ?? log.length;
    return { roll, ...log[roll - 1] };
  }
  const card = html("fieldset", { class: "trot-card" }, heading, cardKeys(table, throwOf, table.send));
  const strike = key(_("Not a move"), () => table.send({ type: "strike", roll: table.state.race.log.length }));
  const element = html(
    "section",
    { class: "trot-keys", "aria-label": _("Keypad") },
    html(
      "div",
      { class: "keys" },
      trotKeys((trot) => table.send({ type: "roll", trot })),
    ),
    card,
    html(
      "div",
      { class: "keys worded" },
      key(_("Skip this horse"), () => table.send({ type: "skip" }, { again: true })),
      strike,
      key(_("Undo"), () => table.send({ type: "undo" })),
    ),
  );

  function update({ race }) {
    const [due, { horse }] = [race.cards_due.at(-1), throwOf()];
    element.hidden = race.status !== "running";
    card.disabled = strike.disabled = !horse;
    card.classList.toggle("due", Boolean(due));
    const texts = [_("Draw a trot card for {horse}", { horse }), _("On a 1 or a 6: trot card for {horse}", { horse })];
    heading.textContent = horse ? texts[due ? 0 : 1] : _("Press what the trot die shows.");
  }

  return { element, update };
}
