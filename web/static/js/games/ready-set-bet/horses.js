// A horse on the page: its number always goes with its colour.

import { html, show } from "../../dom.js";
import { select } from "../../forms.js";

export const horseNamed = (state, name) => state.horses.find((horse) => horse.name === name);

export const horseMovedBy = (state, total) => state.horses.find((horse) => horse.totals.includes(total));

export const ownName = (state, name) => state.preferences.names[name]?.name ?? "";

export const cloth = (state, name) =>
  html("b", { class: "cloth", "data-colour": horseNamed(state, name).colour }, name);

// The options are put in afterwards, because an object's keys would list 4 to 10 before 2/3.
export function horseSelect(state, none, chosen, choose) {
  const options = ["", ...state.horses.map(({ name }) => name)].map((value) =>
    html("option", { value }, value || none),
  );
  const control = show(select({}, chosen, choose, { name: "horse" }), options);
  control.value = (typeof chosen === "function" ? chosen() : chosen) ?? "";
  return control;
}
