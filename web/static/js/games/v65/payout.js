// After a race: a tap for each chip, and what the odds table says.

import { button, html } from "../../dom.js";
import { field } from "../../forms.js";
import { amount, dot } from "../../money.js";
import { _ } from "../../words.js";
import { bookedInput } from "./entries.js";
import { cardOf, pawnAndName } from "./horses.js";

const CHIPS = [1000, 500, 200, 100];

function createChips(table) {
  const { bank, race, rules } = table.state;
  let [player, place] = [bank.players[0].name, false];
  // Taps come faster than the answers, so each is added to the last and not to what is shown.
  let queue = Promise.resolve();
  const staked = (wager) =>
    table.state.bank.stakes.find(
      (s) => s.player === wager.player && s.horse === wager.number && s.place === wager.place,
    )?.amount ?? 0;
  function lay(number, chip) {
    const wager = { player, number, place };
    queue = queue.then(() => table.send({ type: "stake", ...wager, amount: chip && staked(wager) + chip }));
  }
  const toggle = (label, act) => button(label, () => (act(), update()));
  const players = bank.players.map(({ name, colour }) => toggle([dot(colour), name], () => (player = name)));
  const forPlace = toggle(_("Place bets"), () => (place = !place));
  const rows = bank.entered.map((number, lane) => {
    const [sum, clear] = [html("b"), button("✕", () => lay(number, 0), { "aria-label": _("Remove") })];
    const keys = html(
      "div",
      { class: "keys" },
      CHIPS.map((chip) => button(amount(chip), () => lay(number, chip))),
      clear,
    );
    const name = html("p", { class: "line" }, html("span", {}, pawnAndName(race.trotters[lane])), sum);
    return { number, sum, element: html("div", { role: "group", "aria-label": race.trotters[lane].name }, name, keys) };
  });

  function update() {
    players.forEach((one, index) => one.setAttribute("aria-pressed", bank.players[index].name === player));
    forPlace.setAttribute("aria-pressed", place);
    for (const { number, sum } of rows)
      sum.textContent = staked({ player, number, place }) ? amount(staked({ player, number, place })) : "";
  }

  const who = html("div", { class: "row who rack" }, players, rules.place_bets && forPlace);
  return { content: [who, rows.map(({ element }) => element)], update };
}

export function payout(table) {
  const chips = createChips(table);
  const [totals, changes] = [html("p", { class: "totals" }), html("p")];
  function oddsCommand(typed) {
    const times = typed ? Number(typed.replace(",", ".")) : null;
    // What is no number goes as typed, and comes back with the range.
    return { type: "odds", times: typed && !Number.isFinite(times) ? typed : times };
  }
  const odds = bookedInput(table, ({ bank }) => bank?.odds, oddsCommand, { name: "times" });
  const winnings = table.state.bank.players.map(({ name: player }) => {
    const command = (typed) => ({ type: "payout", player, amount: typed || null });
    const input = bookedInput(table, ({ bank }) => bank?.payouts[player], command, { name: "amount" });
    return { input, player, row: field(_("Or won by {name}", { name: player }), input) };
  });

  function update(state) {
    const { result } = state.bank;
    chips.update();
    totals.textContent = _("Staked in all: {total}. On the winner: {winner}.", {
      total: amount(result.staked),
      winner: amount(result.on_winner),
    });
    const moves = result.forms.map(({ number, was, becomes }) => `${cardOf(state, number).name} (${was} → ${becomes})`);
    changes.textContent = _("Move the form markers: {changes}.", { changes: moves.join(", ") });
    for (const box of winnings) {
      box.row.hidden = !result.backers.includes(box.player);
      box.input.placeholder = amount(result.winnings[box.player] ?? 0);
    }
  }

  const content = [
    chips.content,
    totals,
    field(_("Odds: times the stake"), odds),
    winnings.map(({ row }) => row),
    changes,
  ];
  return { content, update };
}
