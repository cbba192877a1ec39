// One picture of the tote, on which the host lays each player's chips.

/** @import { Table } from "./types.js" */
import { ask } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { amount, dot } from "../../money.js";
import { liveContent, pressedWhile, redraw } from "../../redraw.js";
import { lastWords } from "../../taps.js";
import { _ } from "../../words.js";
import { bankOf, horseName, placeAndName } from "./horses.js";

/** @typedef {{ player: string, number: number, place: boolean, race?: number }} Wager */
/** @typedef {() => V65.Tote | undefined} Now The race's tote. An undo may take it away. */
/** @typedef {{ race?: number }} About Names the race, if that may be an earlier one. */

export const CHIPS = [1000, 500, 200, 100];

// In finishing order, with the disqualified last.
/** @param {V65.Tote} tote */
export const toteHorses = ({ horses }) =>
  horses
    .map(({ number, name, colour, place }) => ({ number, name, colour, place }))
    .sort((one, other) => (one.place ?? horses.length) - (other.place ?? horses.length));

/** @param {V65.Tote | undefined} tote @param {Wager} wager */
export const stakeOf = (tote, { player, number, place }) =>
  tote?.stakes.find((one) => one.player === player && one.horse === number && one.place === place)?.amount ?? 0;

/** @param {Table} table @param {V65.Tote | undefined} tote @param {Wager} wager @param {number} chip 0 clears the stake. */
export async function lay(table, tote, wager, chip) {
  if (chip) return table.send({ type: "chip", ...wager, amount: chip }, { again: true });
  const [stake, seen, words] = [stakeOf(tote, wager), table.state.seq, lastWords()];
  const question = _("This deletes the stake of {money} that {name} has on {horse}.", {
    money: amount(stake),
    name: wager.player,
    horse: horseName(table.state, wager.number),
  });
  if (stake && !(await ask(question, _("Remove")))) return false;
  return table.send({ type: "stake", ...wager, amount: 0, seen }, { words });
}

/** @param {Pick<V65.Tote, "staked" | "on_winner">} tote */
export const totals = (tote) =>
  _("Staked in all: {total}. On the winner: {winner}.", { total: amount(tote.staked), winner: amount(tote.on_winner) });

/** @template T @param {Now} now @param {(tote: V65.Tote) => T} read */
export const ofTote = (now, read) => () => {
  const tote = now();
  return tote && read(tote);
};

/** @param {Table} table @param {Now} now @param {About} about */
export function createTote(table, now, about = {}) {
  const { players } = bankOf(table.state);
  let [chip, place] = [CHIPS[0], false];
  const chips = [...CHIPS, 0].map((value) =>
    pressedWhile(
      button(value ? amount(value) : "✕", () => ((chip = value), redraw()), { "aria-label": !value && _("Remove") }),
      () => chip === value,
    ),
  );
  const forPlace = button(_("To place"), () => ((place = !place), redraw()));
  const heads = players.map(({ name, colour }) =>
    liveContent(
      html("th", { scope: "col" }),
      () => now()?.done.includes(name),
      (isDone) => [dot(colour), isDone && "✓", html("bdi", {}, name)],
    ),
  );

  /** @param {{ number: number, name: string }} horse @param {string} player */
  function cell({ number, name }, player) {
    const wager = () => ({ player, number, place, ...about });
    return liveContent(
      button("", () => lay(table, now(), wager(), chip), { "data-name": player, "data-number": number }),
      () => stakeOf(now(), wager()),
      (stake) => [html("span", { class: "unseen" }, `${player}, ${name}: `), stake ? amount(stake) : ""],
    );
  }

  const body = liveContent(html("tbody"), ofTote(now, toteHorses), (horses) =>
    horses.map((horse) =>
      html(
        "tr",
        { "data-place": horse.place ?? undefined },
        html("th", { scope: "row" }, placeAndName(horse)),
        players.map(({ name }) => html("td", {}, cell(horse, name))),
      ),
    ),
  );
  return [
    html("div", { class: "keys chips" }, chips, table.state.rules.place_bets && pressedWhile(forPlace, () => place)),
    html("table", { class: "tote-grid" }, html("thead", {}, html("tr", {}, html("td"), heads)), body),
  ];
}
