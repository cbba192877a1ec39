// The TV view of any game: its own screens if it has any, and else its page.

/** @import { Page, ScreensModule } from "../types.js" */
import { loadStyles } from "../game-styles.js";
import { loadGame, loadPage } from "../games.js";
import { createBroadcast } from "./broadcast.js";
import { headerItems } from "./header.js";
import { createPlainPage } from "./plain-page.js";

const STYLES = ["picture.css", "screens.css", "galloper.css", "welcome.css", "podium.css", "awards.css"];

/** @param {string} name @param {ScreensModule} screens @returns {Promise<Page>} */
async function loadBroadcast(name, screens) {
  const folder = `games/${name}/tv`;
  await Promise.all([loadStyles("tv/broadcast", STYLES), loadStyles(folder, screens.styles)]);
  return { folders: ["tv/broadcast", folder], createGame: (table, parts) => createBroadcast(table, parts, screens) };
}

/** @param {string} name @returns {Promise<Page>} */
async function loadPlainPage(name) {
  const { folders, createGame } = await loadPage(name);
  return { folders, createGame: (table, parts) => createPlainPage(table, createGame(table, parts)) };
}

// The TV's counterpart of `loadPage`.
/** @param {string} name @returns {Promise<Page>} */
export async function loadTv(name) {
  const [game] = await Promise.all([loadGame(name), loadStyles("tv", ["header.css"])]);
  const screens = await game.loadScreens?.();
  const { folders, createGame } = await (screens ? loadBroadcast(name, screens) : loadPlainPage(name));
  return {
    folders: ["tv", ...folders],
    createGame: (table, parts) => ({ ...createGame(table, parts), inHeader: headerItems(name) }),
  };
}
