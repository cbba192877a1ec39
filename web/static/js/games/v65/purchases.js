// An auction's sales, each of which can get another buyer or price, or be removed.

import { button, html, show, whenChanged } from "../../dom.js";
import { select } from "../../forms.js";
import { _ } from "../../words.js";
import { bookedInput } from "./entries.js";
import { horseLabel } from "./horses.js";

// By seat, since a name may look like a number, and those would be sorted first.
export function playerChoice(table, chosen, choose, label) {
  const names = table.state.bank.players.map(({ name }) => name);
  const seat = chosen && (() => names.indexOf(chosen()));
  return select({ ...names }, seat, (index) => choose(names[index]), { "aria-label": label });
}

export function purchaseRows(table, purchases, send) {
  const content = html("div", { class: "stack tight sales" });

  function row([number, label]) {
    const sale = () => purchases().find(({ horse }) => horse === number);
    const move = (player) => send({ type: "buyer", number, player });
    const mend = (typed) => ({ type: "mend", entry: sale().entry, amount: typed });
    const price = { name: "amount", "aria-label": _("Price of {horse}", { horse: label }) };
    return html(
      "div",
      { class: "line" },
      html("span", {}, label),
      playerChoice(table, () => sale()?.player, move, _("Buyer of {horse}", { horse: label })),
      bookedInput(table, () => sale() && -sale().amount, mend, price),
      button("✕", () => send({ type: "unbuy", number }), { class: "round", "aria-label": `${_("Remove")} ${label}` }),
    );
  }

  const fill = whenChanged((horses) => show(content, horses.map(row)));
  return { content, update: () => fill(purchases().map(({ horse }) => [horse, horseLabel(table.state, horse)])) };
}
