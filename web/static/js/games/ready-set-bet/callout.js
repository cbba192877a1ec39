// The last roll in large type, which figure to move where, and the result.

import { html, restartAnimation, show } from "../../dom.js";
import { _ } from "../../words.js";
import { cloth, horseMovedBy, ownName } from "./horses.js";
import { createNextKey } from "./next-key.js";

// More moves than this fit only in brief.
const IN_FULL = { running: 3, finished: 1 };
const MENDS = ["undo", "redo", "corrected", "answered", "struck", "inserted"];

function instruction(state, { horse, origin, to, bonus }) {
  const where =
    to === 0
      ? _("back to the gate")
      : to < origin
        ? _("back to {space}", { space: to })
        : _("to space {space}", { space: to });
  return html(
    "p",
    { class: "move" },
    cloth(state, horse),
    ` ${where} `,
    bonus > 0 && html("em", {}, _("Bonus +{bonus}", { bonus })),
  );
}

const inBrief = (state, { horse, to }) => html("p", { class: "move brief" }, cloth(state, horse), `→${to}`);

function running(state) {
  const { moments } = state.latest;
  const moves = moments.filter(({ kind }) => kind === "move");
  const mend = moments.find(({ kind }) => MENDS.includes(kind));
  if (!mend && !moves.length)
    return html("p", { class: "headline" }, state.race.log.length ? "" : _("And they're off!"));
  const mended = { undo: _("Taken back."), answered: _("Roll {roll}", { roll: mend?.roll }) };
  const heading = mend ? (mended[mend.kind] ?? _("Corrected")) : ownName(state, moves[0].horse);
  const word = moves.length > IN_FULL[state.race.status] ? inBrief : instruction;
  return [heading && html("p", { class: "aside" }, heading), moves.map((move) => word(state, move))];
}

function result(state) {
  const places = [_("Win"), _("Place"), _("Show")].map((label, index) => {
    const horses = state.horses.filter(({ name }) => state.race.ranks[name] === index + 1).map(({ name }) => name);
    const names = horses.map((name) => cloth(state, name));
    return horses.length > 0 && html("div", {}, html("dt", {}, label), html("dd", {}, names));
  });
  return html("dl", { class: "podium" }, places);
}

export function createCallout(table) {
  const total = html("p", { class: "total" });
  const details = html("div", { class: "details" });
  const next = table.view === "host" && createNextKey(table);
  const element = html("section", { class: "callout", "aria-label": _("Last roll") }, total, details, next.element);
  let shownSeq;

  function update(state) {
    const { race, step } = state;
    const answered = state.latest.moments.find(({ kind }) => kind === "answered");
    const last = answered ?? race.log.at(-1);
    total.hidden = !last;
    total.textContent = last?.total ?? "?";
    total.dataset.colour = last?.total ? horseMovedBy(state, last.total).colour : "doubt";
    if (shownSeq !== undefined && shownSeq !== state.latest.seq) restartAnimation(total, "landed");
    shownSeq = state.latest.seq;

    const headline = (text) => html("p", { class: "headline" }, text);
    if (race.status === "waiting") show(details, headline(_("The horses are at the gate")));
    else if (race.status === "running") show(details, running(state));
    else
      show(
        details,
        result(state),
        html("div", { class: "last-moves" }, step === "game-over" ? headline(_("Game over")) : running(state)),
      );

    next.update?.(state);
  }

  return { element, update };
}
