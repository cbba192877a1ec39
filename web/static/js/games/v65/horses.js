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

export const playerHeading = ({ colour, name }) => html("h3", {}, dot(colour), name);

export const stableOf = ({ bank }, player) => bank.horses.filter(({ owner }) => owner === player);
