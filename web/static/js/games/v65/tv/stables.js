// The steps that are about the stables: the auction with its lot card, the training and the sell-back.

import { html } from "../../../dom.js";
import { amount, signed } from "../../../money.js";
import { fitting } from "../../../tv/fitting.js";
import { _ } from "../../../words.js";
import { horseLabel, stableOf } from "../horses.js";
import { whoseTurn } from "../training.js";
import { ladder, madeUp, named, owing } from "./parts.js";
import { sulky } from "./sulky.js";

function lotCard(state) {
  const { lot, bid } = state.bank.auction;
  if (!lot) return html("div", { class: "lot" }, fitting("h3", "", _("The auction is over.")));
  const bidder = bid && state.bank.players.find(({ name }) => name === bid.player);
  return html(
    "div",
    { class: "lot" },
    fitting("h3", "", lot.name ? horseLabel(state, lot.number) : _("Horse {horse}", { horse: lot.number })),
    sulky(bidder?.colour ?? "white", lot.number, { still: true }),
    lot.name && [
      ladder(lot),
      fitting(
        "p",
        bid ? "bid" : "bid opening",
        bid
          ? _("{name} bids {price}", { name: bid.player, price: amount(bid.price) })
          : _("Bids open at {price}", { price: amount(lot.price) }),
      ),
    ],
  );
}

function bidders(state) {
  const { players, auction } = state.bank;
  const row = (player, seat) => {
    const { may_buy: mayBuy, can_pay: canPay } = auction.bidders[seat];
    const horses = stableOf(state, player.name).map(({ number }) => `#${number}`);
    return html(
      "li",
      { class: auction.bid?.player === player.name ? "turn" : !(mayBuy && canPay) && "out" },
      named(player),
      fitting("span", "bought", horses.join(" ")),
      fitting("b", "cash", amount(player.cash)),
    );
  };
  return html("ul", { class: "rows" }, players.map(row));
}

export const auctionScreen = (state) => ({
  name: "auction",
  title: _("Auction"),
  note: madeUp(state),
  seconds: 20,
  draw: () => html("div", { class: "auction" }, lotCard(state), bidders(state)),
});

// Each player's horses under a heading. Stables too large for one screen go on further pages.
function stables(state, figure, horseRow) {
  const stable = (player) =>
    html(
      "section",
      { class: "stable" },
      html("h3", {}, named(player), figure(player)),
      html("ul", {}, stableOf(state, player.name).map(horseRow)),
    );
  const across = state.bank.players.length % 3 && state.bank.players.length < 5 ? 2 : 3;
  return html("div", { class: "stables paged", "--across": across }, state.bank.players.map(stable));
}

export function trainingScreen(state) {
  const { turn, finished } = state.bank.training;
  const row = (horse) =>
    html(
      "li",
      { class: horse.number === turn && "turn" },
      fitting("bdi", "name", finished.includes(horse.number) && "✓ ", horseLabel(state, horse.number)),
      ladder(horse),
    );
  const money = ({ training }) => training !== 0 && fitting("b", training < 0 ? "net owes" : "net", signed(training));
  return { name: "training", title: _("Training"), note: whoseTurn(state), draw: () => stables(state, money, row) };
}

export function sellBackScreen(state) {
  const row = ({ number, form, worth }) => {
    const sold = state.bank.selling.includes(number);
    const fate = sold ? _("sell for {money}", { money: amount(worth) }) : `${_("keep")} (${amount(worth)})`;
    return html(
      "li",
      { class: sold && "turn" },
      fitting("bdi", "name", horseLabel(state, number)),
      fitting("p", "fate", `${_("Form")} ${form} · ${fate}`),
    );
  };
  return {
    name: "sell-back",
    title: _("Sell-back"),
    note:
      !state.rules.large_stables && _("Most horses that each may keep: {limit}.", { limit: state.bank.limits.keep }),
    seconds: 25,
    draw: () => stables(state, ({ due }) => due !== 0 && owing(state, due), row),
  };
}
