// The rolls of a race that the table has left behind, and the keys that complete one which is short of the finish.

import { openLiveDialog } from "../../dialog.js";
import { html, show, whenChanged } from "../../dom.js";
import { request } from "../../requests.js";
import { _ } from "../../words.js";
import { cloth } from "./horses.js";
import { totalKeys } from "./keypad.js";
import { beyondFinish, chip, openMend } from "./log.js";
import { raceName } from "./races.js";

export function openRolls(table, race) {
  const [list, beyond, positions] = [html("ol"), html("p", { class: "aside" }), html("p", { class: "row" })];
  // The rolls are fetched, so what is on the screen may be older than the table's state.
  let seen = -1;
  const add = (total) => table.send({ type: "add-roll", race, total, seen }, { again: true });
  const missing = html(
    "div",
    { class: "stack", hidden: true },
    html("p", {}, _("Race {number} is short of the finish. Add its missing rolls.", { number: race })),
    html("div", { class: "keypad" }, totalKeys(table.state, add)),
  );

  const fill = whenChanged((log, spaces) => {
    const mend = (roll) => openMend(table, { race, roll, seen });
    show(
      list,
      log.map((entry, index) => html("li", {}, chip(table.state, entry, index + 1, mend))),
    );
    const order = Object.entries(spaces).sort((one, other) => other[1] - one[1]);
    show(
      positions,
      order.map(([horse, space]) => html("span", {}, cloth(table.state, horse), ` → ${space}`)),
    );
  });

  async function update() {
    const rolls = await request(`/page/reports/rolls-${race}`).catch(() => null);
    if (!rolls || rolls.seq < seen) return;
    seen = rolls.seq;
    fill(rolls.log, rolls.positions);
    missing.hidden = rolls.finished;
    beyond.textContent = beyondFinish(rolls.beyond_finish);
  }

  const hint = html("p", { class: "aside" }, _("Tap a roll to correct it."));
  openLiveDialog(raceName(race), update, missing, positions, hint, html("div", { class: "log" }, list), beyond);
}
