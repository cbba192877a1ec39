// The games by name. Each has its page module under games/.

import { loadStyles } from "./game-styles.js";
import { words } from "./words.js";

export const gameNames = () => words.games;

// A module may list as `styles` its sheets in css/games/<name>/. They follow the shared ones, in that order.
// Its `setUp` runs while another game is on, and so has only the shared ones.
export async function loadGame(name) {
  const game = await import(`./games/${name}/index.js`);
  await loadStyles(name, game.styles);
  return game;
}
