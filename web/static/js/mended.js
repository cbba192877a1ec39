// What was taken back or corrected, and where the figures that it moved now stand. It stays while play goes on.

/** @import { Game, State, Table } from "./types.js" */
import { button, html } from "./dom.js";
import { live, liveContent, redraw } from "./redraw.js";
import { _ } from "./words.js";

const MENDS = ["undo", "redo", "corrected", "struck", "inserted", "answered"];
// Nobody closes it on a TV, and a host has done the moving by then.
const SHOWN_MS = 30000;

/** @param {Table} table @param {Game} game */
export function createMended(table, { figure, isInShow }) {
  const element = html("div", { class: "mended", role: "status", hidden: true });
  // A snapshot tells only of the latest entry, so what has been mended since the bar came up is gathered here.
  let [heading, heard, race, timer] = ["", table.state.latest.seq, "", 0];
  /** @type {Set<unknown>} */
  const horses = new Set();

  function clear() {
    heading = "";
    horses.clear();
  }

  function close() {
    clear();
    redraw();
  }

  /** @param {State} state */
  function hear({ latest: { moments }, undo, redo, taken_back: takenBack }) {
    const mend = moments.find(({ kind }) => MENDS.includes(kind));
    const moved = moments.filter(({ kind }) => kind === "move");
    // With no figure to move, it is old news once something has been entered in its place.
    if (!mend && !horses.size && !redo) clear();
    // The answer to a question is an ordinary roll, unless it has changed later ones.
    if (!mend || (mend.kind === "answered" && moved.length < 2)) return;
    /** @type {Record<string, string>} */
    const said = {
      undo: _("Taken back: {what}.", { what: [...takenBack].reverse().join("; ") }),
      redo: _("Put back: {what}.", { what: undo }),
    };
    heading = said[mend.kind] ?? _("Corrected");
    for (const { horse } of moved) horses.add(horse);
    clearTimeout(timer);
    timer = setTimeout(close, SHOWN_MS);
  }

  live(element, () => {
    const { state } = table;
    if (state.rerun) return;
    if (race !== (race = `${state.number} ${state.race.number}`)) clear();
    if (heard < state.latest.seq) hear(state);
    heard = Math.max(heard, state.latest.seq);
    if (isInShow?.()) clear();
    element.hidden = !heading;
  });

  function read() {
    const { race, redo, rerun } = table.state;
    const places = Object.entries(race.positions).filter(([horse]) => horses.has(horse));
    places.sort(([one], [other]) => one.localeCompare(other, undefined, { numeric: true }));
    return rerun ? undefined : { heading, places, canRedo: table.view === "host" && Boolean(redo) };
  }

  return liveContent(element, read, ({ heading, places, canRedo }) => {
    const figures = places.map(([horse]) => html("li", {}, figure(table.state, horse)));
    const list = figures.length > 0 && html("ul", { "aria-label": _("Move these") }, figures);
    return [
      html("div", {}, html("b", {}, heading), list),
      canRedo && button(_("Redo"), () => table.send({ type: "redo" })),
      button("✕", close, { class: "round", "aria-label": _("Close") }),
    ];
  });
}
