// Shows a programme's screens in turn, page by page.
//
// A programme is `{ step, screens }`. It starts afresh when `step` changes, and else stays where it is.
// A screen is `{ name, draw }`, and may have a `title`, a `note` beside that, and `seconds` for each page.
// With `once` it is left out after the first round. `draw()` gives an element: a new one, or the same one updated.

import { html, restartAnimation, show } from "../dom.js";
import { fitText, fitting, pagesOf } from "./fitting.js";

const SECONDS = 10;

// These outlive the frame, which is built anew for a rerun of another game.
const places = { live: {}, rerun: {} };

export function createRotation() {
  const [heading, body] = [html("div", { class: "screen-heading" }), html("div", { class: "screen-body" })];
  const counter = html("p", { class: "page-count" });
  const element = html("section", { class: "screen" }, heading, body);
  let screens, place, pages, drawn, shown, timer;

  const current = () => screens.find(({ name }) => name === place.name);

  function turn(by) {
    place.page += by;
    if (place.page < 0 || place.page >= pages.count) {
      const firstRound = current().once && by > 0;
      const round = screens.filter((screen) => firstRound || !screen.once || screen === current());
      const next = round.at((round.indexOf(current()) + by) % round.length);
      Object.assign(place, { name: next.name, page: by > 0 ? 0 : Infinity });
    }
    draw();
  }

  function wait({ seconds = SECONDS }) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!element.isConnected) return;
      // A screen on its own has nowhere to turn to yet, but may have later.
      wait(current());
      turn(1);
    }, 1000 * seconds);
  }

  function draw({ afresh = false } = {}) {
    const screen = current();
    const arriving = element.dataset.screen !== screen.name;
    element.dataset.screen = screen.name;
    heading.hidden = !screen.title;
    show(heading, fitting("h2", "", screen.title), fitting("p", "note", screen.note), counter);
    // An equal drawing is left alone, so that its animations do not start again.
    const drawing = screen.draw();
    if (afresh || arriving || !(drawing === body.firstChild || drawing.isEqualNode(drawn))) {
      drawn = drawing.cloneNode(true);
      if (drawing !== body.firstChild) show(body, drawing);
      pages = pagesOf(body);
    }
    place.page = Math.min(place.page, pages.count - 1);
    counter.textContent = pages.count > 1 ? `${place.page + 1}/${pages.count}` : "";
    pages.turnTo(place.page);
    fitText(heading);
    if (arriving) restartAnimation(element, "arriving");
    if (shown !== (shown = `${place.step} ${place.name} ${place.page}`)) wait(screen);
  }

  function update(programme, isRerun) {
    screens = programme.screens.filter(Boolean);
    place = isRerun ? places.rerun : places.live;
    if (place.step !== programme.step || !current())
      Object.assign(place, { step: programme.step, name: screens[0].name, page: 0 });
    draw();
  }

  // The strip comes after the first state, and takes some of the room.
  new ResizeObserver(() => place && element.isConnected && draw({ afresh: true })).observe(element);

  return { element, update, turn };
}
