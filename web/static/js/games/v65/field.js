// The horses in lane order, each of which can be adjusted, declared home or disqualified at any time.

/** @import { Command, Form, Named, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { field } from "../../forms.js";
import { light } from "../../lights.js";
import { live, liveContent, liveText, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { pawnAndName } from "./horses.js";
import { formInRace, lengthInput } from "./line-up.js";
import { hosts } from "./seat.js";

/** @param {Table} table @param {number} lane */
function openHorse(table, lane) {
  const { seq: seen, race, field: running } = table.state;
  const { name: horse, out } = race.trotters[lane];
  /** @param {Command} command */
  const act = (command) => () => (dialog.close(), table.send({ ...command, seen }));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    horse,
    !race.order.includes(horse) && button(_("Home"), act({ type: "home", horse }), { class: "primary" }),
    race.order.map((_other, index) =>
      button(_("Home in place {place}", { place: index + 1 }), act({ type: "home", horse, place: index + 1 })),
    ),
    out
      ? button(_("Not disqualified"), act({ type: "reinstate", horse }))
      : button(_("Disqualified"), act({ type: "disqualify", horse })),
    field(_("Form"), formInRace(table, running[lane])),
  );
}

/** @param {V65.Race} race @param {number} lane */
function standing({ trotters, order }, lane) {
  const { name, progress, out, misses } = trotters[lane];
  const place = order.indexOf(name) + 1;
  return out ? _("out") : place ? _("no. {place}", { place }) : `${misses ? "❚❚ " : ""}${progress}`;
}

/** @param {Table} table @param {Named & { form: Form }} trotter @param {number} lane */
function createRow(table, trotter, lane) {
  const horse = trotter.name;
  /** @param {string} sign @param {() => unknown} act */
  const control = (sign, act) =>
    button([html("span", { class: "unseen" }, `${horse} `), sign], act, { class: "round" });
  /** @param {string} sign @param {number} by */
  const nudge = (sign, by) => control(sign, () => table.send({ type: "adjust", horse, by }, { again: true }));
  const form = html("small", {}, ` (${trotter.form})`);
  const row = html(
    "li",
    { class: "line", "data-horse": horse },
    html("span", {}, light(table.state, horse), `${lane + 1} `, pawnAndName(trotter), form),
    liveText(html("b"), () => standing(table.state.race, lane)),
    hosts(table) && [nudge("−1", -1), nudge("+1", 1), control("…", () => openHorse(table, lane))],
  );
  return live(row, () => row.classList.toggle("turn", horse === table.state.race.turn));
}

/** @param {Table} table */
export function createField(table) {
  const element = html(
    "section",
    { class: "panel stack tight", "aria-label": _("The field") },
    liveContent(
      html("ol", { class: "runners" }),
      () => table.state.race.trotters.map(({ name, colour, form }) => ({ name, colour, form })),
      (trotters) => trotters.map((trotter, lane) => createRow(table, trotter, lane)),
    ),
    hosts(table) && [
      html("p", { class: "aside" }, _("Use −1 and +1 for blocking, wide bends and held cards.")),
      shownWhile(lengthInput(table), () => table.state.mode !== "game"),
    ],
  );
  return shownWhile(element, () => ["race", "payout"].includes(table.state.step));
}
