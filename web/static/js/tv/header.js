// The TV's header: the game's name, which gives way to the buttons while a pointer or a key wants them.

import { stayAwake } from "../awake.js";
import { button, html } from "../dom.js";
import { gameNames } from "../games.js";
import { _ } from "../words.js";

const SHOWN_MS = 5000;
// A remote control has no Tab.
const TO_THE_BUTTONS = ["ArrowUp", "ArrowDown", "Enter"];
let timer;

export const isInSheet = () => Boolean(document.querySelector("dialog[open]"));

function hideButtons() {
  if (isInSheet()) return showButtons();
  document.body.classList.add("unattended");
  // Or the next Enter would press a button that nobody can see.
  document.activeElement?.blur();
}

function showButtons() {
  document.body.classList.remove("unattended");
  clearTimeout(timer);
  timer = setTimeout(hideButtons, SHOWN_MS);
}

function onKey(event) {
  showButtons();
  if (isInSheet()) return;
  const buttons = [...document.querySelectorAll("header button")].filter((one) => one.offsetWidth > 0);
  const at = buttons.indexOf(document.activeElement);
  const beside = buttons[at + { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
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

export const headerItems = (game) => [
  html("p", { class: "game-name" }, gameNames()[game]),
  button(_("Full screen"), fullScreen, { class: "full-screen" }),
];
