// The camera's picture with its readings drawn on it. Dragging across it marks the tray.

import { html } from "../dom.js";
import { _ } from "../words.js";

const SMALLEST_TRAY = 0.11;

/** @typedef {{ x: number, y: number }} Point */

/** @param {Point} one @param {Point} other */
const between = (one, other) => ({
  left: Math.min(one.x, other.x),
  top: Math.min(one.y, other.y),
  right: Math.max(one.x, other.x),
  bottom: Math.max(one.y, other.y),
});

/** Without `onTray`, it can only be looked at. @param {(tray: Table.Tray) => unknown} [onTray] */
export function createViewfinder(onTray) {
  const canvas = html("canvas", {
    class: "viewfinder",
    role: "img",
    "aria-label": _("The camera's picture"),
    hidden: true,
  });
  /** @type {Point | null} */
  let anchor = null;
  /** @type {Table.Tray | null} */
  let marked = null;

  /** @param {PointerEvent} event */
  function place(event) {
    const box = canvas.getBoundingClientRect();
    /** @param {number} fraction */
    const within = (fraction) => Math.min(1, Math.max(0, fraction));
    return { x: within((event.clientX - box.left) / box.width), y: within((event.clientY - box.top) / box.height) };
  }

  canvas.onpointerdown = (event) => {
    if (!onTray) return;
    canvas.setPointerCapture(event.pointerId);
    anchor = place(event);
  };
  canvas.onpointermove = (event) => (marked = anchor && between(anchor, place(event)));
  canvas.onpointercancel = () => (anchor = marked = null);
  canvas.onpointerup = () => {
    if (marked && Math.min(marked.right - marked.left, marked.bottom - marked.top) >= SMALLEST_TRAY) onTray?.(marked);
    anchor = marked = null;
  };

  /** @param {SetUp.Look | undefined} look @param {Table.Tray} tray */
  async function draw(look, tray) {
    canvas.hidden = !look?.jpeg;
    if (!look?.jpeg) return;
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(look.jpeg), (byte) => byte.charCodeAt(0))]));
    drawPicture(picture, picture, look, tray);
    picture.close();
  }

  /**
   * @param {CanvasImageSource} picture @param {{ width: number, height: number }} size
   * @param {Pick<SetUp.Look, "dice" | "floor"> | undefined} findings @param {Table.Tray} tray
   */
  function drawPicture(picture, { width, height }, findings, tray) {
    const { dice = [], floor = [] } = findings ?? {};
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.hidden = false;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.drawImage(picture, 0, 0, width, height);

    const { left, top, right, bottom } = marked ?? tray;
    /** @type {[number, number, number, number]} */
    const area = [left * width, top * height, (right - left) * width, (bottom - top) * height];
    Object.assign(pen, {
      fillStyle: "#000a",
      strokeStyle: "#ffd04a",
      lineWidth: 3,
      font: "bold 32px sans-serif",
      textAlign: "center",
    });
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.rect(...area);
    pen.fill("evenodd");
    pen.strokeRect(...area);
    pen.beginPath();
    for (const [x, y] of floor) pen.lineTo(x * width, y * height);
    pen.closePath();
    pen.stroke();

    for (const die of dice) {
      const [x, y, reach] = [die.x * width, die.y * height, 0.75 * die.size * width];
      const labelTop = y - reach < 36 ? y + reach : y - reach - 36;
      pen.strokeStyle = pen.fillStyle = die.doubt ? "#d9a6ff" : "#4cf08a";
      pen.strokeRect(x - reach, y - reach, 2 * reach, 2 * reach);
      pen.fillRect(x - 18, labelTop, 36, 36);
      pen.fillStyle = "#000";
      pen.fillText(die.doubt ? "?" : String(die.face), x, labelTop + 30);
    }
    canvas.dataset.faces = dice
      .map((die) => (die.doubt ? "?" : die.face))
      .sort()
      .join(" ");
  }

  return { element: canvas, draw, drawPicture };
}
