// Each horse's light, to show beside its number, and the table's choice of their colours.

/** @import { State, Table } from "./types.js" */
import { html } from "./dom.js";
import { choice } from "./forms.js";
import { _ } from "./words.js";

/** @param {HTMLElement} element @param {State} state */
function paint(element, { lights, rhythms }) {
  const horse = element.dataset.light ?? "";
  element.style.setProperty("--light", lights[horse] ?? "transparent");
  element.dataset.rhythm = String(rhythms[horse]);
  return element;
}

/** @param {State} state @param {string} horse */
export const light = (state, horse) => paint(html("i", { class: "light", "data-light": horse }), state);

/** @param {Table} table */
export const hasStrip = ({ devices }) => ["wled", "box", "strip"].some((name) => devices[name]?.condition === "ok");

// With no strip to find a horse on, its light would only be a second colour.
/** @param {Table} table */
export function showLights(table) {
  document.body.classList.toggle("lit", hasStrip(table));
  // Some were drawn before the table chose other colours.
  for (const element of document.querySelectorAll("[data-light]"))
    if (element instanceof HTMLElement) paint(element, table.state);
}

/** @param {Table} table */
export const paletteChoice = (table) =>
  choice(
    _("Light colours"),
    { distinct: _("All different"), printed: _("As printed"), "colour-blind": _("For colour blindness") },
    () => table.state.preferences.palette,
    (palette) => table.send({ type: "set", palette }),
  );
