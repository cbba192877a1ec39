// One picture of the tote, on which the host lays each player's chips, and what the odds table says of them.

import { openLiveDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { field, tick } from "../../forms.js";
import { amount, dot } from "../../money.js";
import { _ } from "../../words.js";
import { bookedInput } from "./entries.js";
import { placeAndName } from "./horses.js";

export const CHIPS = [1000, 500, 200, 100];

// In finishing order, with the disqualified last.
export const toteHorses = ({ horses }) =>
  horses
    .map(({ number, name, colour, place }) => ({ number, name, colour, place }))
    .sort((one, other) => (one.place ?? horses.length) - (other.place ?? horses.length));

export const stakeOf = (tote, { player, number, place }) =>
  tote.stakes.find((one) => one.player === player && one.horse === number && one.place === place)?.amount ?? 0;

// A chip of 0 clears the stake.
export const lay = (table, wager, chip) =>
  table.send({ type: chip ? "chip" : "stake", ...wager, amount: chip }, { again: chip > 0 });

export const totals = (tote) =>
  _("Staked in all: {total}. On the winner: {winner}.", { total: amount(tote.staked), winner: amount(tote.on_winner) });

function oddsCommand(typed) {
  const times = typed ? Number(typed.replace(",", ".")) : null;
  // What is no number goes as typed, and comes back with the range.
  return { type: "odds", times: typed && !Number.isFinite(times) ? typed : times };
}

function openWinnings(table, now, about) {
  const rows = table.state.bank.players.map(({ name: player }) => {
    const command = (typed) => ({ type: "payout", player, amount: typed || null, ...about });
    const input = bookedInput(table, () => now()?.typed[player], command, { name: "amount" });
    return { input, player, row: field(_("Won by {name}", { name: player }), input) };
  });
  function update() {
    if (!now()) return dialog.close();
    return rows.forEach(({ input, player, row }) => {
      row.hidden = !now().backers.includes(player);
      input.placeholder = now().winnings[player] === null ? "?" : amount(now().winnings[player]);
    });
  }
  const dialog = openLiveDialog(
    _("Winnings"),
    update,
    html("p", { class: "aside" }, _("An amount read off the odds table stands in place of the odds.")),
    rows.map(({ row }) => row),
    tick(
      _("True tote (a house rule)"),
      () => now()?.true_tote,
      (on) => table.send({ type: "true-tote", on, ...about }),
    ),
    html("p", { class: "aside" }, _("For a table without the odds card: the winner's backers share all the stakes.")),
  );
}

// `now` gives the race's tote, and `about` names its race if that may be an earlier one.
export function createTote(table, now, about = {}) {
  const { players } = table.state.bank;
  let [chip, place] = [CHIPS[0], false];
  const choose = (label, act, properties) => button(label, () => (act(), update()), properties);
  const chips = [...CHIPS, 0].map((value) =>
    choose(value ? amount(value) : "✕", () => (chip = value), { "aria-label": value ? undefined : _("Remove") }),
  );
  const forPlace = choose(_("Place"), () => (place = !place));
  const heads = players.map(() => html("th", { scope: "col" }));
  const body = html("tbody");
  let cells;

  const build = whenChanged((horses) => {
    cells = [];
    const cell = (horse, player) => {
      const wager = { player, number: horse.number };
      const element = button("", () => lay(table, { ...wager, place, ...about }, chip), {
        "data-name": player,
        "data-number": horse.number,
      });
      cells.push({ element, wager, label: `${player}, ${horse.name}: ` });
      return html("td", {}, element);
    };
    const row = (horse) =>
      html(
        "tr",
        { "data-place": horse.place ?? undefined },
        html("th", { scope: "row" }, placeAndName(horse)),
        players.map(({ name }) => cell(horse, name)),
      );
    show(body, horses.map(row));
  });

  const odds = bookedInput(
    table,
    () => now()?.odds,
    (typed) => ({ ...oddsCommand(typed), ...about }),
    { name: "times" },
  );
  const [sums, oddsField, trueOdds] = [html("p", { class: "totals" }), field(_("Odds"), odds), html("span")];

  function update() {
    const tote = now();
    build(toteHorses(tote));
    chips.forEach((one, index) => one.setAttribute("aria-pressed", (CHIPS[index] ?? 0) === chip));
    forPlace.setAttribute("aria-pressed", place);
    players.forEach(({ name, colour }, index) =>
      show(heads[index], dot(colour), tote.done.includes(name) && "✓", html("bdi", {}, name)),
    );
    for (const { element, wager, label } of cells)
      show(element, html("span", { class: "unseen" }, label), stakeOf(tote, { ...wager, place }) || "");
    sums.textContent = totals(tote);
    [oddsField.hidden, trueOdds.hidden] = [tote.true_tote, !tote.true_tote];
    trueOdds.textContent = [_("True tote (a house rule)"), tote.odds && amount(tote.odds)].filter(Boolean).join(": ");
    odds.classList.toggle("wanted", Object.values(tote.winnings).includes(null));
  }

  const content = [
    html("div", { class: "keys chips" }, chips, table.state.rules.place_bets && forPlace),
    html("table", { class: "tote-grid" }, html("thead", {}, html("tr", {}, html("td"), heads)), body),
    sums,
    html(
      "div",
      { class: "line odds" },
      oddsField,
      trueOdds,
      button(_("Amounts, or true tote"), () => openWinnings(table, now, about)),
    ),
  ];
  return { content, update };
}
