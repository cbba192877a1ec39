// The last move with its arithmetic, whose turn it is, and the question at the line.

/** @import { Child } from "../../types.js" */
/** @import { Command, State, Table } from "./types.js" */
import { html } from "../../dom.js";
import { key } from "../../keys.js";
import { colourNames, signed } from "../../money.js";
import { liveContent, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { pawnAndName, present, trotterNamed } from "./horses.js";
import { hosts } from "./seat.js";

/** @param {V65.Move} move */
export const extras = ({ card, effect, adjusted }) =>
  [
    card && _("trot card {fields}", { fields: signed(card) }),
    adjusted < 0 && _("blocked {fields}", { fields: signed(adjusted) }),
    adjusted > 0 && _("extra {fields}", { fields: signed(adjusted) }),
    effect && { miss: _("Miss a turn"), out: _("Disqualified") }[effect],
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {V65.Move} move */
export const arithmetic = ({ horse, trot, fields }) =>
  _("{horse}: die {trot}, moves {fields}", { horse, trot: trot ?? "?", fields });

/** @param {string} look @param {Child[]} content */
const line = (look, ...content) => html("p", { class: look }, content);

// A long name is cut short, and never the figures after it.
/** @param {V65.Move} move */
function sum(move) {
  const [before, after] = arithmetic({ ...move, horse: "\n" }).split("\n");
  return line("aside sum", before, html("bdi", {}, move.horse), after);
}

/** @param {State} state */
function details(state) {
  const { move, status, order, turn } = state.race;
  if (status === "finished") return line("headline", order[0] && _("{horse} wins!", { horse: order[0] }));
  const next = turn && trotterNamed(state, turn);
  return [
    move?.trot && [sum(move), line("extras", extras(move))],
    next && line("move turn", _("{pawn} to throw.", { pawn: colourNames()[next.colour] })),
    next && !(move && extras(move)) && line("aside", pawnAndName(next), ` (${next.form})`),
  ];
}

/** @param {Table} table */
export function createCallout(table) {
  const element = html("section", { class: "callout", "aria-label": _("Last roll") });
  liveContent(
    element,
    () => table.state.race,
    ({ move, status }) => {
      const pawn = move ? trotterNamed(table.state, move.horse).colour : undefined;
      const hidden = !move || status === "finished";
      return [
        html("p", { class: "total", hidden, "data-player": pawn }, move?.trot ? move.total : "?"),
        html("div", { class: "details" }, details(table.state)),
      ];
    },
  );
  return shownWhile(element, () => table.state.race.status !== "finished" || table.state.race.order.length);
}

// It lies over the captions, so that the move stays in view.
/** @param {Table} table */
export function createLineQuestion(table) {
  const element = html("div", { class: "question at-the-line", role: "status" });

  function read() {
    const { arriving, length } = table.state.race;
    if (!arriving.length) return null;
    const { name, colour, progress } = trotterNamed(table.state, arriving[0]);
    return { name, colour, back: present(length) - 1 - progress };
  }

  liveContent(element, read, (trotter) => {
    if (!trotter) return null;
    const horse = trotter.name;
    /** @param {string} label @param {Command} command @param {string} [look] */
    const answer = (label, command, look) =>
      key(label, () => table.send(command), { class: look, "aria-label": `${horse}: ${label}` });
    return [
      html("p", {}, html("b", {}, pawnAndName(trotter)), _("Over the line?")),
      hosts(table) && [
        answer(_("Home"), { type: "home", horse }, "primary"),
        answer(_("Not yet"), { type: "adjust", horse, by: trotter.back }),
      ],
    ];
  });
  return shownWhile(element, read);
}
