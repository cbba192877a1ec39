// Teaching the camera this table's dice: the step that it is at, or its verdict, and the keys for both.

import { ask } from "../dialog.js";
import { button, html } from "../dom.js";
import { notify } from "../notices.js";
import { live } from "../redraw.js";
import { explain, request } from "../requests.js";
import { _ } from "../words.js";

/** @param {() => SetUp.Look | undefined} seen */
export function createTeaching(seen) {
  /** @param {string} deed */
  const act = (deed) => request(`/page/camera/${deed}`, {}).catch((error) => notify(explain(error)));
  const words = html("p", { class: "step-words", role: "status" });
  const progress = html("progress", { "aria-label": _("Camera set-up") });
  const keys = html(
    "div",
    { class: "row" },
    button(_("Cancel"), () => act("cancel")),
    button(_("Next"), () => act("next"), { class: "primary" }),
  );
  let begunHere = false;
  let wasOn = false;
  const begin = button("", () => ((begunHere = true), act("begin")));
  const forget = button(_("Forget these dice"), async () => {
    if (await ask(_("The camera forgets this game's dice and tray."), _("Forget these dice"))) act("forget");
  });

  function draw() {
    const { jpeg, taught, set_up: setUp } = seen() ?? {};
    const on = Boolean(setUp && !setUp.over);
    if (setUp !== undefined) [begunHere, wasOn] = [begunHere && (on || !wasOn), on];
    const unasked = taught ? _("The camera knows this game's dice.") : _("Taught your dice, the camera asks less.");
    const text = setUp?.words ?? (jpeg ? unasked : "");
    if (words.textContent !== text) words.textContent = text;
    [progress.value, progress.max] = setUp?.progress ?? [0, 1];
    progress.hidden = keys.hidden = !on;
    begin.hidden = on || !jpeg;
    begin.textContent = taught ? _("Teach it again") : _("Teach the camera");
    begin.classList.toggle("primary", !taught);
    forget.hidden = on || !taught;
  }

  // Throws do not count during a set-up, so none is left running unseen.
  const leave = () => begunHere && act("cancel");

  const element = html("div", { class: "stack tight teaching" }, words, progress, keys, begin);
  return { element: live(element, draw), forget, leave };
}
