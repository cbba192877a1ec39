// What opens by itself for a host who has just come: the walk through the devices, and then the first screen.

/** @import { Table } from "../types.js" */
import { live } from "../redraw.js";
import { open as openFirstScreen } from "./new-game.js";

/** @param {Table} table @param {Table.GreetingsDue} due @param {() => boolean} hasBegun */
export async function greet(table, due, hasBegun) {
  const { language } = table.state.preferences;

  /**
   * Resolves to whether the host has closed it. Another language closes it too, and then greets again.
   * @param {HTMLDialogElement | undefined} dialog @param {string} route @returns {Promise<boolean>}
   */
  const shown = (dialog, route) =>
    new Promise((resolve) => {
      if (!dialog) return resolve(false);
      const giveWay = () => hasBegun() && dialog.close();
      dialog.classList.add("unasked");
      live(dialog, giveWay).addEventListener("close", () => {
        const done = !hasBegun() && !table.goingDown && table.state.preferences.language === language;
        if (done) navigator.sendBeacon(route);
        resolve(done);
      });
      giveWay();
    });

  if (hasBegun() || document.querySelector("dialog[open]")) return;
  const walk = async () => (await import("./first-visit.js")).open(table);
  if (due.devices && !(await shown(await walk(), "/page/first-visit"))) return;
  if (due.game) await shown(await openFirstScreen(table), "/page/first-screen");
}
