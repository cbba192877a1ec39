// The auction: the lot's card, a tap for each bid, and a tap to sell or to pass.

/** @import { BoxPart, State, StepForm, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { key, restingAtChanges } from "../../keys.js";
import { amount, signed } from "../../money.js";
import { classWhileHolding, live, liveContent, liveText, pressedWhile, redraw, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { announce, cardRow, copierNote } from "./box-forms.js";
import { amountInput } from "./entries.js";
import { bankOf, cardOf, cashOf, formsOf, horseLabel, horseName, playerLabel, present } from "./horses.js";
import { purchaseRows } from "./purchases.js";
import { ownPurse } from "./purses.js";
import { hosts } from "./seat.js";

const RAISES = [100, 500, 1000];
// Long enough to stop a finger that is on its way, and too short to hold up the bidding.
const NEW_PRICE_MS = 600;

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
function hindrance({ may_buy: mayBuy, can_pay: canPay, passed }) {
  if (!mayBuy) return _("stable full");
  return passed ? _("has passed") : !canPay && _("needs a loan");
}

/** @param {Table} table @param {number} seat @param {(player: string) => unknown} tapped */
function bidderKey(table, seat, tapped) {
  const { name } = bankOf(table.state).players[seat];
  const bidder = () => auctionOf(table.state).bidders[seat];
  const note = liveText(html("small"), () => {
    const { bought, limit } = bidder();
    return hindrance(bidder()) || `${cashOf(bankOf(table.state).players[seat])} · ${bought}/${limit}`;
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
    liveContent(
      classWhileHolding(html("div", { class: "bidders" }), { four: ":scope > :nth-child(4):last-child" }),
      () => bankOf(table.state).players.map(({ name, colour }) => [name, colour]),
      (players) => players.map((_player, seat) => bidderKey(table, seat, tapped)),
    ),
    sell,
  );
  live(bidding, () => pricedAt && pricedAt.number !== now().lot?.number && clearPrice());

  const pass = key(_("No bid"), () => table.send({ type: "no-bid", ...lot() }));
  const other = key(_("Another horse"), () => openPile(table));
  return [
    shownWhile(bidding, () => now().card),
    html(
      "div",
      { class: "keys worded" },
      shownWhile(pass, () => now().lot),
      shownWhile(other, () => bankOf(table.state).offered.length),
      table.seat && shownWhile(passKey(table), () => now().card),
    ),
  ];
}

/** @param {Table} table */
const ownBidder = ({ state, seat }) => auctionOf(state).bidders.find(({ name }) => name === seat);

// After the last pass the lot is sold, so that nobody need bring down the hammer.
/** @param {Table} table */
function passKey(table) {
  const pass = () =>
    table.send({ type: "pass", number: present(auctionOf(table.state).lot).number, player: table.seat });
  const element = key("", pass, { class: "pass" });
  live(element, () => {
    const [{ card, bid }, own] = [auctionOf(table.state), ownBidder(table)];
    element.disabled = !card || !own?.may_buy || own.passed || bid?.player === table.seat;
  });
  return liveText(element, () => (ownBidder(table)?.passed ? _("You have passed") : _("I pass")));
}

/** @param {State} state */
function stillBidding(state) {
  const { card, bid, bidders } = auctionOf(state);
  if (state.bank?.auction?.uncontested) return "";
  const names = bidders.filter(({ name, may_buy: mayBuy, passed }) => mayBuy && !passed && name !== bid?.player);
  return card && names.length > 0 && _("May still bid: {names}", { names: names.map(({ name }) => name).join(", ") });
}

// A bid from a player's own phone is for the sum on its key, whatever has been bid meanwhile.
/** @param {Table} table */
function paddle(table) {
  const player = table.seat;
  function read() {
    const [{ card, bid }, own] = [auctionOf(table.state), present(ownBidder(table))];
    const alone = present(table.state.bank?.auction).uncontested;
    const why = !own.may_buy ? _("Your stable is full.") : !own.can_pay && _("You need a loan to bid.");
    return { card, bid, why: bid?.player === player ? _("Yours is the highest bid.") : why, alone };
  }

  /** @param {V65.Horse} card @param {V65.Bid | null} bid */
  function offers({ number, price: least }, bid) {
    const prices = bid ? RAISES.map((by) => bid.price + by) : [0, ...RAISES.slice(1)].map((by) => least + by);
    return prices.map((price) =>
      key(_("Bid {price}", { price: amount(price) }), () => table.send({ type: "bid", number, player, price })),
    );
  }

  /** @param {V65.Horse} card @param {V65.Bid} bid */
  const take = ({ number }, { price }) =>
    key(_("Buy for {price}", { price: amount(price) }), () => table.send({ type: "buy", number, player, price }));

  const keys = liveContent(html("div", { class: "keys paddle" }), read, ({ card, bid, why, alone }) => {
    if (card && alone?.player === player && (bid || !why)) return take(card, alone);
    return card && (why ? html("p", {}, why) : offers(card, bid));
  });
  live(keys, () => keys.classList.toggle("passed", Boolean(ownBidder(table)?.passed)));
  const waiting = liveText(html("p", { class: "aside" }), () => stillBidding(table.state));
  const bidding = html("div", { class: "stack tight" }, keys, passKey(table), waiting);
  restingAtChanges(keys, () => auctionOf(table.state).bid, NEW_PRICE_MS);
  return shownWhile(bidding, () => auctionOf(table.state).card);
}

// Whoever holds the card copies it, and then the bidding can open.
/** @param {Table} table */
function uncopiedLot(table) {
  const read = () => (auctionOf(table.state).card ? null : (auctionOf(table.state).lot?.number ?? null));
  /** @param {number} number */
  function row(number) {
    /** @type {BoxPart} */
    const part = { part: "horses", number };
    const form = cardRow(table, number, () => {});
    form.addEventListener("input", () => announce(table, part), { once: true });
    const asking = html("p", {}, _("Who has this card? Copy it here."));
    return [asking, form, copierNote(table, part)];
  }
  const element = liveContent(html("div", { class: "stack tight" }), read, (number) => number && row(number));
  return shownWhile(element, read);
}

/** @param {Table} table @returns {StepForm} */
export function auction(table) {
  const card = liveContent(
    html("div"),
    () => auctionOf(table.state),
    () => lotCard(table.state),
  );
  return {
    content: [
      !hosts(table) && ownPurse(table),
      card,
      uncopiedLot(table),
      // A late bid or pass is not for the next horse, and a tap on a card's form is no bid.
      restingAtChanges(
        html("div", { class: "stack tight bidding" }, (hosts(table) ? auctioneer : paddle)(table)),
        () => [auctionOf(table.state).lot?.number, Boolean(auctionOf(table.state).card)],
      ),
    ],
    below: hosts(table) && purchaseRows(table, () => table.state.bank?.purchases, table.send),
    isBusy: () => Boolean(auctionOf(table.state).lot),
  };
}
