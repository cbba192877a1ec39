// The money on the TV: the tote board, the V65 coupon, and who owes what after a correction.

/** @import { Child } from "../../../types.js" */
/** @import { State } from "../types.js" */
import { html } from "../../../dom.js";
import { amount, dot } from "../../../money.js";
import { fitting } from "../../../tv/fitting.js";
import { _ } from "../../../words.js";
import { oddsMissing } from "../dues.js";
import { bankOf, cashOf, markersToMove, playerNamed, present } from "../horses.js";
import { oddsInWords } from "../odds.js";
import { totals, toteHorses } from "../tote.js";
import { named, owing } from "./parts.js";

// A row for each player, under a row of `headings`.
/** @param {State} state @param {Child[]} headings
 * @param {(player: V65.Player) => Child} cells @param {(player: V65.Player) => Child} figure */
function board(state, headings, cells, figure) {
  /** @param {V65.Player} player */
  const row = (player) =>
    html("li", {}, html("div", { class: "player" }, named(player)), cells(player), figure(player) || html("span"));
  return html(
    "ul",
    { class: "board", "--columns": headings.length },
    html("li", { class: "headings" }, html("span"), headings, html("span")),
    bankOf(state).players.map(row),
  );
}

/** @param {State} state */
export function toteScreen(state) {
  const [{ due }, tote] = [bankOf(state), present(state.bank?.tote)];
  const horses = toteHorses(tote);
  /** @param {(typeof horses)[number]} horse */
  const heading = ({ place, colour, name }) =>
    html("div", {}, html("p", {}, dot(colour), place ?? "–"), fitting("bdi", "", name));
  /** @type {(player: string) => (horse: (typeof horses)[number]) => Child} */
  const cell = (player) => (horse) => {
    const own = tote.stakes.filter((stake) => stake.player === player && stake.horse === horse.number);
    const sums = own.map(({ amount: money, place }) => (place ? `(${amount(money)})` : amount(money)));
    return fitting("span", own.length > 0 && horse.place === 1 ? "cell hit" : "cell", sums.join(" "));
  };
  // Nobody's sum is shown before it is known: a backer's waits for the odds.
  /** @param {V65.Player} player */
  const net = ({ name, due: sum }) =>
    due && tote.winnings[name] !== null ? owing(state, sum) : fitting("b", "net", "?");
  return {
    name: "tote",
    title: _("Bets and prizes"),
    note: [totals(tote), oddsInWords(tote)].filter(Boolean).join(" "),
    draw: () =>
      html(
        "div",
        { class: "tote" },
        board(state, horses.map(heading), ({ name }) => horses.map(cell(name)), net),
        fitting("p", "markers", markersToMove(state)),
      ),
  };
}

/** @param {State} state */
export function couponScreen(state) {
  const { players, pools, due } = bankOf(state);
  /** @param {boolean | null} _hit @param {number} index */
  const heading = (_hit, index) => {
    const winner = state.results.find(({ race }) => race === index + 1)?.order[0];
    return html("div", {}, html("p", {}, index + 1), fitting("bdi", "", winner?.name));
  };
  /** @param {boolean | null} hit */
  const cell = (hit) => html("span", { class: hit ? "cell hit" : "cell" }, hit === null ? "" : hit ? "✓" : "✕");
  /** @param {V65.Player} player */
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

/** @param {State} state @param {V65.Difference} difference */
export function correctionScreen(state, { money, forms, ticks }) {
  /** @param {string} name */
  const player = (name) => named(playerNamed(state, name) ?? { name });
  const rows = [
    money.map(({ player: name, amount: net }) => [
      player(name),
      net === null ? fitting("b", "net", "?") : owing(state, net),
    ]),
    forms.map(({ name, form }) => [named({ name }), fitting("b", "net", `${_("Form")} → ${form}`)]),
    ticks.map(({ player: name, ticks: count }) => [player(name), fitting("b", "net", `${_("V65 ticks")} → ${count}`)]),
  ].flat();
  return {
    name: "correction",
    title: _("Still to settle"),
    note: state.bank?.unread.map(oddsMissing).join(" "),
    draw: () =>
      html(
        "ul",
        { class: "rows corrections paged" },
        rows.map((row) => html("li", {}, row)),
      ),
  };
}

// In place of the standings. The players are in their seats' order, since the odds may yet change any rank.
/** @param {State} state */
export function notFinalScreen(state) {
  const { players, unread } = bankOf(state);
  const rows = () => players.map((player) => html("li", {}, named(player), fitting("b", "net", cashOf(player))));
  return {
    name: "not-final",
    title: _("Not final yet"),
    note: unread.map(oddsMissing).join(" "),
    draw: () => html("ul", { class: "rows corrections paged" }, rows()),
  };
}
