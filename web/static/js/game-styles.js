// Stylesheets that are fetched when wanted, by their folder in css/.
// Only one game's apply at a time, so its selectors need no prefix.

import { html } from "./dom.js";

const OFF = "not all";
const FOR_EVERY_GAME = "setup";
/** @type {Map<string, Promise<void>>} */
const loads = new Map();

/** @param {string} folder @param {string[]} sheets */
async function fetchSheets(folder, sheets) {
  const switched = folder === FOR_EVERY_GAME ? {} : { media: OFF, "data-folder": folder };
  const links = sheets.map((sheet) =>
    html("link", { rel: "stylesheet", href: `/static/css/${folder}/${sheet}`, ...switched }),
  );
  const arrivals = links.map((link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
  document.head.append(...links);
  try {
    await Promise.all(arrivals);
  } catch {
    // The next try fetches them all, which keeps their order.
    links.forEach((link) => link.remove());
    loads.delete(folder);
    throw new Error(`The styles in ${folder} did not load.`);
  }
}

// A game's are not applied yet, because another may be on the screen.
/** @param {string} folder @param {string[]} sheets */
export function loadStyles(folder, sheets = []) {
  if (!loads.has(folder)) loads.set(folder, fetchSheets(folder, sheets));
  return loads.get(folder);
}

// Set on the sheet, where it holds at once: a change to the link's own `media` may fetch the file again.
/** @param {string[]} folders */
export function applyStyles(folders) {
  for (const { sheet, dataset } of document.querySelectorAll("link"))
    if (sheet && dataset.folder) sheet.media.mediaText = folders.includes(dataset.folder) ? "all" : OFF;
}
