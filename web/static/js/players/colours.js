// The colours of tokens and pawns, as keys to tap.

/** @import { Table } from "../types.js" */
import { button, html } from "../dom.js";
import { colourNames } from "../money.js";
import { live, liveContent } from "../redraw.js";
import { _ } from "../words.js";

/** @typedef {Table.SeatedPlayer["colour"]} Colour */

/** @param {Colour} colour */
const colourName = (colour) => ({ ...colourNames(), navy: _("Navy"), lime: _("Lime"), grey: _("Grey") })[colour];

// Who has that colour, or has asked the host for it.
/** @param {Table} table @param {Colour} colour */
export const holderOf = ({ seating }, colour) =>
  [...seating.players.filter(({ left }) => !left), ...seating.waiting].find((one) => one.colour === colour)?.name;

/**
 * A key keeps its place when its colour is taken, and then says by whom.
 * @param {Table} table @param {() => readonly Colour[]} colours @param {(colour: Colour) => unknown} tapped
 * @param {{ chosen: () => Colour | undefined, swaps?: boolean }} options With `swaps`, a taken one can be tapped.
 */
export function colourKeys(table, colours, tapped, { chosen, swaps = false }) {
  /** @param {Colour} colour */
  function colourKey(colour) {
    const label = html("bdi");
    const key = button([html("i", { "data-player": colour }), label], () => tapped(colour), { "data-colour": colour });
    return live(key, () => {
      const holder = holderOf(table, colour);
      const words = holder ?? colourName(colour);
      if (label.textContent !== words) label.textContent = words;
      key.disabled = Boolean(holder) && !swaps;
      key.setAttribute("aria-label", holder ? `${colourName(colour)}: ${holder}` : words);
      key.setAttribute("aria-pressed", String(colour === chosen() && !key.disabled));
    });
  }
  const group = html("div", { class: "colour-keys", role: "group", "aria-label": _("Colour") });
  return liveContent(group, colours, (all) => {
    group.classList.toggle("in-threes", all.length % 4 > 0);
    return all.map(colourKey);
  });
}
