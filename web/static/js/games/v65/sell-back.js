// The sell-back: each horse with its form and value, and a tap to sell or keep it.

/** @import { Send, State, StepForm, Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { amount } from "../../money.js";
import { liveContent } from "../../redraw.js";
import { _ } from "../../words.js";
import { createDues } from "./dues.js";
import { bankOf, horseLabel, playerLabel, stableOf, stableRow } from "./horses.js";
import { lastResult } from "./outcome.js";
import { hosts, ownPlayers } from "./seat.js";
import { twoSides } from "./sides.js";

/** @param {State} state @param {V65.StabledHorse} horse */
export const fate = (state, { number, worth }) =>
  bankOf(state).selling.includes(number)
    ? _("sell for {money}", { money: amount(worth) })
    : `${_("keep")} (${amount(worth)})`;

/**
 * Selling and keeping have a key each, so that a second tap on the same spot never undoes the first.
 * @param {Send} send @param {number} number @param {boolean} sold @param {string} label @param {string} facts
 */
export const saleKeys = (send, number, sold, label, facts) =>
  html(
    "div",
    { class: "sale" },
    button([html("bdi", {}, label), html("small", {}, facts)], () => sold || send({ type: "sell", number }), {
      "aria-pressed": String(sold),
      "data-number": number,
    }),
    button("↩", () => send({ type: "sell", number, sold: false }), {
      "aria-label": `${_("Keep")} ${label}`,
      class: "round",
      disabled: !sold,
    }),
  );

/** @param {Table} table @returns {StepForm} */
export function sellBack(table) {
  /** @param {V65.StabledHorse} horse */
  function choice({ number, form, worth }) {
    const sold = bankOf(table.state).selling.includes(number);
    return saleKeys(table.send, number, sold, horseLabel(table.state, number), `${form} · ${amount(worth)}`);
  }
  /** @param {V65.Player} player */
  const stable = ({ name, to_sell: more }) =>
    stableRow(
      { class: "line stable selling", "data-name": name },
      html(
        "span",
        {},
        playerLabel(table.state, name),
        more > (hosts(table) ? 1 : 0) && html("small", {}, _("to sell: {count}", { count: more })),
      ),
      html("div", { class: "picker for-sale" }, stableOf(table.state, name).map(choice)),
    );
  const stables = liveContent(
    html("div", { class: hosts(table) ? "stables" : "stables own-stable" }),
    () => [bankOf(table.state).horses, bankOf(table.state).selling],
    () => ownPlayers(table).map(stable),
  );
  const hint = html("p", { class: "aside" }, _("Tap the horses to sell."));
  const sums = createDues(table, () => ownPlayers(table));
  const slow = () => ownPlayers(table).filter(({ to_sell: more }) => more > 0);
  const names = () => slow().map(({ name }) => name);
  const warning = () => slow().length > 0 && _("Still to sell: {names}.", { names: names().join(", ") });
  if (!hosts(table)) return { content: [lastResult(table), hint, stables, sums] };
  // A host who is selling is not turned away from the horses by the last sale.
  const horses = html("div", { class: "stack tight", onclick: () => sides.turn(false) }, hint, stables);
  const allAreSold = () => bankOf(table.state).selling.length && !slow().length;
  const sides = twoSides([_("Horses"), horses], [_("Sums"), [lastResult(table), sums]], allAreSold);
  const isPaidInNotes = () => !table.state.rules.cashless && bankOf(table.state).selling.length > 0;
  return {
    ...sides,
    warning,
    isBusy: () => slow().length > 0,
    beforeGoingOn: () => isPaidInNotes() && !sides.showsBack() && [_("Show the sums"), sides.turnOver],
  };
}
