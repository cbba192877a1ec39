// A horse on the TV: its number with its light, its name, and its picture.

import { html } from "../../../dom.js";
import { light } from "../../../lights.js";
import { galloper } from "../../../tv/galloper.js";
import { _ } from "../../../words.js";
import { cloth, horseNamed, ownName } from "../horses.js";

export const badge = (state, name) => html("span", { class: "badge" }, light(state, name), cloth(state, name));

export const fullName = (state, name) => ownName(state, name) || _("Horse {horse}", { horse: name });

export function portrait(state, name, options) {
  const horse = horseNamed(state, name);
  const picture = galloper(state.horses.indexOf(horse), options);
  picture.dataset.colour = horse.colour;
  return picture;
}

// Leader first. Horses that are level stay in lane order.
export const inOrder = ({ horses, race }) =>
  horses.map(({ name }) => name).sort((one, other) => race.ranks[one] - race.ranks[other]);

export const ranked = (state, rank) => inOrder(state).filter((name) => state.race.ranks[name] === rank);
