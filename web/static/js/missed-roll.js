// Whether the key that is pressed next corrects a roll or adds a missed one. It goes above the keys, which act at once.

import { button, html } from "./dom.js";
import { pressedWhile, redraw } from "./redraw.js";
import { _ } from "./words.js";

export function createMissedRollChoice() {
  let missed = false;
  /** @param {string} label @param {boolean} value */
  const option = (label, value) =>
    pressedWhile(
      button(label, () => ((missed = value), redraw())),
      () => missed === value,
    );
  return {
    element: html(
      "div",
      { class: "either" },
      option(_("This roll was wrong"), false),
      option(_("A roll is missing before it"), true),
    ),
    isMissed: () => missed,
  };
}
