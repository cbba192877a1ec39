// The TV's picture: a game's screens, over a foot that holds the captions, questions and the demo's strip.

/** @import { FrameParts, ScreensModule, Table } from "../types.js" */
import { html } from "../dom.js";
import { createQuestion } from "../question.js";
import { classWhileHolding } from "../redraw.js";
import { awardsScreen } from "./awards.js";
import { fitText } from "./fitting.js";
import { isInSheet } from "./header.js";
import { createRotation } from "./rotation.js";
import { createUnveiling } from "./unveiling.js";

/** @type {Record<string, number>} */
const TURNS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

// The picture has one size, and is scaled to the room that there is. So what fits on one TV fits on all.
/** @param {HTMLElement} picture */
function scaled(picture) {
  const room = html("main", { class: "broadcast" }, picture);
  new ResizeObserver(() => {
    const scale = Math.min(room.clientWidth / picture.offsetWidth, room.clientHeight / picture.offsetHeight);
    // On whole pixels. Between them, all that moves is resampled in every frame.
    const left = Math.floor((room.clientWidth - scale * picture.offsetWidth) / 2);
    const top = Math.floor((room.clientHeight - scale * picture.offsetHeight) / 2);
    picture.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  }).observe(room);
  return room;
}

/** @param {Table} table @param {FrameParts} parts @param {ScreensModule} module */
export function createBroadcast(table, { captions, strip }, { createScreens }) {
  const { programme, remedy, ...game } = createScreens(table);
  const unveil = createUnveiling(table, "awards");
  let reportsAbout = "";

  function present() {
    const { state } = table;
    const own = programme(state, (name) => table.report(name, reportsAbout));
    const step = `${state.number} ${own.step}`;
    // What was known before a rerun is still there after it.
    if (!state.rerun) reportsAbout = step;
    const show = unveil(
      String(state.number),
      state.awards.map(({ kind }) => `award:${kind}`),
    );
    // They follow the champion, in any game, and then take their turn.
    if (!show.hasBegun) return { ...own, step };
    const awards = awardsScreen(state, show);
    return { step: `${step} awards`, screens: show.wasMissed ? [...own.screens, awards] : [awards, ...own.screens] };
  }

  const rotation = createRotation(present, () => table.state.rerun);
  const talk = html("div", { class: "talk" }, captions, createQuestion(table, remedy));
  const element = scaled(
    html("div", { class: "picture" }, rotation.element, html("div", { class: "foot" }, strip, talk)),
  );

  classWhileHolding(talk, { asking: ".question:not([hidden])" });
  for (const box of talk.children) box.classList.add("fit");
  new MutationObserver(() => fitText(talk)).observe(talk, { childList: true, subtree: true });
  new ResizeObserver(() => fitText(talk)).observe(talk);

  addEventListener("keydown", function onKey({ key, target }) {
    if (!element.isConnected) removeEventListener("keydown", onKey);
    else if (TURNS[key] && target === document.body && !isInSheet()) rotation.turn(TURNS[key]);
  });

  return { ...game, element, canRoll: () => false, isInShow: rotation.isHeld };
}
