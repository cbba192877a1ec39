// The fields that say how a strip lies on the table.

import { _ } from "../words.js";

const layouts = () => ({
  line: _("One line"),
  loop: _("A loop"),
  lanes: _("Parallel lanes"),
  serpentine: _("Lanes, to and fro"),
  panel: _("A 16x16 panel"),
});

export function arrangement(fields, path, strip) {
  // The offset is at the wired end, wherever the gate is.
  const [before, after] = strip.reversed && strip.layout !== "loop" ? ["trim", "offset"] : ["offset", "trim"];
  return [
    fields.choice(_("Layout"), `${path}.layout`, layouts()),
    fields.stepper(_("LEDs"), `${path}.leds`),
    // With every layout, because too many rows keep lanes from being chosen.
    fields.stepper(_("Rows"), `${path}.rows`),
    fields.stepper(_("LEDs before the gate"), `${path}.${before}`),
    fields.stepper(_("LEDs after the finish"), `${path}.${after}`),
    fields.tick(_("Reversed"), `${path}.reversed`),
    fields.stepper(_("Brightness, %"), `${path}.brightness`, 5),
  ];
}

const ORDERS = Object.fromEntries(["GRB", "RGB", "BRG", "RBG", "GBR", "BGR"].map((order) => [order, order]));

export const boxStrip = (fields, strip) => [
  arrangement(fields, "strip", strip),
  fields.choice(_("Colour order"), "strip.colour_order", ORDERS),
  fields.optionalNumber(_("Most current, mA"), "strip.max_milliamps", _("Automatic")),
];
