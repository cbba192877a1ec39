// The games by name. Each has its page module under games/.

/** @import { CreateSetUp, GameModule, Page } from "./types.js" */
import { loadStyles } from "./game-styles.js";
import { words } from "./words.js";

export const gameNames = () => words.games;

/** @param {string} name @returns {Promise<GameModule>} */
export const loadGame = (name) => import(`./games/${name}/index.js`);

/** @param {string} name @returns {Promise<{ setUp: CreateSetUp }>} */
export const loadSetUp = (name) => import(`./games/${name}/setup/index.js`);

/** @param {string} name @returns {Promise<Page>} */
export async function loadPage(name) {
  const { createGame, styles } = await loadGame(name);
  await loadStyles(`games/${name}`, styles);
  return { createGame, folders: [`games/${name}`] };
}
