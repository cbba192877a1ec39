// The ruler and the key test. They last only while this page asks for them, and end if a race starts.

/** @import { Table } from "../types.js" */
import { html, randomId, whenChanged } from "../dom.js";
import { showBeside } from "../field-errors.js";
import { field } from "../forms.js";
import { request } from "../requests.js";
import { _ } from "../words.js";
import { pollWhileOpen } from "./polling.js";

const RENEW_MS = 300;
// The companion ends them by itself after this long without a word.
const LAPSE_MS = 3000;

/** @param {Table} table */
export function createTrials(table) {
  const page = randomId();
  const trials = /** @type {const} */ (["ruler", "keys"]).map((name) => ({
    name,
    box: html("input", { type: "checkbox" }),
    elsewhere: html("p", { class: "aside", hidden: true }, _("Another phone has this switched on.")),
  }));
  const [ruler, keys] = trials;
  const pressed = html("p", { class: "advice", "aria-live": "polite" });
  /** @type {Record<string, string>} */
  const names = {
    undo: _("Undo"),
    next: _("Next"),
    "shut-down": _("Shut down"),
    address: _("Address"),
    admit: _("Become the host"),
  };
  let renewed = Date.now();

  /** @param {string} [reason] */
  function end(reason) {
    for (const { box } of trials.filter(({ box }) => box.checked)) {
      box.checked = false;
      if (reason) showBeside(box, reason);
    }
  }

  const endAtTheOff = whenChanged((running) => running && end());

  async function renew() {
    const lost = _("Switched off, because the connection was lost.");
    endAtTheOff(table.state.race.status === "running");
    // A phone that has slept has asked for nothing meanwhile.
    if (Date.now() - renewed > LAPSE_MS) end(lost);
    renewed = Date.now();
    /** @type {Promise<SetUp.Trials>} */
    const asked = request("/page/trial", { page, ruler: ruler.box.checked, keys: keys.box.checked });
    const answer = await asked.catch(() => end(lost));
    for (const { name, elsewhere } of trials) elsewhere.hidden = !answer?.elsewhere.includes(name);
    pressed.textContent = answer?.keys.map((key) => names[key] ?? key.toUpperCase()).join(" · ") ?? "";
  }

  /** @param {HTMLDialogElement} dialog */
  async function renewWhileOpen(dialog) {
    await pollWhileOpen(dialog, RENEW_MS, renew);
    end();
    await renew();
  }

  const hint = _("Move the strip, or change its numbers, until green is at the gate and blue at the finish.");
  const rulerPart = [field(_("Line the strip up"), ruler.box), ruler.elsewhere, html("p", { class: "aside" }, hint)];
  const keysPart = [field(_("Test the keys: presses do not count"), keys.box), keys.elsewhere, pressed];
  const testKeys = () => (keys.box.checked = true);
  return { ruler: rulerPart, keys: keysPart, renewWhileOpen, end, testKeys };
}
