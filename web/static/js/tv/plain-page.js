// A game with no TV screens shows a watcher's page, which turns by itself where it is longer than the screen.

/** @import { Game, Table } from "../types.js" */
import { whenChanged } from "../dom.js";
import { live } from "../redraw.js";
import { isInSheet } from "./header.js";

const TURN_MS = 8000;
// Of a screen, so that a line which was cut shows whole after the turn.
const STRIDE = 0.75;

/** @param {Table} table @param {Game} page */
export function createPlainPage(table, page) {
  const timer = setInterval(() => {
    if (!page.element.isConnected) return clearInterval(timer);
    if (isInSheet() || !document.body.classList.contains("unattended")) return;
    const atTheEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    scrollTo(0, atTheEnd || table.state.race.status === "running" ? 0 : scrollY + STRIDE * innerHeight);
  }, TURN_MS);
  /** @type {(status: string) => void} */
  const toTheTop = whenChanged(() => scrollTo(0, 0));
  live(page.element, () => toTheTop(table.state.race.status));
  return page;
}
