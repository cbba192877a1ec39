// The steps that are about the stables: the auction with its lot card, the training and the sell-back.

/** @import { Child } from "../../../types.js" */
/** @import { State } from "../types.js" */
import { html } from "../../../dom.js";
import { signed } from "../../../money.js";
import { fitting } from "../../../tv/fitting.js";
import { _ } from "../../../words.js";
import { auctionOf, standingBid } from "../auction.js";
import { bankOf, cashOf, horseLabel, horseName, playerNamed, stableOf } from "../horses.js";
import { fate } from "../sell-back.js";
import { trainingOf, whoseTurn } from "../training.js";
import { ladder, madeUp, named, owing } from "./parts.js";
import { sulky } from "./sulky.js";

/** @param {State} state */
function lotCard(state) {
  const { lot, card, bid } = auctionOf(state);
  if (!lot) return html("div", { class: "lot" }, fitting("h3", "", _("The auction is over.")));
  const bidder = bid && playerNamed(state, bid.player);
  return html(
    "div",
    { class: "lot" },
    fitting("h3", "", (card ? horseLabel : horseName)(state, lot.number)),
    sulky(bidder?.colour ?? "white", lot.number, { still: true }),
    card && [ladder(card), fitting("p", bid ? "bid" : "bid opening", standingBid(card, bid))],
  );
}

/** @param {State} state */
function bidders(state) {
  const [{ players }, auction] = [bankOf(state), auctionOf(state)];
  /** @param {V65.Player} player @param {number} seat */
  const row = (player, seat) => {
    const { may_buy: mayBuy, can_pay: canPay, passed } = auction.bidders[seat];
    const horses = stableOf(state, player.name).map(({ number }) => `#${number}`);
    return html(
      "li",
      { class: auction.bid?.player === player.name ? "turn" : (passed || !mayBuy || !canPay) && "out" },
      named(player),
      fitting("span", "bought", horses.join(" ")),
      fitting("b", "cash", cashOf(player)),
    );
  };
  return html("ul", { class: "rows" }, players.map(row));
}

/** @param {State} state */
export const auctionScreen = (state) => ({
  name: "auction",
  title: _("Auction"),
  note: madeUp(state),
  seconds: 20,
  draw: () => html("div", { class: "auction" }, lotCard(state), bidders(state)),
});

// Each player's horses under a heading. Stables too large for one screen go on further pages.
/** @param {State} state @param {(player: V65.Player) => Child} figure @param {(horse: V65.StabledHorse) => Child} horseRow */
function stables(state, figure, horseRow) {
  const { players } = bankOf(state);
  /** @param {V65.Player} player */
  const stable = (player) =>
    html(
      "section",
      { class: "stable" },
      html("h3", {}, named(player), figure(player)),
      html("ul", {}, stableOf(state, player.name).map(horseRow)),
    );
  const across = players.length % 3 && players.length < 5 ? 2 : 3;
  return html("div", { class: "stables paged", "--across": across }, players.map(stable));
}

/** @param {State} state */
export function trainingScreen(state) {
  const { turn, finished } = trainingOf(state);
  /** @param {V65.StabledHorse} horse */
  const row = (horse) =>
    html(
      "li",
      { class: horse.number === turn && "turn" },
      fitting("bdi", "name", finished.includes(horse.number) && "✓ ", horseLabel(state, horse.number)),
      ladder(horse),
    );
  /** @param {V65.Player} player */
  const money = ({ training }) => training !== 0 && fitting("b", training < 0 ? "net owes" : "net", signed(training));
  return { name: "training", title: _("Training"), note: whoseTurn(state), draw: () => stables(state, money, row) };
}

/** @param {State} state */
export function sellBackScreen(state) {
  /** @param {V65.StabledHorse} horse */
  const row = (horse) =>
    html(
      "li",
      { class: bankOf(state).selling.includes(horse.number) && "turn" },
      fitting("bdi", "name", horseLabel(state, horse.number)),
      fitting("p", "fate", `${_("Form")} ${horse.form} · ${fate(state, horse)}`),
    );
  return {
    name: "sell-back",
    title: _("Sell-back"),
    note:
      !state.rules.large_stables && _("Most horses that each may keep: {limit}.", { limit: bankOf(state).limits.keep }),
    seconds: 25,
    draw: () => stables(state, ({ due }) => due !== 0 && owing(state, due), row),
  };
}
