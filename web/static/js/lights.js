// Each horse's light, to show beside its number, and the table's choice of their colours.

import { html } from "./dom.js";
import { choice } from "./forms.js";
import { _ } from "./words.js";

function paint(element, { lights, rhythms }) {
  element.style.setProperty("--light", lights[element.dataset.light] ?? "transparent");
  element.dataset.rhythm = rhythms[element.dataset.light];
  return element;
}

export const light = (state, horse) => paint(html("i", { class: "light", "data-light": horse }), state);

// For those that were drawn before the table chose other colours.
export function showLights(state) {
  for (const element of document.querySelectorAll("[data-light]")) paint(element, state);
}

export const paletteChoice = (table) =>
  choice(
    _("Light colours"),
    { distinct: _("All different"), printed: _("As printed"), "colour-blind": _("For colour blindness") },
    () => table.state.preferences.palette,
    (palette) => table.send({ type: "set", palette }),
  );
