// The ruler and the key test. They last only while this page asks for them, and end if a race starts.

import { html, randomId } from "../dom.js";
import { showBeside } from "../field-errors.js";
import { field } from "../forms.js";
import { request } from "../requests.js";
import { _ } from "../words.js";

const RENEW_MS = 300;
// The companion ends them by itself after this long without a word.
const LAPSE_MS = 3000;

export function createTrials(table) {
  const page = randomId();
  const trials = ["ruler", "keys"].map((name) => ({
    name,
    box: html("input", { type: "checkbox" }),
    elsewhere: html("p", { class: "aside", hidden: true }, _("Another phone has this switched on.")),
  }));
  const [ruler, keys] = trials;
  const pressed = html("p", { class: "advice", "aria-live": "polite" });
  const names = { undo: _("Undo"), next: _("Next"), "shut-down": _("Shut down"), address: _("Address") };
  let status = table.state.race.status;
  let renewed = Date.now();

  function end(reason) {
    for (const { box } of trials.filter(({ box }) => box.checked)) {
      box.checked = false;
      if (reason) showBeside(box, reason);
    }
  }

  async function renew(dialog) {
    const lost = _("Switched off, because the connection was lost.");
    const open = dialog.open;
    if (!open || (status !== "running" && table.state.race.status === "running")) end();
    status = table.state.race.status;
    // A phone that has slept has asked for nothing meanwhile.
    if (Date.now() - renewed > LAPSE_MS) end(lost);
    renewed = Date.now();
    const wanted = { page, ruler: ruler.box.checked, keys: keys.box.checked };
    const answer = await request("/page/trial", wanted).catch(() => end(lost));
    for (const { name, elsewhere } of trials) elsewhere.hidden = !answer?.elsewhere[name];
    pressed.textContent = answer?.keys.map((key) => names[key] ?? key.toUpperCase()).join(" · ") ?? "";
    if (open) setTimeout(renew, RENEW_MS, dialog);
  }

  const hint = _("Move the strip, or change its numbers, until green is at the gate and blue at the finish.");
  const rulerPart = [field(_("Line the strip up"), ruler.box), ruler.elsewhere, html("p", { class: "aside" }, hint)];
  const keysPart = [field(_("Test the keys: presses do not count"), keys.box), keys.elsewhere, pressed];
  const testKeys = () => (keys.box.checked = true);
  return { content: [rulerPart, keysPart], ruler: rulerPart, keys: keysPart, renew, end, testKeys };
}
