// A horse on the TV: its name, its number with its light, and its picture.

/** @import { State } from "../types.js" */
import { html } from "../../../dom.js";
import { light } from "../../../lights.js";
import { galloper } from "../../../tv/galloper.js";
import { words } from "../../../words.js";
import { cloth, ownName } from "../horses.js";

// As the caller says it, so that the captions and the picture agree.
/** @param {State} state @param {string} name */
export const calledName = (state, name) => ownName(state, name) || words.horses[state.game][name];

/** @param {State} state @param {string} name */
export const badge = (state, name) => html("span", { class: "badge" }, light(state, name), cloth(state, name));

/** @param {State} state @param {string} name @param {{ still?: boolean }} [options] */
export function portrait(state, name, options) {
  const lane = state.horses.findIndex((horse) => horse.name === name);
  const picture = galloper(lane, options);
  picture.dataset.colour = state.horses[lane].colour;
  return picture;
}

// Leader first. Horses that are level stay in lane order.
/** @param {State} state */
export const inOrder = ({ horses, race }) =>
  horses.map(({ name }) => name).sort((one, other) => race.ranks[one] - race.ranks[other]);

/** @param {State} state @param {number} rank */
export const ranked = (state, rank) => inOrder(state).filter((name) => state.race.ranks[name] === rank);
