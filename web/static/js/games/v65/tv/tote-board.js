// The money on the TV: the tote board, the V65 coupon, and who owes what after a correction.

import { html } from "../../../dom.js";
import { amount, dot } from "../../../money.js";
import { fitting } from "../../../tv/fitting.js";
import { _ } from "../../../words.js";
import { markersToMove } from "../horses.js";
import { totals, toteHorses } from "../tote.js";
import { named, owing } from "./parts.js";

// A row for each player, under a row of `headings`.
function board(state, headings, cells, figure) {
  const row = (player) =>
    html("li", {}, html("div", { class: "player" }, named(player)), cells(player), figure(player) || html("span"));
  return html(
    "ul",
    { class: "board", "--columns": headings.length },
    html("li", { class: "headings" }, html("span"), headings, html("span")),
    state.bank.players.map(row),
  );
}

export function toteScreen(state) {
  const { tote, due } = state.bank;
  const horses = toteHorses(tote);
  const heading = ({ place, colour, name }) =>
    html("div", {}, html("p", {}, dot(colour), place ?? "–"), fitting("bdi", "", name));
  const cell = (player) => (horse) => {
    const own = tote.stakes.filter((stake) => stake.player === player && stake.horse === horse.number);
    const sums = own.map(({ amount: money, place }) => (place ? `(${amount(money)})` : amount(money)));
    return fitting("span", own.length > 0 && horse.place === 1 ? "cell hit" : "cell", sums.join(" "));
  };
  // Nobody's sum is shown before it is known: a backer's waits for the odds.
  const net = ({ name, due: sum }) =>
    due && tote.winnings[name] !== null ? owing(state, sum) : fitting("b", "net", "?");
  const odds = tote.odds && `${_("Odds: times the stake")}: ${amount(tote.odds)}.`;
  return {
    name: "tote",
    title: _("Bets and prizes"),
    note: [totals(tote), odds].filter(Boolean).join(" "),
    draw: () =>
      html(
        "div",
        { class: "tote" },
        board(state, horses.map(heading), ({ name }) => horses.map(cell(name)), net),
        fitting("p", "markers", markersToMove(state)),
      ),
  };
}

export function couponScreen(state) {
  const { players, pools, due } = state.bank;
  const heading = (_hit, index) => {
    const winner = state.results.find(({ race }) => race === index + 1)?.order[0];
    return html("div", {}, html("p", {}, index + 1), fitting("bdi", "", winner?.name));
  };
  const cell = (hit) => html("span", { class: hit ? "cell hit" : "cell" }, hit === null ? "" : hit ? "✓" : "✕");
  function prospect({ name, ticks, most_ticks: most }) {
    const won = due?.find(({ player, kind }) => player === name && kind === "pool");
    if (won) return owing(state, won.amount);
    const alive = state.results.length < players[0].coupon.length && pools.some((pool) => pool.ticks <= most);
    return fitting("b", alive ? "net" : "net out", alive ? _("can reach {ticks}", { ticks: most }) : `${ticks} ✓`);
  }
  return {
    name: "coupon",
    title: _("The V65 coupon"),
    note: pools.map(({ ticks, amount: money }) => `${ticks} ✓: ${amount(money)}`).join(" · "),
    draw: () => board(state, players[0].coupon.map(heading), ({ coupon }) => coupon.map(cell), prospect),
  };
}

export function correctionScreen(state) {
  const { money, forms, ticks } = state.difference;
  const player = (name) => named(state.bank.players.find((one) => one.name === name));
  const rows = [
    money.map(({ player: name, amount: net }) => [player(name), owing(state, net)]),
    forms.map(({ name, form }) => [named({ name }), fitting("b", "net", `${_("Form")} → ${form}`)]),
    ticks.map(({ player: name, ticks: count }) => [player(name), fitting("b", "net", `${_("V65 ticks")} → ${count}`)]),
  ].flat();
  return {
    name: "correction",
    title: _("After the correction"),
    draw: () =>
      html(
        "ul",
        { class: "rows corrections paged" },
        rows.map((row) => html("li", {}, row)),
      ),
  };
}
