// The auction: the lot's card, a tap for each bid, and a tap to sell.

/** @import { State, StepForm, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { key } from "../../keys.js";
import { amount, signed } from "../../money.js";
import { openPlayers } from "../../players/open.js";
import { live, liveContent, liveText, pressedWhile, redraw, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { amountInput, openCard } from "./box.js";
import { bankOf, cardOf, cashOf, formsOf, horseLabel, horseName, playerLabel, present } from "./horses.js";
import { purchaseRows } from "./purchases.js";
import { purse } from "./purses.js";
import { hosts, ownPlayers } from "./seat.js";

const RAISES = [100, 500, 1000];

// `card` is the lot's, if that is in the box.
/** @param {State} state */
export function auctionOf(state) {
  const { lot, bid, bidders } = present(state.bank?.auction);
  return { lot, bid, bidders, card: lot && "name" in lot ? lot : null };
}

/** @param {V65.Horse} card @param {V65.Bid | null} bid */
export const standingBid = (card, bid) =>
  bid
    ? _("{name} bids {price}", { name: bid.player, price: amount(bid.price) })
    : _("Bids open at {price}", { price: amount(card.price) });

/** @param {State} state */
export function lotCard(state) {
  const { lot, card, bid } = auctionOf(state);
  if (!lot) return html("p", { class: "lot over" }, _("The auction is over."));
  const steps = card && formsOf(card).map((form) => html(form === card.form ? "b" : "span", {}, form));
  return html(
    "div",
    { class: "lot", "data-number": lot.number },
    html("h3", {}, (card ? horseLabel : horseName)(state, lot.number)),
    card && [
      html("p", { class: "range" }, `${_("Form")} `, steps),
      html("p", { class: "bid" }, standingBid(card, bid)),
    ],
  );
}

/** @param {Table} table */
function openPile(table) {
  const seen = table.state.seq;
  const choices = bankOf(table.state).offered.map(({ number }) => {
    const card = cardOf(table.state, number);
    const label = card ? [horseLabel(table.state, number), html("small", {}, amount(card.price))] : number;
    return button(label, () => (dialog.close(), table.send({ type: "lot", number, seen })), { "data-number": number });
  });
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(_("Which horse is next?"), html("div", { class: "picker" }, choices));
}

/** @param {V65.Bidder} bidder */
const hindrance = ({ may_buy: mayBuy, can_pay: canPay }) => (!mayBuy ? _("stable full") : !canPay && _("needs a loan"));

/** @param {Table} table @param {number} seat @param {(player: string) => unknown} tapped */
function bidderKey(table, seat, tapped) {
  const { name } = bankOf(table.state).players[seat];
  const bidder = () => auctionOf(table.state).bidders[seat];
  const note = liveText(html("small"), () => {
    const { players, limits } = bankOf(table.state);
    return `${cashOf(players[seat])} · ${hindrance(bidder()) || `${bidder().bought}/${limits.buy}`}`;
  });
  const element = key([html("span", {}, playerLabel(table.state, name)), note], () => tapped(name), {
    "data-name": name,
  });
  live(element, () => element.classList.toggle("barred", Boolean(hindrance(bidder()))));
  return pressedWhile(element, () => auctionOf(table.state).bid?.player === name);
}

