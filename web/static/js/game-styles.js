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
  // A sheet may be named as ../horses.css.
  const paths = sheets.map((sheet) => new URL(`/${folder}/${sheet}`, location.href).pathname.slice(1));
  const link = html("link", { rel: "stylesheet", href: `/page/styles/${paths.join(",")}`, ...switched });
  try {
    await new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
  } catch {
    link.remove();
    loads.delete(folder);
    throw new Error(`The styles in ${folder} did not load.`);
  }
}

// A game's are not applied yet, because another may be on the screen.
/** @param {string} folder @param {string[]} sheets */
export function loadStyles(folder, sheets = []) {
  if (sheets.length && !loads.has(folder)) loads.set(folder, fetchSheets(folder, sheets));
  return loads.get(folder);
}

// Set on the sheet, where it holds at once: a change to the link's own `media` may fetch the file again.
/** @param {string[]} folders */
export function applyStyles(folders) {
  for (const { sheet, dataset } of document.querySelectorAll("link"))
    if (sheet && dataset.folder) sheet.media.mediaText = folders.includes(dataset.folder) ? "all" : OFF;
}
