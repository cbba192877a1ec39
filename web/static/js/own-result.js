// What a player has won or lost, and their place, large enough to show across the table.

/** @import { Child } from "./types.js" */
import { html } from "./dom.js";
import { _ } from "./words.js";

/**
 * @typedef {object} Result
 * @property {string} heading
 * @property {string} figure The `gain`, as the game writes money.
 * @property {number} gain
 * @property {readonly Table.Standing[]} standings
 * @property {string} name
 * @property {boolean} isFinal Whether every fact is in.
 * @property {Child} [note]
 */

/** @param {Result} result */
function place({ standings, name, isFinal }) {
  const rank = standings.find((one) => one.name === name)?.rank;
  const count = standings.length;
  const isShared = standings.filter((one) => one.rank === rank).length > 1;
  return (
    rank &&
    html(
      "p",
      { class: "place", "data-medal": isFinal && rank <= 3 && rank },
      html("span", {}, isFinal ? _("Your place") : _("Your place so far")),
      html("b", {}, rank),
      html("span", {}, isShared ? _("shared, of {count}", { count }) : _("of {count}", { count })),
    )
  );
}

/** @param {Result} result */
export function ownResult(result) {
  const { heading, figure, gain, note } = result;
  const sum = html("b", { "--letters": Math.max(figure.length, 4) }, figure);
  return html(
    "section",
    { class: "own-result", "data-gain": Math.sign(gain), role: "status" },
    html("p", { class: "gain" }, html("span", {}, heading), sum),
    place(result) || null,
    note && html("p", { class: "note" }, note),
  );
}
