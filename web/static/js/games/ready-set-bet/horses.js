// A horse on the page: its number always goes with its colour.

/** @import { Horse, State } from "./types.js" */
import { html, show } from "../../dom.js";
import { select } from "../../forms.js";
import { _ } from "../../words.js";

/** @param {State} state @param {number | null | undefined} total */
export const horseMovedBy = (state, total) => state.horses.find((horse) => horse.totals.includes(total ?? 0));

/** @param {State} state @param {string} name */
export const ownName = (state, name) => state.preferences.names[name]?.name ?? "";

/** @param {State} state @param {string} name */
export const fullName = (state, name) => ownName(state, name) || _("Horse {horse}", { horse: name });

/** @param {State} state @param {string} name */
export const cloth = (state, name) =>
  html("b", { class: "cloth", "data-colour": state.horses.find((horse) => horse.name === name)?.colour }, name);

// The options are put in afterwards, because an object's keys would list 4 to 10 before 2/3.
/**
 * @param {State} state @param {string} none @param {import("../../forms.js").Value<string>} chosen
 * @param {(horse: Horse | null) => unknown} [choose]
 */
export function horseSelect(state, none, chosen, choose) {
  const options = ["", ...state.horses.map(({ name }) => name)].map((value) =>
    html("option", { value }, value || none),
  );
  const control = show(
    select({}, chosen, (horse) => choose?.(horse || null), { name: "horse" }),
    options,
  );
  control.value = (typeof chosen === "function" ? chosen() : chosen) ?? "";
  return control;
}
