// What the banker has entered in each step, as plain text for those who only watch.

import { html, show } from "../../dom.js";
import { amount, dot, signed, sumRow } from "../../money.js";
import { _ } from "../../words.js";
import { cardOf, horseLabel, pawnAndName, playerHeading, stableOf } from "./horses.js";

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
  return [list(purchases.map(sale)), offered.length > 0 && [html("h3", {}, _("For sale")), list(offered.map(lot))]];
}

const training = (state) =>
  eachPlayer(state, ({ name, training: money }) => [
    stableOf(state, name).map(({ number, form }) => sumRow(horseLabel(state, number), form)),
    money !== 0 && sumRow(_("Training"), signed(money)),
  ]);

const lineUp = ({ race }) => [
  html("h3", {}, _("Lanes, from the inside")),
  list(race.trotters.map((trotter, lane) => sumRow([`${lane + 1} `, pawnAndName(trotter)], trotter.form))),
];

function payout(state) {
  const { players, stakes, odds, result } = state.bank;
  const stake = ({ player, horse, place, amount: money }) => {
    const { colour } = players.find(({ name }) => name === player);
    const kind = place && html("small", {}, _("Place bets"));
    return sumRow([dot(colour), `${player} → ${cardOf(state, horse).name}`, kind], amount(money));
  };
  const staked = { total: amount(result.staked), winner: amount(result.on_winner) };
  const moves = result.forms.map(({ number, was, becomes }) => `${cardOf(state, number).name} (${was} → ${becomes})`);
  return [
    list(stakes.map(stake), odds && sumRow(_("Odds: times the stake"), amount(odds))),
    html("p", { class: "totals" }, _("Staked in all: {total}. On the winner: {winner}.", staked)),
    moves.length > 0 && html("p", {}, _("Move the form markers: {changes}.", { changes: moves.join(", ") })),
  ];
}

function sellBack(state) {
  const fate = ({ number, worth }) =>
    sumRow(
      horseLabel(state, number),
      state.bank.selling.includes(number) ? _("sell for {money}", { money: amount(worth) }) : _("keep"),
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
  payout: asForm(payout),
  "sell-back": asForm(sellBack),
};
