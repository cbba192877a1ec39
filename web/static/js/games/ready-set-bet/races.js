// Which race an entry is for: the one whose bets are open on the page, unless another is chosen.

import { html } from "../../dom.js";
import { field, select, tick } from "../../forms.js";
import { _ } from "../../words.js";

let open = null;

export const setOpenRace = (number) => (open = number);

export const shownRace = ({ race }) => Math.min(open ?? race.number, race.number);

export const raceName = (number) => _("Race {number}", { number });

export const racesUpTo = (last) => Array.from({ length: last }, (_unused, index) => index + 1);

export function raceChoice(label, last, first, choose) {
  const names = Object.fromEntries(racesUpTo(last).map((number) => [number, raceName(number)]));
  const control = select(names, first, () => choose?.(), { name: "race" });
  return { element: field(label, control), number: () => Number(control.value) };
}

// A tick for each race of the game. `change(race, on)` holds from that race on.
export const raceTicks = (state, title, isOn, change) =>
  html(
    "div",
    { class: "race-ticks", role: "group", "aria-label": title },
    html("bdi", {}, title),
    racesUpTo(state.race.of).map((race) =>
      tick(
        [html("span", { class: "unseen" }, raceName(race)), html("span", { "aria-hidden": "true" }, race)],
        () => isOn(race),
        (on) => change(race, on),
      ),
    ),
  );
