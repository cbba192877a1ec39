// Where the reader has not found the board, its user drags four handles to the corners of the printed grid.

import { button, html, svg } from "../../../dom.js";
import { _ } from "../../../words.js";
import { keyRow, layout } from "./questions.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 0.005;

/** @param {string} address Of the photo. @param {(corners: number[]) => unknown} use @param {() => void} leave */
export function cornerDragging(address, use, leave) {
  // Clockwise, in parts of the photo's width and height.
  const corners = [
    [0.25, 0.25],
    [0.75, 0.25],
    [0.75, 0.75],
    [0.25, 0.75],
  ];
  const outline = svg("polygon");
  const image = html("img", { src: address, alt: "", draggable: "false" });
  const handles = corners.map((_corner, index) => {
    let grip = [0, 0];
    return html("button", {
      type: "button",
      class: "handle",
      "aria-label": _("Corner {number}", { number: index + 1 }),
      // It keeps its distance from the finger, which then need not cover the corner.
      onpointerdown(event) {
        handles[index].setPointerCapture(event.pointerId);
        grip = pointed(event).map((part, axis) => corners[index][axis] - part);
      },
      onpointermove(event) {
        if (handles[index].hasPointerCapture(event.pointerId)) move(index, pointed(event), grip);
      },
      onkeydown({ key }) {
        const step = ARROWS[key]?.map((way) => way * STEP);
        if (step) move(index, corners[index], step);
      },
    });
  });

  /** @param {PointerEvent} event */
  function pointed({ clientX, clientY }) {
    const { left, top, width, height } = image.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  /** @param {number} index @param {number[]} from @param {number[]} by */
  function move(index, from, by) {
    corners[index] = from.map((part, axis) => Math.min(1, Math.max(0, part + by[axis])));
    corners[index].forEach((part, axis) => handles[index].style.setProperty(axis ? "top" : "left", `${100 * part}%`));
    outline.setAttribute("points", corners.join(" "));
  }
  corners.forEach((corner, index) => move(index, corner, [0, 0]));

  const lines = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" }, outline);
  return layout(
    html("div", { class: "corners" }, image, lines, handles),
    _("Drag the rings to the four outer corners of the Show, Place and Win squares, with their headings."),
    keyRow(
      button("‹", leave, { class: "round", "aria-label": _("Back") }),
      button(_("Read the board"), () => use(corners.flat().map((part) => Number(part.toFixed(4)))), {
        class: "primary",
      }),
    ),
  );
}
