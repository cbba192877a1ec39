// The horses in lane order, each of which can be adjusted, declared home or disqualified at any time.

import { openDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { light } from "../../lights.js";
import { field } from "../../forms.js";
import { _ } from "../../words.js";
import { pawnAndName } from "./horses.js";
import { formInRace, lengthInput } from "./line-up.js";
import { createRules } from "./rules.js";

function openHorse(table, horse) {
  const seen = table.state.seq;
  const act = (command) => () => (dialog.close(), table.send({ ...command, horse, seen }));
  const { order, trotters } = table.state.race;
  const lane = trotters.findIndex(({ name }) => name === horse);
  const dialog = openDialog(
    horse,
    !order.includes(horse) && button(_("Home"), act({ type: "home" }), { class: "primary" }),
    order.map((_other, index) =>
      button(_("Home in place {place}", { place: index + 1 }), act({ type: "home", place: index + 1 })),
    ),
    trotters[lane].out
      ? button(_("Not disqualified"), act({ type: "reinstate" }))
      : button(_("Disqualified"), act({ type: "disqualify" })),
    field(_("Form"), formInRace(table, table.state.field[lane])),
  );
}

function createRow(table, trotter, lane) {
  const horse = trotter.name;
  const [standing, name] = [
    html("b"),
    html(
      "span",
      {},
      light(table.state, horse),
      `${lane + 1} `,
      pawnAndName(trotter),
      html("small", {}, ` (${trotter.form})`),
    ),
  ];
  const control = (sign, label, act) =>
    button([html("span", { class: "unseen" }, `${label} `), sign], act, { class: "round" });
  const nudge = (sign, by) => control(sign, horse, () => table.send({ type: "adjust", horse, by }, { again: true }));
  const controls = table.view === "host" && [
    nudge("−1", -1),
    nudge("+1", 1),
    control("…", horse, () => openHorse(table, horse)),
  ];
  return { element: html("li", { class: "line", "data-horse": horse }, name, standing, controls), standing };
}

export function createField(table) {
  const list = html("ol", { class: "runners" });
  const hint =
    table.view === "host" && html("p", { class: "aside" }, _("Use −1 and +1 for blocking, wide bends and held cards."));
  const [length, rules] = [table.view === "host" && lengthInput(table), createRules()];
  const element = html(
    "section",
    { class: "panel stack tight", "aria-label": _("The field") },
    list,
    hint,
    length,
    rules.element,
  );
  let rows;
  const lineUp = whenChanged((trotters) => {
    rows = trotters.map((trotter, lane) => createRow(table, trotter, lane));
    show(
      list,
      rows.map((row) => row.element),
    );
  });

  function update(state) {
    const { race, step, mode } = state;
    if (length) length.hidden = mode === "game";
    rules.element.hidden = race.status !== "running";
    if (race.status === "running") rules.update(state);
    element.hidden = step !== "race" && step !== "payout";
    lineUp(race.trotters.map(({ name, colour, form }) => ({ name, colour, form })));
    race.trotters.forEach(({ name, progress, out, misses }, lane) => {
      const place = race.order.indexOf(name) + 1;
      rows[lane].standing.textContent = out
        ? _("out")
        : place
          ? _("no. {place}", { place })
          : `${"❚❚ ".repeat(Math.sign(misses))}${progress}`;
      rows[lane].element.classList.toggle("turn", name === race.turn);
    });
  }

  return { element, update };
}