/** @param {Table} table */
function auctioneer(table) {
  const now = () => auctionOf(table.state);
  const lot = () => ({ number: present(now().lot).number });
  let [by, lastBidder] = [RAISES[0], ""];
  // A typed price is for the horse that was up when the typing began.
  /** @type {{ number: number, seen: number } | null} */
  let pricedAt = null;

  const price = amountInput(null, { name: "price", "aria-label": _("Sold for"), placeholder: _("Price") });
  price.oninput = () => {
    pricedAt = price.value ? (pricedAt ?? { ...lot(), seen: table.state.seq }) : null;
    redraw();
  };
  const clearPrice = () => ([price.value, pricedAt] = ["", null]);

  /** @param {string} player */
  async function tapped(player) {
    // On a slow network, a bid that answers another's is a new one, though the same player's last is still on its way.
    const again = player !== lastBidder;
    lastBidder = player;
    if (!pricedAt || !price.value.trim()) return table.send({ type: "bid", ...lot(), player, by }, { again });
    if (await table.send({ type: "buy", player, price: price.value, ...pricedAt })) clearPrice();
    // They have been told what was bid meanwhile.
    else if (pricedAt) pricedAt.seen = table.state.seq;
    return redraw();
  }

  const raises = RAISES.map((step) =>
    pressedWhile(
      button(signed(step), () => ((by = step), redraw())),
      () => !price.value && step === by,
    ),
  );
  const hint = liveText(html("p", { class: "aside" }), () => {
    const { card, bid } = now();
    if (price.value) return _("Who bought it?");
    return card && _("Tap whoever bids {price}.", { price: amount(bid ? bid.price + by : card.price) });
  });
  const sell = key("", () => table.send({ type: "hammer", ...lot() }), { class: "primary" });
  live(sell, () => (sell.disabled = !now().bid || Boolean(price.value)));
  liveText(sell, () => {
    const { bid } = now();
    return bid ? _("Sold to {name}", { name: bid.player }) : _("Sold");
  });
  const bidding = html(
    "form",
    { class: "stack tight", onsubmit: (event) => (event.preventDefault(), price.blur()) },
    html("div", { class: "keys raises" }, raises, price),
    hint,
    html(
      "div",
      { class: "bidders" },
      now().bidders.map((_bidder, seat) => bidderKey(table, seat, tapped)),
    ),
    sell,
  );
  live(bidding, () => pricedAt && pricedAt.number !== now().lot?.number && clearPrice());

  const copy = button(_("Copy this horse's card"), () => openCard(table, lot().number), { class: "primary" });
  const pass = key(_("No bid"), () => table.send({ type: "no-bid", ...lot() }));
  const other = key(_("Another horse"), () => openPile(table));
  const phones = key(_("Players"), () => openPlayers(table));
  return [
    shownWhile(copy, () => now().lot && !now().card),
    shownWhile(bidding, () => now().card),
    html(
      "div",
      { class: "keys worded" },
      shownWhile(pass, () => now().lot),
      shownWhile(other, () => bankOf(table.state).offered.length),
      shownWhile(phones, () => table.state.race.number === 1 && !bankOf(table.state).purchases.length),
    ),
  ];
}

// A bid from a player's own phone is for the sum on its key, whatever has been bid meanwhile.
/** @param {Table} table @param {string} player */
function paddle(table, player) {
  function read() {
    const [{ card, bid, bidders }, { players }] = [auctionOf(table.state), bankOf(table.state)];
    const seat = players.findIndex(({ name }) => name === player);
    const why = bid?.player === player ? _("Yours is the highest bid.") : hindrance(bidders[seat]);
    return { card, bid, why, account: players[seat] };
  }

  /** @param {V65.Horse} card @param {V65.Bid | null} bid */
  function offers({ number, price: least }, bid) {
    const prices = bid ? RAISES.map((by) => bid.price + by) : [0, ...RAISES.slice(1)].map((by) => least + by);
    return prices.map((price) =>
      key(_("Bid {price}", { price: amount(price) }), () => table.send({ type: "bid", number, player, price })),
    );
  }

  return liveContent(html("div", { class: "stack" }), read, ({ card, bid, why, account }) => [
    card && (why ? html("p", { class: "aside" }, why) : html("div", { class: "keys tall" }, offers(card, bid))),
    purse(table, account),
  ]);
}

/** @param {Table} table @returns {StepForm} */
export function auction(table) {
  const card = liveContent(
    html("div"),
    () => auctionOf(table.state),
    () => lotCard(table.state),
  );
  return {
    content: [card, hosts(table) ? auctioneer(table) : paddle(table, ownPlayers(table)[0].name)],
    below: hosts(table) && purchaseRows(table, () => table.state.bank?.purchases, table.send),
    isBusy: () => Boolean(auctionOf(table.state).lot),
  };
}
