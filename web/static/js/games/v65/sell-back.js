// The sell-back: each horse with its form and value, and a tap to sell or keep it.

import { button, html, show, whenChanged } from "../../dom.js";
import { amount } from "../../money.js";
import { _ } from "../../words.js";
import { horseLabel, playerLabel, stableOf } from "./horses.js";
import { ownPlayers } from "./seat.js";

export function sellBack(table) {
  const content = html("div", { class: "stack tight" });
  const players = ownPlayers(table).map(({ name }) => name);

  const fill = whenChanged((_horses, selling) => {
    function choice({ number, form, worth }) {
      const sold = selling.includes(number);
      const facts = html("small", {}, `${amount(worth)} · ${sold ? _("sell") : _("keep")}`);
      return button(
        [`${horseLabel(table.state, number)} (${form})`, facts],
        () => table.send({ type: "sell", number, sold: !sold }),
        {
          "aria-pressed": String(sold),
          "data-number": number,
        },
      );
    }
    const stable = ({ name, to_sell: more }) =>
      html(
        "div",
        { class: "line stable", "data-name": name },
        html(
          "span",
          {},
          playerLabel(table.state, name),
          more > 0 && html("small", {}, _("to sell: {count}", { count: more })),
        ),
        html("div", { class: "picker" }, stableOf(table.state, name).map(choice)),
      );
    show(content, table.state.bank.players.filter(({ name }) => players.includes(name)).map(stable));
  });

  return {
    content: [html("p", { class: "aside" }, _("Tap the horses to sell.")), content],
    update: ({ bank }) => fill(bank.horses, bank.selling),
  };
}
