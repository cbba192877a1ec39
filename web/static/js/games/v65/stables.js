// The steps that go through each player's stable: training, and selling back.

import { button, html, show, whenChanged } from "../../dom.js";
import { field } from "../../forms.js";
import { amount } from "../../money.js";
import { _ } from "../../words.js";
import { bookedInput } from "./entries.js";
import { cardOf, FORMS, horseLabel, playerHeading, stableOf } from "./horses.js";

export function formRow(table, { number, form }) {
  const { lowest, highest } = cardOf(table.state, number);
  const steps = FORMS.slice(FORMS.indexOf(lowest), FORMS.indexOf(highest) + 1).map((step) =>
    button(step, () => table.send({ type: "form", number, form: step }), { "aria-pressed": String(step === form) }),
  );
  const label = horseLabel(table.state, number);
  return html(
    "div",
    { role: "group", "aria-label": label },
    html("p", {}, label),
    html("div", { class: "keys" }, steps),
  );
}

// `rows` gives a stable's controls, which are made again only when `depends` changes.
export function eachStable(table, depends, rows, after = () => null) {
  const stables = table.state.bank.players.map((player) => {
    const list = html("div", { class: "stack" });
    const fill = whenChanged((horses) => show(list, rows(horses)));
    const element = html(
      "div",
      { class: "stack", "data-name": player.name },
      playerHeading(player),
      list,
      after(player),
    );
    return { element, update: (state) => fill(stableOf(state, player.name), state.box.horses, depends(state)) };
  });
  return {
    content: stables.map(({ element }) => element),
    update: (state) => stables.forEach(({ update }) => update(state)),
  };
}

export function training(table) {
  function money({ name: player }) {
    const read = ({ bank }) => bank?.players.find(({ name }) => name === player)?.training || null;
    const command = (typed) => ({ type: "training", player, amount: typed || 0 });
    const input = bookedInput(table, read, command, { name: "amount", inputmode: "text", placeholder: "0" });
    return field(_("Money won or lost, + or −"), input);
  }
  return eachStable(
    table,
    () => null,
    (horses) => horses.map((horse) => formRow(table, horse)),
    money,
  );
}

export function sellBack(table) {
  function choice({ number, worth }) {
    const sold = table.state.bank.selling.includes(number);
    const text = `${horseLabel(table.state, number)}: ${sold ? _("sell for {money}", { money: amount(worth) }) : _("keep")}`;
    return button(text, () => table.send({ type: "sell", number, sold: !sold }), {
      "aria-pressed": String(sold),
      "data-number": number,
    });
  }
  return eachStable(
    table,
    ({ bank }) => bank.selling,
    (horses) => horses.map(choice),
  );
}
