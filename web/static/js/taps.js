// Knows which control was used last, and keeps a double tap from doing a second thing.

// A double tap comes within about 250 ms. Nobody throws the dice again that fast.
const DOUBLE_TAP_MS = 300;
const FINGER_PX = 24;
const IN_USE_MS = 10000;

/** @typedef {{ at: number, x: number, y: number, control?: Element, sheet?: Element | null, sent?: boolean }} Tap */

/** @type {Tap} */
const NO_TAP = { at: -Infinity, x: NaN, y: NaN };
let [last, acted] = [NO_TAP, NO_TAP];

// By place and not by element: the first tap may have put another row or horse under the finger.
/** @param {PointerEvent} event @param {Element} control */
function isSlip({ timeStamp, clientX, clientY, detail, pointerType }, control) {
  if (timeStamp - acted.at >= DOUBLE_TAP_MS) return false;
  // A mouse counts its own double clicks, so a single one in a sheet that has just opened is meant.
  if (!acted.sent && pointerType === "mouse") return detail > 1;
  return detail ? Math.hypot(clientX - acted.x, clientY - acted.y) < FINGER_PX : control === acted.control;
}

// The last tap has closed a sheet or turned the page, and this one would land on what nobody has seen yet.
/** @param {PointerEvent} event @param {Element} control */
function fallsThrough({ timeStamp, clientX, clientY, detail, pointerType }, control) {
  const isSecond = pointerType === "mouse" ? detail > 1 : detail > 0;
  const isNear = Math.hypot(clientX - last.x, clientY - last.y) < FINGER_PX;
  if (!isSecond || !isNear || timeStamp - last.at >= DOUBLE_TAP_MS) return false;
  const isStillThere = last.control?.contains(document.elementFromPoint(last.x, last.y));
  // A key that has been drawn anew is the same key.
  return !isStillThere && control.textContent !== last.control?.textContent;
}

addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest("button, a, input, select, dialog");
    if (!control) return;
    if (isSlip(event, control) || fallsThrough(event, control)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    acted = NO_TAP; // a tap elsewhere ends a double tap
    last = { control, at: event.timeStamp, x: event.clientX, y: event.clientY, sheet: control.closest("dialog") };
  },
  true,
);
addEventListener(
  "change",
  ({ target }) => {
    if (target instanceof Element && target !== last.control)
      last = { ...NO_TAP, control: target, sheet: target.closest("dialog") };
  },
  true,
);

// Whoever has typed in between is not tapping twice.
addEventListener("input", () => (acted = NO_TAP), true);

// The tap has sent a command, opened a sheet or toggled something. Returns its control.
/** @param {{ sent: boolean }} act */
export function markActed({ sent }) {
  acted = { ...last, sent };
  return last.control;
}

// Whether the last tap was in there, and only a moment ago.
/** @param {Element} element */
export const isInUse = (element) => element.contains(last.control ?? null) && performance.now() - last.at < IN_USE_MS;

// The words on the control that was used last, and on its sheet.
export function lastWords() {
  const { control, sheet } = last;
  const label = control?.closest("label")?.querySelector("span")?.textContent;
  const words = control?.getAttribute("aria-label") ?? label ?? control?.textContent;
  return [sheet?.getAttribute("aria-label"), words?.trim()].filter(Boolean).join(": ");
}
