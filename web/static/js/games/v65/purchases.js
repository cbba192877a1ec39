// An auction's sales, each of which can get another buyer or price, or be removed.

/** @import { Send, Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { select } from "../../forms.js";
import { liveContent } from "../../redraw.js";
import { _ } from "../../words.js";
import { bookedInput } from "./entries.js";
import { horseLabel, present } from "./horses.js";

/**
 * By seat, since a name may look like a number, and those would be sorted first.
 * @param {Table} table @param {(() => string | undefined) | null} chosen @param {(name: string) => unknown} choose
 * @param {string} [label]
 */
export function playerChoice(table, chosen, choose, label) {
  const names = table.state.bank?.players.map(({ name }) => name) ?? [];
  const seat = chosen && (() => names.findIndex((name) => name === chosen()));
  return select(Object.fromEntries(names.entries()), seat, (index) => choose(names[Number(index)]), {
    "aria-label": label,
  });
}

/** @param {Table} table @param {() => V65.Posting[] | undefined} purchases @param {Send} send */
export function purchaseRows(table, purchases, send) {
  /** @param {{ entry: number, number: number, label: string }} sold */
  function row({ entry, number, label }) {
    const sale = () => purchases()?.find((one) => one.entry === entry);
    const buyer = playerChoice(
      table,
      () => sale()?.player,
      (player) => send({ type: "buyer", number, player }),
      _("Buyer of {horse}", { horse: label }),
    );
    const price = bookedInput(
      table,
      () => sale() && -present(sale()).amount,
      (typed) => ({ type: "mend", entry, amount: typed }),
      { name: "amount", "aria-label": _("Price of {horse}", { horse: label }) },
    );
    const remove = { class: "round", "aria-label": `${_("Remove")} ${label}` };
    return html(
      "div",
      { class: "line" },
      html("span", {}, label),
      buyer,
      price,
      button("✕", () => send({ type: "unbuy", number }), remove),
    );
  }

  const read = () =>
    purchases()?.flatMap(({ entry, horse }) =>
      horse ? { entry, number: horse, label: horseLabel(table.state, horse) } : [],
    );
  return liveContent(html("div", { class: "stack tight sales" }), read, (sales) => sales.map(row));
}
