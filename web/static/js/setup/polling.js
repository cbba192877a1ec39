// Follows what does not come on the stream, for as long as a sheet is open.

import { redraw } from "../redraw.js";

/** @param {HTMLDialogElement} dialog @param {number} pauseMs @param {() => Promise<unknown>} ask */
export async function pollWhileOpen(dialog, pauseMs, ask) {
  while (dialog.open) {
    await ask();
    redraw();
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}
