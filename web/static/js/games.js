// The games by name. Each has its page module under games/.

import { words } from "./words.js";

export const gameNames = () => words.games;

export const loadGame = (name) => import(`./games/${name}/index.js`);
