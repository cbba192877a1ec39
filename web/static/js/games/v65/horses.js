// Horses, forms, pawns and players: finding them in the snapshot, and showing them.

/** @import { Value } from "../../forms.js" */
/** @import { Colour, Form, Named, State } from "./types.js" */
/** @import { Child, Properties } from "../../types.js" */
import { html } from "../../dom.js";
import { select } from "../../forms.js";
import { amount, colourNames, dot } from "../../money.js";
import { classWhileHolding } from "../../redraw.js";
import { _ } from "../../words.js";

/** @type {Form[]} */
export const FORMS = ["5-", "0", "2+", "3+", "4+", "5+"];
/** @type {Colour[]} */
export const PAWNS = ["red", "blue", "green", "yellow", "white", "black"];

/**
 * For what the snapshot has whenever the part that reads it is on the page, such as the lot during an auction.
 * @template T @param {T | null | undefined} value
 */
export function present(value) {
  if (value === null || value === undefined) throw new Error("The snapshot lacks what this part of the page shows.");
  return value;
}

/** @param {State} state */
export const bankOf = ({ bank }) => present(bank);

/** @param {State} state @param {number} number */
export const cardOf = ({ box }, number) => box.horses.find((card) => card.number === number);

/** @param {State} state @param {string} name */
export const trotterNamed = ({ race }, name) => present(race.trotters.find((trotter) => trotter.name === name));

/** @param {State} state @param {string} name */
export const playerNamed = ({ bank }, name) => bank?.players.find((player) => player.name === name);

/** @param {State} state @param {string} player */
export const stableOf = ({ bank }, player) => bank?.horses.filter(({ owner }) => owner === player) ?? [];

/** @param {State} state @param {number} number */
export const horseOf = ({ bank }, number) => bank?.horses.find((horse) => horse.number === number);

/** @param {State} state @param {number} number */
export const horseName = (state, number) => cardOf(state, number)?.name ?? _("Horse {horse}", { horse: number });

/** @param {State} state @param {number} number */
export const horseLabel = (state, number) => `${number}. ${cardOf(state, number)?.name ?? _("Not entered")}`;

/** @param {Named} horse */
export const pawnAndName = ({ colour, name }) => [dot(colour), html("bdi", {}, name)];

/** @param {Named & { place: number | null }} horse */
export const placeAndName = (horse) => [horse.place ? `${horse.place}. ` : "– ", pawnAndName(horse)];

/** @param {Named} player */
export const playerHeading = ({ colour, name }) => html("h3", {}, dot(colour), name);

/** @param {State} state @param {string} name */
export const playerLabel = (state, name) => [dot(playerNamed(state, name)?.colour), html("bdi", {}, name)];

/** @param {V65.Player} player */
export const cashOf = ({ cash, awaits_odds: awaitsOdds }) => (awaitsOdds ? `${amount(cash)} + ?` : amount(cash));

/** @param {Pick<V65.Horse, "lowest" | "highest">} horse */
export const formsOf = ({ lowest, highest }) => FORMS.slice(FORMS.indexOf(lowest), FORMS.indexOf(highest) + 1);

/** @param {Form | null} chosen @param {string} [label] @param {string} [name] */
export const formSelect = (chosen, label, name) =>
  html(
    "select",
    { name, "aria-label": label },
    !chosen && html("option"),
    FORMS.map((form) => html("option", { selected: form === chosen }, form)),
  );

/** @param {HTMLSelectElement} list A `formSelect`. */
export const formIn = (list) => FORMS.find((form) => form === list.value);

/** @param {Value<string>} chosen @param {string} label @param {(colour: Colour) => unknown} choose */
export const pawnSelect = (chosen, label, choose) => select(colourNames(), chosen, choose, { "aria-label": label });

// Without its form, so that a choice which is made of it stays while the form changes.
/** @param {V65.Horse} horse */
export const printed = ({ number, name, lowest, highest }) => ({ number, name, lowest, highest });

/**
 * @param {ReturnType<typeof printed>} horse @param {() => Form | undefined} form The one that the table has.
 * @param {(form: Form) => unknown} choose
 */
export const formChoice = (horse, form, choose) =>
  // The space keeps "0" from being sorted ahead of the others.
  select(
    Object.fromEntries(formsOf(horse).map((step) => [`${step} `, step])),
    () => `${form()} `,
    (key) => choose(present(FORMS.find((step) => step === key.trim()))),
    { "aria-label": _("Form of {horse}", { horse: horse.name }) },
  );

/** @param {State} state */
export function markersToMove(state) {
  const moves = (state.bank?.markers ?? []).map(
    ({ number, was, becomes }) => `${horseName(state, number)} (${was} → ${becomes})`,
  );
  return moves.length ? _("Move the form markers: {changes}.", { changes: moves.join(", ") }) : "";
}

/** @param {{ price: number, lowest: string, highest: string }} card */
export const cardFacts = ({ price, lowest, highest }) => `${amount(price)} · ${lowest} → ${highest}`;

// One with three horses or more takes several lines, and is ruled off from the last.
/** @param {Properties} properties @param {Child[]} children */
export const stableRow = (properties, ...children) =>
  classWhileHolding(html("div", properties, children), { large: "button:nth-child(3), .sale:nth-child(3)" });
