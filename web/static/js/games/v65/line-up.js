// The line-up: who runs, in which lane, under which pawn.

import { button, html, show, whenChanged } from "../../dom.js";
import { _ } from "../../words.js";
import { horseLabel, pawnAndName, pawnSelect } from "./horses.js";
import { eachStable } from "./stables.js";

export function lineUp(table) {
  function entry({ number, form }) {
    const { entered, ran } = table.state.bank;
    const text = `${horseLabel(table.state, number)} (${form})${ran.includes(number) ? ` · ${_("has just run")}` : ""}`;
    const runs = entered.includes(number);
    return button(text, () => table.send({ type: "enter", number, entered: !runs }), { "aria-pressed": String(runs) });
  }
  const stables = eachStable(
    table,
    ({ bank }) => bank.entered,
    (horses) => html("div", { class: "row" }, horses.map(entry)),
  );
  const lanes = html("ol", { class: "runners lanes" });
  const fill = whenChanged((trotters, entered) => {
    const lane = (trotter, index) => {
      const number = entered[index];
      const inside = () => table.send({ type: "inside", number });
      const label = _("Move {horse} inside", { horse: trotter.name });
      return html(
        "li",
        { class: "line" },
        html("span", {}, `${index + 1} `, pawnAndName(trotter), html("small", {}, ` (${trotter.form})`)),
        trotters[index - 1]?.form === trotter.form && button("↑", inside, { class: "round", "aria-label": label }),
        pawnSelect(
          () => trotter.colour,
          _("Pawn of {horse}", { horse: trotter.name }),
          (colour) => table.send({ type: "pawn", number, colour }),
        ),
      );
    };
    show(lanes, trotters.map(lane));
  });

  function update(state) {
    stables.update(state);
    fill(state.race.trotters, state.bank.entered);
  }

  return { content: [stables.content, html("h3", {}, _("Lanes, from the inside")), lanes], update };
}
