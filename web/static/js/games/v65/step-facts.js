// What the banker has entered in each step, as plain text for those who only watch.

/** @import { Child } from "../../types.js" */
/** @import { State, Table } from "./types.js" */
import { html } from "../../dom.js";
import { amount, dot, signed, standingRows, sumRow } from "../../money.js";
import { createLobby } from "../../players/lobby.js";
import { liveContent } from "../../redraw.js";
import { _ } from "../../words.js";
import { lotCard } from "./auction.js";
import {
  bankOf,
  cardOf,
  horseLabel,
  horseName,
  markersToMove,
  pawnAndName,
  playerHeading,
  playerNamed,
  present,
  stableOf,
  trotterNamed,
} from "./horses.js";
import { withoutEntry } from "./line-up.js";
import { oddsInWords } from "./odds.js";
import { fate } from "./sell-back.js";
import { totals } from "./tote.js";
import { whoseTurn } from "./training.js";

/** @param {Child[]} rows */
const list = (...rows) => html("ul", { class: "sums" }, rows);

/** @param {State} state @param {(player: V65.Player) => Child} rows */
const eachPlayer = (state, rows) => bankOf(state).players.map((player) => [playerHeading(player), list(rows(player))]);

/** @param {State} state */
function auction(state) {
  const { purchases, offered } = bankOf(state);
  const sales = purchases.map(({ horse, player, amount: money }) =>
    sumRow(`${horseLabel(state, present(horse))} → ${player}`, amount(-money)),
  );
  const lots = offered.map(({ number, form }) => {
    const card = cardOf(state, number);
    return card
      ? sumRow(`${horseLabel(state, number)} (${form ?? card.lowest})`, amount(card.price))
      : sumRow(horseName(state, number), "");
  });
  return [lotCard(state), list(sales), lots.length > 0 && [html("h3", {}, _("For sale")), list(lots)]];
}

/** @param {State} state */
const training = (state) => [
  html("p", { class: "whose-turn" }, whoseTurn(state)),
  eachPlayer(state, ({ name, training: money }) => [
    stableOf(state, name).map(({ number, form }) => sumRow(horseLabel(state, number), form)),
    money !== 0 && sumRow(_("Training"), signed(money)),
  ]),
];

/** @param {State} state */
const lineUp = (state) => [
  html("h3", {}, _("Lanes, from the inside")),
  list(state.race.trotters.map((trotter, lane) => sumRow([`${lane + 1} `, pawnAndName(trotter)], trotter.form))),
  html("p", { class: "warning" }, withoutEntry(state)),
];

// Of a race without the bank.
/** @param {State} state */
const finish = (state) => [
  list(state.race.order.map((name, index) => sumRow([`${index + 1}. `, pawnAndName(trotterNamed(state, name))], ""))),
  state.mode === "series" &&
    state.results.length > 0 && [
      html("h3", {}, _("Points before this race")),
      html("ol", { class: "standings" }, standingRows(state.standings)),
    ],
];

/** @param {State} state */
const coupons = (state) =>
  list(
    bankOf(state).players.map(({ name, colour, coupon, ticks }) =>
      sumRow([dot(colour), name], `${coupon.map((hit) => (hit ? "●" : "○")).join(" ")}  ${ticks}`),
    ),
  );

/** @param {State} state */
function payout(state) {
  const tote = present(state.bank?.tote);
  const stakes = tote.stakes.map(({ player, horse, place, amount: money }) => {
    const kind = place && html("small", {}, _("Place bets"));
    return sumRow(
      [dot(playerNamed(state, player)?.colour), `${player} → ${horseName(state, horse)}`, kind],
      amount(money),
    );
  });
  return [
    list(stakes),
    html("p", { class: "totals" }, totals(tote)),
    html("p", {}, oddsInWords(tote)),
    html("p", {}, markersToMove(state)),
  ];
}

/** @param {State} state */
const sellBack = (state) =>
  eachPlayer(state, ({ name }) =>
    stableOf(state, name).map((horse) =>
      sumRow(`${horseLabel(state, horse.number)} (${horse.form})`, fate(state, horse)),
    ),
  );

/** @type {Partial<Record<State["step"], (state: State) => Child>>} */
const FACTS = { auction, training, "line-up": lineUp, race: finish, pools: coupons, payout, "sell-back": sellBack };

/** @param {Table} table */
export function stepFacts(table) {
  if (table.state.step === "set-up") return !table.seat && createLobby(table);
  const facts = FACTS[table.state.step];
  return facts && liveContent(html("div", { class: "stack step-facts" }), () => table.state, facts);
}
