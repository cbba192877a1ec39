// The games by name. Each has its page module under games/.

import { loadStyles } from "./game-styles.js";
import { words } from "./words.js";

export const gameNames = () => words.games;

export const loadGame = (name) => import(`./games/${name}/index.js`);

// What the frame needs of a game: its `createGame`, and the folders whose styles then apply.
// A module may list as `styles` its sheets in css/games/<name>/. They follow the shared ones, in that order.
// Its `setUp` runs while another game is on, and so has only the shared ones.
export async function loadPage(name) {
  const { createGame, styles } = await loadGame(name);
  await loadStyles(`games/${name}`, styles);
  return { createGame, folders: [`games/${name}`] };
}
