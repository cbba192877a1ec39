// The fields that say how a strip lies on the table, under a picture of how it will look.

import { request } from "../requests.js";
import { createLeds } from "../strip.js";
import { _ } from "../words.js";

const layouts = () => ({
  line: _("One line"),
  loop: _("A loop"),
  lanes: _("Parallel lanes"),
  serpentine: _("Lanes, to and fro"),
  panel: _("A 16x16 panel"),
});

const IN_ROWS = ["lanes", "serpentine"];
const PREVIEW_MS = 500;
const ROTATIONS = { 0: "0°", 90: "90°", 180: "180°", 270: "270°" };

// Set-up makes its fields anew at each change and keeps few of them, so this asks only once it is on the page.
function preview(path) {
  const { canvas, draw } = createLeds(_("How a race will look"));
  async function follow() {
    if (!canvas.isConnected) return;
    const picture = await request(`/page/lights/${path}`).catch(() => null);
    if (picture) draw(picture);
    setTimeout(follow, PREVIEW_MS);
  }
  setTimeout(follow);
  canvas.classList.add("preview");
  return canvas;
}

export function arrangement(fields, path, strip) {
  // The offset is at the wired end, wherever the gate is.
  const [before, after] = strip.reversed && strip.layout !== "loop" ? ["trim", "offset"] : ["offset", "trim"];
  return [
    preview(path),
    fields.choice(_("Layout"), `${path}.layout`, layouts()),
    strip.layout === "panel" && [
      fields.choice(_("Turn the picture"), `${path}.rotation`, ROTATIONS, Number),
      fields.tick(_("Wired in a zigzag"), `${path}.zigzag`),
    ],
    fields.stepper(_("LEDs"), `${path}.leds`),
    // Also while lanes wait to be saved, because too many rows may be what keeps them waiting.
    [strip.layout, fields.wanted(`${path}.layout`)].some((layout) => IN_ROWS.includes(layout)) &&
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
