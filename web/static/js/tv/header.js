// The TV's header: the game's name, which gives way to the buttons while a pointer or a key wants them.

import { stayAwake } from "../awake.js";
import { button, html } from "../dom.js";
import { gameNames } from "../games.js";
import { _ } from "../words.js";

const SHOWN_MS = 5000;
// A remote control has no Tab.
const TO_THE_BUTTONS = ["ArrowUp", "ArrowDown", "Enter"];
let timer = 0;

export const isInSheet = () => Boolean(document.querySelector("dialog[open]"));

function hideButtons() {
  if (isInSheet()) return showButtons();
  document.body.classList.add("unattended");
  // Or the next Enter would press a button that nobody can see.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

function showButtons() {
  document.body.classList.remove("unattended");
  clearTimeout(timer);
  timer = setTimeout(hideButtons, SHOWN_MS);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  showButtons();
  if (isInSheet()) return;
  const buttons = [...document.querySelectorAll("button")].filter(
    (one) => one.closest("header") && one.offsetWidth > 0,
  );
  const at = buttons.findIndex((one) => one === document.activeElement);
  const beside = { ArrowLeft: buttons[at - 1], ArrowRight: buttons[at + 1] }[event.key];
  const first = document.activeElement === document.body && TO_THE_BUTTONS.includes(event.key);
  const wanted = first ? buttons.find((one) => one.matches(".sound, .menu")) : at >= 0 && beside;
  if (!wanted) return;
  event.preventDefault();
  wanted.focus();
}

function fullScreen() {
  stayAwake(true);
  document.documentElement.requestFullscreen?.().catch(() => {});
}

addEventListener("pointermove", showButtons);
addEventListener("pointerdown", showButtons);
addEventListener("keydown", onKey);
showButtons();

/** @param {string} game */
export const headerItems = (game) => [
  html("p", { class: "game-name" }, gameNames()[game]),
  button(_("Full screen"), fullScreen, { class: "full-screen" }),
];
