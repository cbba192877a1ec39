// The last move with its arithmetic, whose turn it is, and the question at the line.

import { html, show, whenChanged } from "../../dom.js";
import { key } from "../../keys.js";
import { colourNames, signed } from "../../money.js";
import { _ } from "../../words.js";
import { pawnAndName, trotterNamed } from "./horses.js";

export const extras = ({ card, effect, adjusted }) =>
  [
    card && _("trot card {fields}", { fields: signed(card) }),
    adjusted < 0 && _("blocked {fields}", { fields: signed(adjusted) }),
    adjusted > 0 && _("extra {fields}", { fields: signed(adjusted) }),
    { miss: _("Miss a turn"), out: _("Disqualified") }[effect],
  ]
    .filter(Boolean)
    .join(" · ");

export function createCallout() {
  const [total, details] = [html("p", { class: "total" }), html("div", { class: "details" })];
  const element = html("section", { class: "callout", "aria-label": _("Last roll") }, total, details);
  const line = (look, ...content) => html("p", { class: look }, content);

  // A long name is cut short, and never the figures after it.
  function sum(move) {
    const [before, after] = _("{horse}: die {trot}, moves {fields}", { ...move, horse: "\n" }).split("\n");
    return line("aside sum", before, html("bdi", {}, move.horse), after);
  }

  function update(state) {
    const { move, status, order, turn } = state.race;
    element.hidden = status === "finished" && !order.length;
    total.hidden = !move || status === "finished";
    total.textContent = move?.trot ? move.total : "?";
    total.dataset.player = move && trotterNamed(state, move.horse).colour;
    if (status === "finished")
      return show(details, line("headline", order[0] && _("{horse} wins!", { horse: order[0] })));
    const next = turn && trotterNamed(state, turn);
    return show(
      details,
      move?.trot && [sum(move), line("extras", extras(move))],
      next && line("move turn", _("{pawn} to throw.", { pawn: colourNames()[next.colour] })),
      next && !(move && extras(move)) && line("aside", pawnAndName(next), ` (${next.form})`),
    );
  }

  return { element, update };
}

// It lies over the captions, so that the move stays in view.
export function createLineQuestion(table) {
  const element = html("div", { class: "question at-the-line", role: "status" });
  const fill = whenChanged((trotter, back) => {
    element.hidden = !trotter;
    if (!trotter) return;
    const horse = trotter.name;
    const answer = (label, command, look) =>
      key(label, () => table.send({ ...command, horse }), { class: look, "aria-label": `${horse}: ${label}` });
    show(
      element,
      html("p", {}, html("b", {}, pawnAndName(trotter)), _("Over the line?")),
      table.view === "host" && [
        answer(_("Home"), { type: "home" }, "primary"),
        answer(_("Not yet"), { type: "adjust", by: back }),
      ],
    );
  });

  function update(state) {
    const trotter = trotterNamed(state, state.race.arriving[0]);
    fill(trotter && { name: trotter.name, colour: trotter.colour }, state.race.length - 1 - trotter?.progress);
  }

  return { element, update };
}
