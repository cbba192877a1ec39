// The training: whose throw it is, ± keys for what the track gives and takes, and each stable's results.

import { button, html, show, whenChanged } from "../../dom.js";
import { key } from "../../keys.js";
import { signed } from "../../money.js";
import { _ } from "../../words.js";
import { bookedInput } from "./entries.js";
import { formsOf, horseLabel, horseOf, playerLabel, stableOf } from "./horses.js";
import { hosts, ownPlayers } from "./seat.js";

const SUMS = [-1000, -500, -100, 100, 500, 1000];

export function whoseTurn(state) {
  const { first, turn } = state.bank.training;
  if (turn)
    return _("{name} throws for {horse}.", { name: horseOf(state, turn).owner, horse: horseLabel(state, turn) });
  return first ? _("Every horse has finished.") : _("All throw the plain die. The highest begins.");
}

function horseKeys(table, horse, { hasTurn, finished }) {
  const { number, name } = horse;
  const train = (label, change, properties) =>
    key(label, () => table.send({ type: "train", number, ...change }, { again: true }), properties);
  const form = (step) =>
    button(step, () => table.send({ type: "form", number, form: step }), {
      "aria-pressed": String(step === horse.form),
    });
  const trained = (done) => () => table.send({ type: "trained", number, finished: done });
  return [
    !hasTurn && html("h3", {}, horseLabel(table.state, number)),
    html(
      "div",
      { class: "keys forms", role: "group", "aria-label": _("Form of {horse}", { horse: name }) },
      train("−", { steps: -1 }, { "aria-label": _("Form down") }),
      formsOf(horse).map(form),
      train("+", { steps: 1 }, { "aria-label": _("Form up") }),
    ),
    html(
      "div",
      { class: "keys worded" },
      SUMS.map((money) => train(signed(money), { money })),
    ),
    html(
      "div",
      { class: "keys" },
      finished
        ? hosts(table) && key(_("Not finished after all"), trained(false))
        : key(_("Has finished"), trained(true)),
      hasTurn && key(_("Next horse"), trained(false), { class: "primary" }),
    ),
  ];
}

export function training(table) {
  const [turnLine, panel] = [html("p", { class: "whose-turn" }), html("div", { class: "stack tight" })];
  const players = ownPlayers(table);
  // A horse that was tapped out of turn. It holds until the turn comes to one of this phone's horses.
  let picked, turnSeen;

  const starter = ({ name }) =>
    key(playerLabel(table.state, name), () => table.send({ type: "starter", player: name }));
  const fillPanel = whenChanged((horse, standing, begun) =>
    show(
      panel,
      horse
        ? horseKeys(table, horse, standing)
        : !begun && hosts(table) && html("div", { class: "bidders starters" }, players.map(starter)),
    ),
  );

  const stables = players.map(({ name: player }) => {
    const horses = html("div", { class: "keys" });
    const read = ({ bank }) => bank?.players.find(({ name }) => name === player)?.training || null;
    const money = bookedInput(table, read, (typed) => ({ type: "training", player, amount: typed || 0 }), {
      name: "amount",
      inputmode: "text",
      placeholder: "0",
      "aria-label": `${player}: ${_("Money won or lost, + or −")}`,
    });
    const chip = (chosen, finished) => (horse) =>
      button(
        [html("small", {}, `${finished.includes(horse.number) ? "✓ " : ""}#${horse.number}`), horse.form],
        () => ((picked = picked === horse.number ? null : horse.number), update(table.state)),
        { "aria-pressed": String(horse.number === chosen), "data-number": horse.number },
      );
    const fill = whenChanged((stable, chosen, finished) => show(horses, stable.map(chip(chosen, finished))));
    const name = html("span", {}, playerLabel(table.state, player));
    return { player, fill, element: html("div", { class: "line stable", "data-name": player }, name, horses, money) };
  });

  function update(state) {
    const { first, turn, finished } = state.bank.training;
    const own = players.flatMap(({ name }) => stableOf(state, name));
    const due = own.find(({ number }) => number === turn);
    if (turn !== turnSeen && due) picked = null;
    turnSeen = turn;
    const horse = own.find(({ number }) => number === picked) ?? due ?? (hosts(table) ? undefined : own[0]);
    turnLine.textContent = whoseTurn(state);
    fillPanel(horse, { hasTurn: horse === due, finished: finished.includes(horse?.number) }, Boolean(first));
    for (const { player, fill } of stables) fill(stableOf(state, player), horse?.number, finished);
  }

  const content = [turnLine, panel, stables.map(({ element }) => element)];
  return { content, update, busy: ({ bank }) => bank.training.turn || !bank.training.first };
}
