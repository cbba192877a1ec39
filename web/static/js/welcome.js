// The note that explains a first visit. It lies above the page, never over it.

/** @import { Table } from "./types.js" */
import { button, html, whenChanged } from "./dom.js";
import { live, redraw } from "./redraw.js";
import { checkPlayer, gameOn, hasKeys, hasPlayer, identity, role, whereTheCodeIs } from "./visitor.js";
import { _ } from "./words.js";

let unknownLink = location.hash === "#unknown-link";
if (unknownLink) history.replaceState(null, "", location.pathname);

/** @param {Table} table */
function sentences(table) {
  const signedIn = table.isHost || hasPlayer();
  return [
    unknownLink && _("That player's link is unknown, or not valid in this game. Ask the host for a new one."),
    gameOn(table),
    role(table),
    signedIn
      ? _("Sign out in the menu ☰.")
      : [_("To be the host, open the menu ☰."), !hasKeys(table) && whereTheCodeIs()],
  ];
}

/** @param {Table} table */
export function createWelcome(table) {
  const text = html("p");
  const close = button("✕", dismiss, { class: "round", "aria-label": _("Got it") });
  const element = html("aside", { class: "welcome", hidden: true }, text, close);
  // A player may be removed or renamed in mid-game.
  /** @type {(game: number, players: unknown) => void} */
  const recheck = whenChanged(() => checkPlayer(table));

  // A game's layout gives up this much, so that its keys stay where they are.
  new ResizeObserver(() => {
    if (element.isConnected) document.body.style.setProperty("--welcome", `${element.offsetHeight}px`);
  }).observe(element);

  function dismiss() {
    localStorage.setItem("welcomed", identity(table));
    unknownLink = false;
    redraw();
  }

  return live(element, () => {
    const { state } = table;
    if (!state.rerun) recheck(state.number, "players" in state && state.players);
    element.hidden = !unknownLink && localStorage.getItem("welcomed") === identity(table);
    text.textContent = sentences(table).flat().filter(Boolean).join(" ");
  });
}
