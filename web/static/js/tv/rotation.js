// Shows a programme's screens in turn, page by page.

/** @import { Programme, Screen } from "../types.js" */
import { html, restartAnimation, show, whenChanged } from "../dom.js";
import { live, redraw } from "../redraw.js";
import { fitText, fitting, pagesOf, refilled } from "./fitting.js";

const SECONDS = 10;

// These outlive the frame, which is built anew for a rerun of another game.
const places = { live: { step: "", name: "", page: 0 }, rerun: { step: "", name: "", page: 0 } };

/** @param {() => Programme} programme @param {() => unknown} isRerun */
export function createRotation(programme, isRerun) {
  const [heading, body] = [html("div", { class: "screen-heading" }), html("div", { class: "screen-body" })];
  const showHeading = refilled(heading);
  const element = html("section", { class: "screen" }, heading, body);
  let [pages, timer, resized] = [pagesOf(body), 0, false];
  /** @type {Node | null} */
  let drawn = null;

  function now() {
    const { step, screens: wanted } = programme();
    const screens = wanted.flatMap((screen) => screen || []);
    const place = isRerun() ? places.rerun : places.live;
    const same = place.step === step && screens.find(({ name }) => name === place.name);
    if (!same) Object.assign(place, { step, name: screens[0].name, page: 0 });
    return { screens, place, screen: same || screens[0] };
  }

  /** @param {number} by */
  function turn(by) {
    const { screens, place, screen } = now();
    place.page += by;
    if (place.page < 0 || place.page >= pages.count) {
      const firstRound = screen.once && by > 0;
      const round = screens.filter((other) => firstRound || !other.once || other === screen);
      const next = round[(round.indexOf(screen) + by + round.length) % round.length];
      Object.assign(place, { name: next.name, page: by > 0 ? 0 : Infinity });
    }
    redraw();
  }

  function wait() {
    clearTimeout(timer);
    const { seconds = SECONDS, held } = now().screen;
    if (held) return;
    timer = setTimeout(() => {
      if (!element.isConnected) return;
      // A screen on its own has nowhere to turn to yet, but may have later.
      wait();
      turn(1);
    }, 1000 * seconds);
  }

  /** @type {(place: object, held?: boolean) => void} */
  const waitAt = whenChanged(wait);

  /** An equal drawing is left alone, so that its animations do not start again. @param {Screen} screen */
  function lay(screen) {
    const drawing = screen.draw();
    const same = drawing === body.firstChild || drawing.isEqualNode(drawn);
    if (same && !resized && element.dataset.screen === screen.name) return;
    [element.dataset.screen, drawn, resized] = [screen.name, drawing.cloneNode(true), false];
    if (drawing !== body.firstChild) show(body, drawing);
    pages = pagesOf(body);
  }

  live(element, () => {
    const { place, screen } = now();
    const arriving = element.dataset.screen !== screen.name;
    heading.hidden = !screen.title;
    lay(screen);
    place.page = Math.min(place.page, pages.count - 1);
    showHeading(
      fitting("h2", "", screen.title),
      fitting("p", "note", screen.note),
      html("p", { class: "page-count" }, pages.count > 1 && `${place.page + 1}/${pages.count}`),
    );
    pages.turnTo(place.page);
    fitText(heading);
    if (arriving) restartAnimation(element, "arriving");
    waitAt(place, screen.held);
  });

  // The strip comes after the first state, and takes some of the room.
  new ResizeObserver(() => {
    resized = true;
    redraw();
  }).observe(element);

  return { element, turn, isHeld: () => Boolean(now().screen.held) };
}
