// After a race: the host's tote, or a player's own chips.

import { button, html, show, whenChanged } from "../../dom.js";
import { key } from "../../keys.js";
import { amount } from "../../money.js";
import { _ } from "../../words.js";
import { markersToMove, placeAndName } from "./horses.js";
import { hosts, ownPlayers } from "./seat.js";
import { CHIPS, createTote, lay, stakeOf, toteHorses } from "./tote.js";

// Only a table at which somebody has said "done" uses phones, and so is waiting for the others.
export function stillEntering({ bank }) {
  const late = bank?.tote?.done.length ? bank.players.filter(({ name }) => !bank.tote.done.includes(name)) : [];
  const names = late.map(({ name }) => name).filter((name) => !bank.stakes.some(({ player }) => player === name));
  return names.length ? _("No chips are entered for {names}.", { names: names.join(", ") }) : "";
}

function ownChips(table, { name: player }) {
  let [place, rows] = [false, []];
  const list = html("div", { class: "stack tight" });
  const isDone = () => table.state.bank.tote.done.includes(player);
  const forPlace = button(_("Place bets"), () => ((place = !place), update(table.state)));
  const done = key("", () => table.send({ type: "done", player, done: !isDone() }));

  function row(horse) {
    const [sum, number] = [html("b"), horse.number];
    const chip = (value, label, properties) =>
      key(label, () => lay(table, { player, number, place }, value), properties);
    const element = html(
      "div",
      { role: "group", "aria-label": horse.name },
      html("p", { class: "line" }, html("span", {}, placeAndName(horse)), sum),
      html(
        "div",
        { class: "keys" },
        CHIPS.map((value) => chip(value, amount(value))),
        chip(0, "✕", { "aria-label": _("Remove") }),
      ),
    );
    return { number, sum, element };
  }
  const build = whenChanged((horses) =>
    show(
      list,
      (rows = horses.map(row)).map(({ element }) => element),
    ),
  );

  function update({ bank: { tote } }) {
    build(toteHorses(tote));
    forPlace.setAttribute("aria-pressed", place);
    for (const { number, sum } of rows) {
      const stake = stakeOf(tote, { player, number, place });
      sum.textContent = stake ? amount(stake) : "";
    }
    done.textContent = isDone() ? `✓ ${_("All my chips are in")}` : _("All my chips are in");
    done.classList.toggle("primary", !isDone());
  }

  return { content: [table.state.rules.place_bets && forPlace, list, done], update };
}

export function payout(table) {
  if (!hosts(table)) return ownChips(table, ownPlayers(table)[0]);
  const [tote, markers] = [createTote(table, () => table.state.bank?.tote), html("p", { class: "markers" })];

  function update(state) {
    tote.update();
    markers.textContent = markersToMove(state);
  }

  return { content: [tote.content, markers], update };
}
