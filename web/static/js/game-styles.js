// Each game's own stylesheets. Only one game's apply at a time, so its selectors need no prefix.

import { html } from "./dom.js";

const OFF = "not all";
const loads = new Map();

async function fetchSheets(game, sheets) {
  const links = sheets.map((sheet) =>
    html("link", { rel: "stylesheet", href: `/static/css/games/${game}/${sheet}`, media: OFF, "data-game": game }),
  );
  const arrivals = links.map((link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
  document.head.append(...links);
  try {
    await Promise.all(arrivals);
  } catch {
    // The next try fetches them all, which keeps their order.
    links.forEach((link) => link.remove());
    loads.delete(game);
    throw new Error(`The styles of ${game} did not load.`);
  }
}

// Applies nothing, because another game may be on the screen.
export function loadStyles(game, sheets = []) {
  if (!loads.has(game)) loads.set(game, fetchSheets(game, sheets));
  return loads.get(game);
}

// Set on the sheet, where it holds at once: a change to the link's own `media` may fetch the file again.
export function applyStyles(game) {
  for (const { sheet, dataset } of document.querySelectorAll("link[data-game]"))
    if (sheet) sheet.media.mediaText = dataset.game === game ? "all" : OFF;
}
