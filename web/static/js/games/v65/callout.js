// The last move with its arithmetic, whose turn it is, and the question at the line.

/** @import { Child } from "../../types.js" */
/** @import { Command, State, Table } from "./types.js" */
import { html, measured, whenChanged } from "../../dom.js";
import { key } from "../../keys.js";
import { colourNames, signed } from "../../money.js";
import { live, liveContent, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { entersFor, isFollowed, isOwn, ownerOf, ownTurn } from "./drivers.js";
import { pawnAndName, present, trotterNamed } from "./horses.js";

const BUZZ = [200, 100, 200];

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
function lastMove(state) {
  const { move, status, order } = state.race;
  if (status === "finished") return line("headline", order[0] && _("{horse} wins!", { horse: order[0] }));
  if (!move) return line("headline", _("They're off!"));
  const pawn = trotterNamed(state, move.horse).colour;
  return [
    html("p", { class: "total", "data-player": pawn }, move.trot ? move.total : "?"),
    html("div", { class: "details" }, move.trot && [sum(move), line("extras", extras(move))]),
  ];
}

/** @param {Table} table */
function createTurn(table) {
  function read() {
    const { state } = table;
    if (!state.race.turn || !isFollowed(state)) return null;
    const { name, colour, form } = trotterNamed(state, state.race.turn);
    return { name, colour, form, owner: ownerOf(state, name), own: Boolean(ownTurn(table)) };
  }
  const element = liveContent(html("div"), read, (next) => {
    if (!next) return null;
    const words = next.own ? _("Your throw!") : _("{pawn} to throw.", { pawn: colourNames()[next.colour] });
    return html(
      "p",
      { class: next.own ? "turn own" : "turn", "data-player": next.colour },
      html("b", {}, words),
      html("span", {}, html("bdi", {}, `${next.name} (${next.form})`), html("bdi", {}, next.owner)),
    );
  });
  const buzz = whenChanged((/** @type {unknown} */ wanted) => wanted && navigator.vibrate?.(BUZZ));
  return live(element, () => {
    const { arriving, cards_due: due, log } = table.state.race;
    const card = due.includes(log.length) && isOwn(table, log.at(-1)?.horse) && log.length;
    buzz(ownTurn(table) ?? (isOwn(table, arriving[0]) ? arriving[0] : card));
  });
}

/** @param {Table} table */
export function createCallout(table) {
  const move = liveContent(
    html("div", { class: "last-move" }),
    () => table.state.race,
    () => lastMove(table.state),
  );
  const element = measured(
    html("section", { class: "callout", "aria-label": _("Last roll") }, move, createTurn(table)),
  );
  return shownWhile(element, () => {
    const { step, race, rerun } = table.state;
    return isFollowed(table.state) || ((step === "race" || rerun) && race.status === "finished" && race.order.length);
  });
}

// It lies over the captions, so that the move stays in view.
/** @param {Table} table */
export function createLineQuestion(table) {
  const element = html("div", { class: "question at-the-line", role: "status" });

  function read() {
    const { arriving, length } = table.state.race;
    if (!arriving.length) return null;
    const { name, colour, progress } = trotterNamed(table.state, arriving[0]);
    return { name, colour, back: present(length) - 1 - progress, asked: entersFor(table, name) };
  }

  liveContent(element, read, (trotter) => {
    if (!trotter) return null;
    const horse = trotter.name;
    /** @param {string} label @param {Command} command @param {string} [look] */
    const answer = (label, command, look) =>
      key(label, () => table.send(command), { class: look, "aria-label": `${horse}: ${label}` });
    return [
      html("p", {}, html("b", {}, pawnAndName(trotter)), _("Over the line?")),
      trotter.asked && [
        answer(_("Home"), { type: "home", horse }, "primary"),
        answer(_("Not yet"), { type: "adjust", horse, by: trotter.back }),
      ],
    ];
  });
  return shownWhile(element, read);
}
