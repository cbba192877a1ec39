// What was taken back or corrected, and where the figures that it moved now stand. It stays while play goes on.

import { button, html, show, whenChanged } from "./dom.js";
import { _ } from "./words.js";

const MENDS = ["undo", "redo", "corrected", "struck", "inserted", "answered"];
// Nobody closes it on a TV, and a host has done the moving by then.
const SHOWN_MS = 30000;

// `figure(state, horse)` is the game's way of showing a horse and its place.
export function createMended(table, figure) {
  const element = html("div", { class: "mended", role: "status", hidden: true });
  let seq = table.state.latest.seq;
  let heading, race, timer;
  let horses = [];

  function close() {
    [heading, horses] = [null, []];
    update(table.state);
  }

  const draw = whenChanged((text, places, canRedo) => {
    element.hidden = !text;
    const figures = places.map(([horse]) => html("li", {}, figure(table.state, horse)));
    show(
      element,
      html(
        "div",
        {},
        html("b", {}, text),
        figures.length > 0 && html("ul", { "aria-label": _("Move these") }, figures),
      ),
      canRedo && button(_("Redo"), () => table.send({ type: "redo" })),
      button("✕", close, { class: "round", "aria-label": _("Close") }),
    );
  });

  function hear({ latest: { moments }, undo, redo }) {
    const mend = moments.find(({ kind }) => MENDS.includes(kind));
    const moved = moments.filter(({ kind }) => kind === "move").map(({ horse }) => horse);
    // The answer to a question is an ordinary roll, unless it has changed later ones.
    if (!mend || (mend.kind === "answered" && moved.length < 2)) return;
    const said = { undo: _("Taken back: {what}.", { what: redo }), redo: _("Put back: {what}.", { what: undo }) };
    [heading, horses] = [said[mend.kind] ?? _("Corrected"), [...new Set([...horses, ...moved])]];
    clearTimeout(timer);
    timer = setTimeout(close, SHOWN_MS);
  }

  function update(state) {
    if (state.rerun) return;
    if (race !== (race = `${state.number} ${state.race.number}`)) [heading, horses] = [null, []];
    if (seq < state.latest.seq) hear(state);
    seq = Math.max(seq, state.latest.seq);
    const places = Object.entries(state.race.positions).filter(([horse]) => horses.includes(horse));
    places.sort(([one], [other]) => one.localeCompare(other, undefined, { numeric: true }));
    draw(heading, places, table.view === "host" && Boolean(state.redo));
  }

  return { element, update };
}
