// What the banker has entered in each step, as plain text for those who only watch.

import { html, show } from "../../dom.js";
import { amount, dot, signed, standingRows, sumRow } from "../../money.js";
import { _ } from "../../words.js";
import { lotCard } from "./auction.js";
import { cardOf, horseLabel, markersToMove, pawnAndName, playerHeading, stableOf, trotterNamed } from "./horses.js";
import { withoutEntry } from "./line-up.js";
import { totals } from "./tote.js";
import { whoseTurn } from "./training.js";

const list = (...rows) => html("ul", { class: "sums" }, rows);

const eachPlayer = ({ bank }, rows) => bank.players.map((player) => [playerHeading(player), list(rows(player))]);

function auction(state) {
  const sale = ({ horse, player, amount: money }) => sumRow(`${horseLabel(state, horse)} → ${player}`, amount(-money));
  const lot = ({ number, form }) => {
    const card = cardOf(state, number);
    return card
      ? sumRow(`${horseLabel(state, number)} (${form ?? card.lowest})`, amount(card.price))
      : sumRow(_("Horse {horse}", { horse: number }));
  };
  const { purchases, offered } = state.bank;
  return [
    lotCard(state),
    list(purchases.map(sale)),
    offered.length > 0 && [html("h3", {}, _("For sale")), list(offered.map(lot))],
  ];
}

const training = (state) => [
  html("p", { class: "whose-turn" }, whoseTurn(state)),
  eachPlayer(state, ({ name, training: money }) => [
    stableOf(state, name).map(({ number, form }) => sumRow(horseLabel(state, number), form)),
    money !== 0 && sumRow(_("Training"), signed(money)),
  ]),
];

const lineUp = ({ race, bank }) => [
  html("h3", {}, _("Lanes, from the inside")),
  list(race.trotters.map((trotter, lane) => sumRow([`${lane + 1} `, pawnAndName(trotter)], trotter.form))),
  html("p", { class: "warning" }, withoutEntry({ bank })),
];

// Of a race without the bank.
const finish = (state) => [
  list(state.race.order.map((name, index) => sumRow([`${index + 1}. `, pawnAndName(trotterNamed(state, name))]))),
  state.mode === "series" &&
    state.results.length > 0 && [
      html("h3", {}, _("Points before this race")),
      html("ol", { class: "standings" }, standingRows(state.standings)),
    ],
];

const coupons = ({ bank }) =>
  list(
    bank.players.map(({ name, colour, coupon, ticks }) =>
      sumRow([dot(colour), name], `${coupon.map((hit) => (hit ? "●" : "○")).join(" ")}  ${ticks}`),
    ),
  );

function payout(state) {
  const { players, stakes, tote } = state.bank;
  const stake = ({ player, horse, place, amount: money }) => {
    const { colour } = players.find(({ name }) => name === player);
    const kind = place && html("small", {}, _("Place bets"));
    return sumRow([dot(colour), `${player} → ${cardOf(state, horse).name}`, kind], amount(money));
  };
  return [
    list(stakes.map(stake), tote.odds && sumRow(_("Odds: times the stake"), amount(tote.odds))),
    html("p", { class: "totals" }, totals(tote)),
    html("p", {}, markersToMove(state)),
  ];
}

function sellBack(state) {
  const fate = ({ number, form, worth }) =>
    sumRow(
      `${horseLabel(state, number)} (${form})`,
      state.bank.selling.includes(number)
        ? _("sell for {money}", { money: amount(worth) })
        : `${_("keep")} (${amount(worth)})`,
    );
  return eachPlayer(state, ({ name }) => stableOf(state, name).map(fate));
}

// In the shape of the banker's forms.
const asForm = (facts) => () => {
  const content = html("div", { class: "stack step-facts" });
  return { content, update: (state) => show(content, facts(state)) };
};

export const FACTS = {
  auction: asForm(auction),
  training: asForm(training),
  "line-up": asForm(lineUp),
  race: asForm(finish),
  pools: asForm(coupons),
  payout: asForm(payout),
  "sell-back": asForm(sellBack),
};
