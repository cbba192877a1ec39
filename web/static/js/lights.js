// Each horse's light, to show beside its number, and the table's choice of their colours.

/** @import { State, Table } from "./types.js" */
import { html } from "./dom.js";
import { choice } from "./forms.js";
import { _ } from "./words.js";

// Whether every strip that is lit gives each horse a lane. If one does not, the lights shown are that one's.
let inLanes = false;

/** @param {HTMLElement} element @param {State} state */
function paint(element, state) {
  const [horse, lights] = [element.dataset.light ?? "", inLanes ? state.lights_in_lanes : state.lights];
  element.style.setProperty("--light", lights[horse] ?? "transparent");
  element.dataset.rhythm = String(state.rhythms[horse]);
  return element;
}

/** @param {State} state @param {string} horse */
export const light = (state, horse) => paint(html("i", { class: "light", "data-light": horse }), state);

/** @param {Table} table */
const strips = ({ devices }) => Object.values(devices).filter(({ condition, rows }) => condition === "ok" && rows > 0);

/** @param {Table} table */
export const hasStrip = (table) => strips(table).length > 0;

// With no strip to find a horse on, its light would only be a second colour.
/** @param {Table} table */
export function showLights(table) {
  document.body.classList.toggle("lit", hasStrip(table));
  inLanes = hasStrip(table) && strips(table).every(({ rows }) => rows >= Object.keys(table.state.lights).length);
  // Some were drawn before the table chose other colours.
  for (const element of document.querySelectorAll("[data-light]"))
    if (element instanceof HTMLElement) paint(element, table.state);
}

/** @param {Table} table */
export const paletteChoice = (table) =>
  choice(
    _("Light colours"),
    {
      "by-layout": _("To suit the layout"),
      distinct: _("All different"),
      printed: _("As printed"),
      "colour-blind": _("For colour blindness"),
    },
    () => table.state.preferences.palette,
    (palette) => table.send({ type: "set", palette }),
  );
