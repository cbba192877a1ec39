// The fields that say how a strip lies on the table, under a picture of how it will look.

/** @import { Fields } from "./fields.js" */
/** @import { Settings, StripPath } from "./types.js" */
import { html } from "../dom.js";
import { liveContent } from "../redraw.js";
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

/** @type {unknown[]} */
const IN_ROWS = ["lanes", "serpentine"];
const PREVIEW_MS = 500;
const ROTATIONS = { 0: "0°", 90: "90°", 180: "180°", 270: "270°" };

// It asks for as long as it is on the page.
/** @param {StripPath} path */
function preview(path) {
  const { canvas, draw } = createLeds(_("How a race will look"));
  async function follow() {
    if (!canvas.isConnected) return;
    /** @type {Promise<Table.Preview>} */
    const picture = request(`/page/lights/${path}`);
    await picture.then(draw, () => {});
    setTimeout(follow, PREVIEW_MS);
  }
  setTimeout(follow);
  canvas.classList.add("preview");
  return canvas;
}

/** @param {Settings} settings @param {Fields} fields @param {StripPath} path */
export function arrangement({ get, wanted }, fields, path) {
  function read() {
    const layout = get(`${path}.layout`);
    return {
      panel: layout === "panel",
      // Also while lanes wait to be saved, because too many rows may be what keeps them waiting.
      rows: IN_ROWS.includes(layout) || IN_ROWS.includes(wanted(`${path}.layout`)),
      // The offset is at the wired end, wherever the gate is.
      swapped: get(`${path}.reversed`) && layout !== "loop",
    };
  }
  const lengths = liveContent(html("div", { class: "stack" }), read, ({ panel, rows, swapped }) => [
    panel && [
      fields.choice(_("Turn the picture"), `${path}.rotation`, ROTATIONS, Number),
      fields.tick(_("Wired in a zigzag"), `${path}.zigzag`),
    ],
    fields.stepper(_("LEDs"), `${path}.leds`),
    rows && fields.stepper(_("Rows"), `${path}.rows`),
    fields.stepper(_("LEDs before the gate"), `${path}.${swapped ? "trim" : "offset"}`),
    fields.stepper(_("LEDs after the finish"), `${path}.${swapped ? "offset" : "trim"}`),
  ]);
  return [
    preview(path),
    fields.choice(_("Layout"), `${path}.layout`, layouts()),
    lengths,
    fields.tick(_("Reversed"), `${path}.reversed`),
    fields.stepper(_("Brightness, %"), `${path}.brightness`, 5),
  ];
}

const ORDERS = Object.fromEntries(["GRB", "RGB", "BRG", "RBG", "GBR", "BGR"].map((order) => [order, order]));

/** @param {Settings} settings @param {Fields} fields */
export const boxStrip = (settings, fields) => [
  arrangement(settings, fields, "strip"),
  fields.choice(_("Colour order"), "strip.colour_order", ORDERS),
  fields.optionalNumber(_("Most current, mA"), "strip.max_milliamps", _("Automatic")),
];
