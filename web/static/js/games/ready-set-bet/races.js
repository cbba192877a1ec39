// The game's races by name, and the controls that choose among them.

/** @import { State } from "./types.js" */
import { html } from "../../dom.js";
import { field, select, tick } from "../../forms.js";
import { redraw } from "../../redraw.js";
import { _ } from "../../words.js";

/** @param {number} number */
export const raceName = (number) => _("Race {number}", { number });

/** @param {number} last */
export const racesUpTo = (last) => Array.from({ length: last }, (_unused, index) => index + 1);

// It shows what `likely` gives until its user chooses.
/** @param {string} label @param {number} last @param {() => number} likely */
export function raceChoice(label, last, likely) {
  const names = Object.fromEntries(racesUpTo(last).map((number) => [number, raceName(number)]));
  let chosen = 0;
  const number = () => chosen || likely();
  /** @param {string} value */
  function choose(value) {
    chosen = Number(value);
    redraw();
  }
  return { element: field(label, select(names, number, choose, { name: "race" })), number };
}

/**
 * A tick for each race of the game. What `change` is told holds from that race on.
 * @param {State} state @param {string} title @param {(race: number) => boolean} isOn
 * @param {(race: number, on: boolean) => unknown} change
 */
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
