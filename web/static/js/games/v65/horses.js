// Horses, forms and pawns on the page.

import { html } from "../../dom.js";
import { select } from "../../forms.js";
import { colourNames, dot } from "../../money.js";
import { _ } from "../../words.js";

export const FORMS = ["5-", "0", "2+", "3+", "4+", "5+"];
export const PAWNS = ["red", "blue", "green", "yellow", "white", "black"];

export const formSelect = (chosen, label, name) =>
  html(
    "select",
    { name, "aria-label": label },
    FORMS.map((form) => html("option", { selected: form === chosen }, form)),
  );

export const pawnSelect = (chosen, label, choose) => select(colourNames(), chosen, choose, { "aria-label": label });

export const cardOf = ({ box }, number) => box.horses.find((card) => card.number === number);

export const horseLabel = (state, number) => `${number}. ${cardOf(state, number)?.name ?? _("Not entered")}`;

export const trotterNamed = ({ race }, name) => race.trotters.find((trotter) => trotter.name === name);

export const pawnAndName = ({ colour, name }) => [dot(colour), html("bdi", {}, name)];

export const placeAndName = (horse) => [horse.place ? `${horse.place}. ` : "– ", pawnAndName(horse)];

export const playerHeading = ({ colour, name }) => html("h3", {}, dot(colour), name);

export const stableOf = ({ bank }, player) => bank.horses.filter(({ owner }) => owner === player);

export const horseOf = ({ bank }, number) => bank.horses.find((horse) => horse.number === number);

export const playerLabel = ({ bank }, name) => [
  dot(bank.players.find((player) => player.name === name).colour),
  html("bdi", {}, name),
];

export const formsOf = ({ lowest, highest }) => FORMS.slice(FORMS.indexOf(lowest), FORMS.indexOf(highest) + 1);

// `form` gives the form that the table has.
export const formChoice = (horse, form, choose) =>
  // The space keeps "0" from being sorted ahead of the others.
  select(
    Object.fromEntries(formsOf(horse).map((step) => [`${step} `, step])),
    () => `${form()} `,
    (step) => choose(step.trim()),
    { "aria-label": _("Form of {horse}", { horse: horse.name }) },
  );

export function markersToMove(state) {
  const moves = state.bank.result.markers.map(
    ({ number, was, becomes }) => `${cardOf(state, number).name} (${was} → ${becomes})`,
  );
  return moves.length ? _("Move the form markers: {changes}.", { changes: moves.join(", ") }) : "";
}
