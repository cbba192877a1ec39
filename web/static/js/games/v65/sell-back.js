// The sell-back: each horse with its form and value, and a tap to sell or keep it.

/** @import { State, StepForm, Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { amount } from "../../money.js";
import { liveContent } from "../../redraw.js";
import { _ } from "../../words.js";
import { bankOf, horseLabel, playerLabel, stableOf } from "./horses.js";
import { ownPlayers } from "./seat.js";

/** @param {State} state @param {V65.StabledHorse} horse */
export const fate = (state, { number, worth }) =>
  bankOf(state).selling.includes(number)
    ? _("sell for {money}", { money: amount(worth) })
    : `${_("keep")} (${amount(worth)})`;

/** @param {Table} table @returns {StepForm} */
export function sellBack(table) {
  /** @param {V65.StabledHorse} horse */
  function choice({ number, form, worth }) {
    const sold = bankOf(table.state).selling.includes(number);
    const facts = html("small", {}, `${amount(worth)} · ${sold ? _("sell") : _("keep")}`);
    return button(
      [`${horseLabel(table.state, number)} (${form})`, facts],
      () => table.send({ type: "sell", number, sold: !sold }),
      { "aria-pressed": String(sold), "data-number": number },
    );
  }
  /** @param {V65.Player} player */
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
  const stables = liveContent(
    html("div", { class: "stack tight" }),
    () => [bankOf(table.state).horses, bankOf(table.state).selling],
    () => ownPlayers(table).map(stable),
  );
  return { content: [html("p", { class: "aside" }, _("Tap the horses to sell.")), stables] };
}
