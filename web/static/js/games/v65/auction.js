// The auction: the lot's card, a tap for each bid, and a tap to sell.

import { openDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { key } from "../../keys.js";
import { amount, signed } from "../../money.js";
import { _ } from "../../words.js";
import { amountInput, openCard } from "./box.js";
import { cardOf, formsOf, horseLabel, playerLabel } from "./horses.js";
import { purchaseRows } from "./purchases.js";
import { purse } from "./purses.js";
import { hosts, openPhones, ownPlayers } from "./seat.js";

const RAISES = [100, 500, 1000];

export function lotCard(state) {
  const { lot, bid } = state.bank.auction;
  if (!lot) return html("p", { class: "lot over" }, _("The auction is over."));
  const steps = lot.name && formsOf(lot).map((form) => html(form === lot.form ? "b" : "span", {}, form));
  const standing = bid
    ? _("{name} bids {price}", { name: bid.player, price: amount(bid.price) })
    : _("Bids open at {price}", { price: amount(lot.price) });
  return html(
    "div",
    { class: "lot", "data-number": lot.number },
    html("h3", {}, lot.name ? horseLabel(state, lot.number) : _("Horse {horse}", { horse: lot.number })),
    lot.name && [html("p", { class: "range" }, `${_("Form")} `, steps), html("p", { class: "bid" }, standing)],
  );
}

function openPile(table) {
  const seen = table.state.seq;
  const choice = ({ number }) => {
    const card = cardOf(table.state, number);
    const label = card ? [horseLabel(table.state, number), html("small", {}, amount(card.price))] : number;
    return button(label, () => (dialog.close(), table.send({ type: "lot", number, seen })), { "data-number": number });
  };
  const dialog = openDialog(
    _("Which horse is next?"),
    html("div", { class: "picker" }, table.state.bank.offered.map(choice)),
  );
}

const hindrance = ({ may_buy: mayBuy, can_pay: canPay }) => (!mayBuy ? _("stable full") : !canPay && _("needs a loan"));

function auctioneer(table) {
  const now = () => table.state.bank.auction;
  const send = (command, options) => table.send({ ...command, number: now().lot.number }, options);
  let by = RAISES[0];
  const raises = RAISES.map((step) => button(signed(step), () => ((by = step), update(table.state))));
  const price = amountInput(null, { name: "price", "aria-label": _("Sold for"), placeholder: _("Price") });
  price.oninput = () => update(table.state);
  // The price is for the horse that was up when the typing began.
  let pricedAt;

  async function tapped(player) {
    if (!price.value.trim()) return send({ type: "bid", player, by });
    if (await table.send({ type: "buy", player, price: price.value, ...pricedAt })) price.value = "";
    return update(table.state);
  }

  const bidders = table.state.bank.players.map(({ name }) => {
    const note = html("small");
    const label = [html("span", {}, playerLabel(table.state, name)), note];
    return { note, element: key(label, () => tapped(name), { "data-name": name }) };
  });
  const [hint, sell] = [html("p", { class: "aside" }), key("", () => send({ type: "hammer" }), { class: "primary" })];
  const copy = button(_("Copy this horse's card"), () => openCard(table, now().lot.number), { class: "primary" });
  const pass = key(_("No bid"), () => send({ type: "no-bid" }));
  const other = key(_("Another horse"), () => openPile(table));
  const phones = key(_("Players' phones"), () => openPhones(table));
  const bidding = html(
    "form",
    { class: "stack tight", onsubmit: (event) => (event.preventDefault(), price.blur()) },
    html("div", { class: "keys raises" }, raises, price),
    hint,
    html(
      "div",
      { class: "bidders" },
      bidders.map(({ element }) => element),
    ),
    sell,
  );

  function update({ bank, race, seq }) {
    const { lot, bid, bidders: standing } = bank.auction;
    if (pricedAt && pricedAt.number !== lot?.number) price.value = "";
    pricedAt = price.value ? (pricedAt ?? { number: lot.number, seen: seq }) : null;
    bidding.hidden = !lot?.name;
    copy.hidden = !lot || Boolean(lot.name);
    phones.hidden = race.number > 1 || bank.purchases.length > 0;
    pass.hidden = !lot;
    other.hidden = !bank.offered.length;
    raises.forEach((raise, index) => raise.setAttribute("aria-pressed", !price.value && RAISES[index] === by));
    hint.textContent = price.value
      ? _("Who bought it?")
      : lot?.name && _("Tap whoever bids {price}.", { price: amount(bid ? bid.price + by : lot.price) });
    bidders.forEach(({ note, element }, index) => {
      const [bidder, why] = [standing[index], hindrance(standing[index])];
      note.textContent = `${amount(bank.players[index].cash)} · ${why || `${bidder.bought}/${bank.limits.buy}`}`;
      element.classList.toggle("barred", Boolean(why));
      element.setAttribute("aria-pressed", bid?.player === bidder.name);
    });
    sell.disabled = !bid || Boolean(price.value);
    sell.textContent = bid ? _("Sold to {name}", { name: bid.player }) : _("Sold");
  }

  return { content: [copy, bidding, html("div", { class: "keys worded" }, pass, other, phones)], update };
}

// A bid from a player's own phone is for the sum on its key, whatever has been bid meanwhile.
function paddle(table, { name: player }) {
  const content = html("div", { class: "stack" });
  const fill = whenChanged((lot, bid, own, account) => {
    const prices = bid ? RAISES.map((by) => bid.price + by) : [0, ...RAISES.slice(1)].map((by) => lot?.price + by);
    const offer = (price) =>
      key(_("Bid {price}", { price: amount(price) }), () =>
        table.send({ type: "bid", number: lot.number, player, price }),
      );
    const why = bid?.player === player ? _("Yours is the highest bid.") : hindrance(own);
    show(
      content,
      lot?.name && (why ? html("p", { class: "aside" }, why) : html("div", { class: "keys tall" }, prices.map(offer))),
      purse(table, account),
    );
  });
  const update = ({ bank: { auction, players } }) => {
    const seat = players.findIndex(({ name }) => name === player);
    fill(auction.lot, auction.bid, auction.bidders[seat], players[seat]);
  };
  return { content, update };
}

export function auction(table) {
  const card = html("div");
  const controls = hosts(table) ? auctioneer(table) : paddle(table, ownPlayers(table)[0]);
  const sales = hosts(table) && purchaseRows(table, () => table.state.bank?.purchases ?? [], table.send);

  function update(state) {
    show(card, lotCard(state));
    controls.update(state);
    sales.update?.();
  }

  return { content: [card, controls.content], below: sales.content, update, busy: ({ bank }) => bank.auction.lot };
}
