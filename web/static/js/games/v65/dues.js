// What the banker pays and collects: when a step is left, and after a correction.

/** @import { State, Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { amount, signed } from "../../money.js";
import { liveContent, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { cardOf, playerLabel } from "./horses.js";
import { oddsLines } from "./odds.js";
import { hosts } from "./seat.js";

/** @typedef {{ name: string, net: number | null, parts?: string }} Due */

/** @param {State} state @param {V65.Posting} posting */
export function postingName(state, { kind, horse, note }) {
  const name = {
    start: _("Starting cash"),
    purchase: _("Purchase"),
    training: _("Training"),
    fee: _("Entry fee"),
    prize: _("Prize"),
    stake: _("Stake"),
    winnings: _("Winnings"),
    interest: _("Interest"),
    sale: _("Sale"),
    loan: _("Loan"),
    repayment: _("Repayment"),
    pool: _("V65 pool"),
    other: note || _("Adjustment"),
  }[kind];
  return horse ? `${name} (${cardOf(state, horse)?.name ?? horse})` : name;
}

// In the banker's words for the host, and in the player's for everybody else.
/** @param {Table} table @param {number | null} net */
function order(table, net) {
  if (net === null) return "?";
  const money = amount(Math.abs(net));
  if (table.state.rules.cashless || !net) return signed(net);
  if (!table.isHost) return net < 0 ? _("pays {money}", { money }) : _("gets {money}", { money });
  return net < 0 ? _("Collect {money}", { money }) : _("Pay out {money}", { money });
}

/** @param {Table} table @param {Due} due */
const row = (table, { name, net, parts }) =>
  html(
    "li",
    { "data-name": name, class: net !== null && net < 0 && "owes" },
    html("span", {}, playerLabel(table.state, name), parts && html("small", {}, parts)),
    html("b", {}, order(table, net)),
  );

// How a player's sum adds up.
/** @param {State} state @param {string} name */
export const partsOf = (state, name) =>
  (state.bank?.due ?? [])
    .filter(({ player }) => player === name)
    .map((posting) => `${postingName(state, posting)} ${signed(posting.amount)}`)
    .join(", ");

/** @param {State} state @param {V65.Player[]} players @returns {Due[]} */
const duesOf = (state, players) =>
  players.flatMap(({ name, due }) => {
    const parts = partsOf(state, name);
    // A backer's sum waits for the odds.
    return parts ? { name, net: state.bank?.tote?.winnings[name] === null ? null : due, parts } : [];
  });

// With `itemised`, each says how it adds up. Entry fees are alike for all, and have a line of their own.
/** @param {Table} table @param {() => V65.Player[]} players */
export const createDues = (table, players, { itemised = false } = {}) =>
  liveContent(
    html("ul", { class: itemised ? "sums dues" : "sums nets" }),
    () => (table.state.step === "line-up" ? [] : duesOf(table.state, players())),
    (dues) => dues.map((due) => row(table, itemised ? due : { ...due, parts: "" })),
  );

/** @param {string} text */
const line = (text) => html("p", {}, text);

/** @param {number} number */
export const oddsMissing = (number) => _("Race {number} has winning bets but no odds.", { number });

// The banker looks them up for the totals that it shows, and enters them on the spot.
/** @param {Table} table @param {number} race @param {boolean} asks */
function unreadRace(table, race, asks) {
  const now = () => table.report("reports/races")?.races.find((sheet) => sheet.race === race)?.tote;
  return [html("p", { class: "warning" }, oddsMissing(race)), asks && hosts(table) && oddsLines(table, now, { race })];
}

// It asks for one race's odds at a time, and not at all where that would cover a sheet which has a box for them.
/** @param {Table} table */
export function createDifference(table, { asksForOdds = true } = {}) {
  // What must not be missed comes before the list, which may be long.
  /** @param {V65.Difference} difference */
  function toPutRight({ money, forms, ticks }) {
    const markers = forms.map(({ name, form }) => `${name} → ${form}`).join(", ");
    const counts = ticks.map(({ player, ticks: count }) => `${player} → ${count}`).join(", ");
    return [
      markers && line(_("Move the form markers: {changes}.", { changes: markers })),
      counts && line(`${_("V65 ticks")}: ${counts}.`),
      html(
        "ul",
        { class: "sums nets" },
        money.map(({ player: name, amount: net }) => row(table, { name, net })),
      ),
    ];
  }
  function canBeDone() {
    const { money = [], forms = [], ticks = [] } = table.state.difference ?? {};
    return hosts(table) && (forms.length || ticks.length || money.some(({ amount: net }) => net !== null));
  }
  const done = button(_("That is done"), () => table.send({ type: "squared" }));
  const element = html(
    "section",
    { class: "panel difference", role: "status" },
    html("div", { class: "line" }, html("h3", {}, _("Still to settle")), shownWhile(done, canBeDone)),
    liveContent(
      html("div", { class: "stack tight" }),
      () => table.state.bank?.unread ?? [],
      (races) => races.map((race, index) => unreadRace(table, race, asksForOdds && index === 0)),
    ),
    liveContent(
      html("div", { class: "stack tight" }),
      () => table.state.difference,
      (difference) => difference && toPutRight(difference),
    ),
  );
  return shownWhile(element, () => table.state.difference);
}
