// Snails' part of the first screen.

import { disc, picture } from "../../../setup/pictures.js";

export const setUp = () => ({ picture: () => picture(48, disc("gold", 24, 24, 20)), opening: () => ({}) });
