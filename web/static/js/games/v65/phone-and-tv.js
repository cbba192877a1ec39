// What the phone and the TV have in common: the title, the advice under a question, and a horse with its place.

/** @import { State, Table } from "./types.js" */
import { _ } from "../../words.js";
import { pawnAndName, trotterNamed } from "./horses.js";

export const remedy = () => _("Press what the trot die shows, or throw again.");

/** @param {State} state */
export const title = ({ race }) =>
  race.of
    ? _("Race {number} of {races}", { number: race.number, races: race.of })
    : _("Race {number}", { number: race.number });

/** @param {State} state @param {string} horse */
export const figure = (state, horse) => [pawnAndName(trotterNamed(state, horse)), ` → ${state.race.positions[horse]}`];

/** @param {Table} table */
export const fetchRules = (table) => import("./rules.js").then(({ openRules }) => openRules(table));
