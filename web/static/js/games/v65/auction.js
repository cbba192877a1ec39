// The auction: a tap on the horse, its price, and a tap on the buyer.

import { openDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { field } from "../../forms.js";
import { amount, dot } from "../../money.js";
import { _ } from "../../words.js";
import { amountInput, cardForm } from "./box.js";
import { cardOf, horseLabel } from "./horses.js";

function openSale(table, number) {
  const [card, seen] = [cardOf(table.state, number), table.state.seq];
  const unknown = !card && cardForm(table, number);
  const price = amountInput(card?.price, { name: "price", placeholder: _("The card's price") });
  price.onfocus = () => price.select();

  async function sell(player) {
    if (unknown && !(await unknown.save())) return;
    const paid = price.value || cardOf(table.state, number).price;
    if (await table.send({ type: "buy", number, player, price: paid, seen })) dialog.close();
  }

  const dialog = openDialog(
    _("Horse {horse}", { horse: card ? horseLabel(table.state, number) : number }),
    unknown && [html("p", { class: "aside" }, _("Copy its card. This is asked only once.")), unknown.fields],
    field(_("Sold for"), price),
    html("h3", {}, _("Who bought it?")),
    table.state.bank.players.map(({ name, colour }) => button([dot(colour), name], () => sell(name))),
  );
}

export function auction(table) {
  const [lots, sales] = [html("div", { class: "picker" }), html("ul", { class: "sums" })];
  const fill = whenChanged((offered, purchases) => {
    const lot = ({ number, form }) => {
      const card = cardOf(table.state, number);
      const facts = card && html("small", {}, `${amount(card.price)} · ${form ?? card.lowest}`);
      return button([card ? horseLabel(table.state, number) : number, facts], () => openSale(table, number), {
        "data-number": number,
      });
    };
    const sale = ({ horse, player, amount: money }) => {
      const cancel = button("✕", () => table.send({ type: "unbuy", number: horse }), {
        class: "round",
        "aria-label": _("Remove"),
      });
      return html(
        "li",
        {},
        html("span", {}, `${horseLabel(table.state, horse)} → ${player}`),
        html("b", {}, amount(-money)),
        cancel,
      );
    };
    show(lots, offered.map(lot));
    show(sales, purchases.map(sale));
  });
  return { content: [lots, sales], update: ({ bank, box }) => fill(bank.offered, bank.purchases, box.horses) };
}
