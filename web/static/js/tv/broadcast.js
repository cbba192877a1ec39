// The TV's picture: a game's screens, over a foot that holds the captions, questions and the demo's strip.

import { html } from "../dom.js";
import { createQuestion } from "../question.js";
import { live } from "../redraw.js";
import { fitText } from "./fitting.js";
import { isInSheet } from "./header.js";
import { createRotation } from "./rotation.js";

const TURNS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

// The picture has one size, and is scaled to the room that there is. So what fits on one TV fits on all.
function scaled(picture) {
  const room = html("main", { class: "broadcast" }, picture);
  new ResizeObserver(() => {
    const scale = Math.min(room.clientWidth / picture.offsetWidth, room.clientHeight / picture.offsetHeight);
    picture.style.setProperty("--scale", scale);
  }).observe(room);
  return room;
}

// `createScreens(table)` gives `programme(state, report)` and the `remedy` for a question,
// and `title`, `figure` and `menuItems` as a game's page does.
export function createBroadcast(table, { captions, strip }, { createScreens }) {
  const { programme, remedy, ...game } = createScreens(table);
  const rotation = createRotation();
  const question = createQuestion(table, remedy);
  const talk = html("div", { class: "talk" }, captions, question);
  const element = scaled(
    html("div", { class: "picture" }, rotation.element, html("div", { class: "foot" }, strip, talk)),
  );
  let step;

  for (const box of talk.children) box.classList.add("fit");
  new MutationObserver(() => fitText(talk)).observe(talk, { childList: true, subtree: true });
  new ResizeObserver(() => fitText(talk)).observe(talk);

  addEventListener("keydown", function onKey({ key, target }) {
    if (!element.isConnected) removeEventListener("keydown", onKey);
    else if (TURNS[key] && target === document.body && !isInSheet()) rotation.turn(TURNS[key]);
  });

  const report = (name) => table.report(name, step);
  live(element, () => {
    const { state } = table;
    const own = programme(state, report);
    const now = `${state.number} ${own.step}`;
    // What was known before a rerun is still there after it.
    if (!state.rerun) step = now;
    rotation.update({ ...own, step: now }, state.rerun);
  });

  return { ...game, element, canRoll: () => false };
}
