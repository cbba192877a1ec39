// Draws real frames of the lights as glowing LEDs, in the shape that they have on the table.

import { html } from "./dom.js";
import { _ } from "./words.js";

/** @typedef {[column: number, space: number]} Mark */
/** @typedef {{ size: number[], place(led: number): number[], number(column: number): number[] }} Shape */

// The canvas's pixels from LED to LED, and the fewest of the screen's at which a line is still read.
const CELL = 20;
const CLOSEST = 8;
const MOST_NUMBERS = 20;

// An LED's brightness is linear in its value, and a screen's is not.
/** @param {number} level */
const onScreen = (level) => Math.round(255 * (level / 255) ** (1 / 2.2));

// A shape has its size, the place of each LED, and the place of the number for a mark in that column. All in cells.
/** @param {number} leds @param {number} width @param {Mark[]} numbers @returns {Shape} */
function line(leds, width, numbers) {
  const even = Math.ceil(leds / Math.ceil((leds * CLOSEST) / width));
  // It is folded only at a mark, so that no space is cut in two.
  const starts = [0];
  for (const [column] of numbers) if (column >= starts.length * even - 1) starts.push(column);
  const lengths = starts.map((start, row) => (starts[row + 1] ?? leds) - start);
  /** @param {number} led */
  function place(led) {
    const row = starts.findLastIndex((start) => start <= led);
    return [led - starts[row] + 1, row * 3 + 2.4];
  }
  /** @param {number} led */
  const number = (led) => [place(led)[0], place(led)[1] - 1.4];
  return { size: [Math.max(...lengths) + 1.5, starts.length * 3 + 0.5], place, number };
}

// Two straights and two bends, run anticlockwise from the middle of the near straight.
/** @param {number} leds @returns {Shape} */
function loop(leds) {
  const straight = leds * 0.3;
  const radius = (leds / 2 - straight) / Math.PI;
  /** @param {number} led @param {number} inwards */
  function at(led, inwards) {
    const along = (led + 0.5 + straight / 2) % leds;
    const [side, part] = along < leds / 2 ? [1, along] : [-1, along - leds / 2];
    const angle = Math.max(0, part - straight) / radius;
    const x = Math.min(part, straight) - straight / 2 + (radius - inwards) * Math.sin(angle);
    return [straight / 2 + radius + 1 + side * x, radius + 1 + side * (radius - inwards) * Math.cos(angle)];
  }
  return {
    size: [straight + 2 * radius + 2, 2 * radius + 2],
    place: (led) => at(led, 0),
    number: (led) => at(led, 2.4),
  };
}

/** @param {number} leds @param {number} rows @param {boolean} numbered @returns {Shape} */
function grid(leds, rows, numbered) {
  const [columns, top] = [leds / rows, numbered ? 2 : 1];
  /** @param {number} led */
  const place = (led) => [(led % columns) + 1, Math.floor(led / columns) + top];
  return { size: [columns + 1, rows + top], place, number: (column) => [column + 1, 0.8] };
}

// A few spaces are numbered in their middles. Of many, every fifth is numbered at its mark.
/** @param {Mark[]} marks @param {number} columns */
function labels(marks, columns) {
  if (marks.length > MOST_NUMBERS || marks[0]?.[1] > 1) return marks.filter(([, space]) => space % 5 === 0);
  return marks.map(([column, space], index) => [(column + (marks[index + 1]?.[0] ?? columns)) >> 1, space]);
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} place @param {number[]} levels */
function lamp(pen, [x, y], levels) {
  const strength = Math.max(...levels) / 255;
  const colour = levels.map(onScreen);
  pen.fillStyle = strength ? `rgb(${colour})` : "#131614";
  pen.shadowColor = pen.fillStyle;
  pen.shadowBlur = strength > 0.25 ? CELL * strength : 0;
  pen.beginPath();
  pen.arc(x * CELL, y * CELL, (0.28 + 0.2 * Math.sqrt(strength)) * CELL, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {string} label */
export function createLeds(label) {
  const canvas = html("canvas", { class: "leds", role: "img", "aria-label": label });
  /** @type {Table.Preview} */
  let latest;
  let waiting = false;

  function paint() {
    waiting = false;
    const { rgb, layout, rows, numbers } = latest;
    const bytes = Array.from(atob(rgb), (character) => character.charCodeAt(0));
    const leds = bytes.length / 3;
    const width = canvas.clientWidth || innerWidth;
    const shape =
      layout === "line"
        ? line(leds, width, numbers)
        : layout === "loop"
          ? loop(leds)
          : grid(leds, rows, numbers.length > 0);
    const [across, down] = shape.size.map((cells) => Math.round(cells * CELL));
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    canvas.dataset.layout = layout;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.shadowBlur = 0;
    pen.fillStyle = "#070908";
    pen.fillRect(0, 0, across, down);
    pen.fillStyle = "#b7c9bc";
    pen.font = `${(rows > 1 ? 0.7 : layout === "loop" ? 1.8 : 1.25) * CELL}px sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const [column, space] of labels(numbers, leds / rows)) {
      const [x, y] = shape.number(column);
      pen.fillText(String(space), x * CELL, y * CELL);
    }
    for (let led = 0; led < leds; led++) lamp(pen, shape.place(led), bytes.slice(3 * led, 3 * led + 3));
  }

  // Frames may come faster than the screen shows them.
  /** @param {Table.Preview} frame */
  function draw(frame) {
    latest = frame;
    if (!waiting) requestAnimationFrame(paint);
    waiting = true;
  }

  new ResizeObserver(() => latest && draw(latest)).observe(canvas);
  return { canvas, draw };
}

export function createStrip() {
  const { canvas, draw } = createLeds(_("The LED strip"));
  const element = html("section", { class: "strip panel", hidden: true }, html("h2", {}, _("The LED strip")), canvas);
  return {
    element,
    /** @param {Table.Preview} frame */
    draw(frame) {
      element.hidden = false;
      document.body.classList.add("with-strip");
      draw(frame);
    },
  };
}
