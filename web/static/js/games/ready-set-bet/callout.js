// The last roll in large type, which figure to move where, and the result.

/** @import { State, Table } from "./types.js" */
import { html, measured, restartAnimation, whenChanged } from "../../dom.js";
import { classWhileHolding, live, liveContent } from "../../redraw.js";
import { _ } from "../../words.js";
import { cloth, horseMovedBy, ownName } from "./horses.js";
import { createNextKey } from "./next-key.js";

// More moves than this fit only in brief.
const IN_FULL = { waiting: 3, running: 3, finished: 1 };
const MENDS = ["undo", "redo", "corrected", "answered", "struck", "inserted"];

/** @param {string} text */
const headline = (text) => html("p", { class: "headline" }, text);

/** @param {State} state @param {Table.Moment} move */
function instruction(state, { horse = "", origin = 0, to = 0, bonus = 0 }) {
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

/** @param {State} state @param {Table.Moment} move */
const inBrief = (state, { horse = "", to }) => html("p", { class: "move brief" }, cloth(state, horse), `→${to}`);

/** @param {State} state */
function running(state) {
  const { moments } = state.latest;
  const moves = moments.filter(({ kind }) => kind === "move");
  const mend = moments.find(({ kind }) => MENDS.includes(kind));
  if (!mend && !moves.length) return headline(state.race.log.length ? "" : _("And they're off!"));
  /** @type {Record<string, string>} */
  const mended = { undo: _("Taken back."), answered: _("Roll {roll}", { roll: mend?.roll ?? "" }) };
  const heading = mend ? (mended[mend.kind] ?? _("Corrected")) : ownName(state, moves[0].horse ?? "");
  const word = moves.length > IN_FULL[state.race.status] ? inBrief : instruction;
  return [heading && html("p", { class: "aside" }, heading), moves.map((move) => word(state, move))];
}

/** @param {State} state */
function result(state) {
  const places = [_("Win"), _("Place"), _("Show")].map((label, index) => {
    const horses = state.horses.filter(({ name }) => state.race.ranks[name] === index + 1).map(({ name }) => name);
    const names = horses.map((name) => cloth(state, name));
    return horses.length > 0 && html("div", {}, html("dt", {}, label), html("dd", {}, names));
  });
  const placed = Object.values(state.race.ranks).filter((rank) => rank <= 3).length;
  return html("dl", { class: placed > 3 ? "podium tied" : "podium", "--horses": placed }, places);
}

/** @param {State} state */
function news(state) {
  if (state.race.status === "waiting") return headline(_("The horses are at the gate"));
  if (state.race.status === "running") return running(state);
  const last = state.step === "game-over" ? headline(_("Game over")) : running(state);
  return [result(state), html("div", { class: "last-moves" }, last)];
}

// An answer to a question is shown as the roll that it was, however many have come since.
/** @param {State} state */
export const lastRoll = ({ latest, race }) => latest.moments.find(({ kind }) => kind === "answered") ?? race.log.at(-1);

/** @param {Table} table */
export function createCallout(table) {
  const total = html("p", { class: "total" });
  /** @type {(seq: number) => void} */
  const land = whenChanged(() => total.textContent && restartAnimation(total, "landed"));
  live(total, () => {
    const last = lastRoll(table.state);
    land(table.state.latest.seq);
    total.hidden = !last;
    total.textContent = String(last?.total ?? "?");
    total.dataset.colour = horseMovedBy(table.state, last?.total)?.colour ?? "doubt";
  });
  const details = liveContent(
    html("div", { class: "details" }),
    () => [table.state.latest, table.state.race, table.state.step, table.state.preferences.names],
    () => news(table.state),
  );
  classWhileHolding(details, { several: ".move + .move", "in-brief": ".brief", crowded: ".brief:nth-of-type(4)" });
  const next = table.view === "host" && createNextKey(table);
  return measured(html("section", { class: "callout", "aria-label": _("Last roll") }, total, details, next));
}
