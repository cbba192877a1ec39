// What Ready Set Bet adds to the Players sheet: a player's races and adjustments, a newcomer's first race, and the house.

/** @import { PlayerParts } from "../../types.js" */
/** @import { Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { field, form } from "../../forms.js";
import { shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { shownRace } from "./open-sheet.js";
import { raceChoice, racesUpTo, raceTicks } from "./races.js";

/** @typedef {Required<PlayerParts<Table, ReadySetBet.Command>>} Parts */

/** @param {Table} table @param {string} player @param {Parameters<Parts["rows"]>[2]} submit */
function openAdjustment({ state }, player, submit) {
  const shown = shownRace(state);
  const race = raceChoice(_("For"), state.race.number, () => shown);
  const money = html("input", { type: "number", name: "amount", min: -9999, max: 9999, required: true });
  const note = html("input", { name: "note", maxlength: 200 });
  async function adjust() {
    const entry = { amount: Number(money.value), note: note.value, race: race.number() };
    if (await submit({ type: "adjust", player, ...entry })) dialog.close();
  }
  const dialog = openDialog(
    `${_("Adjustment")}: ${player}`,
    form(
      adjust,
      race.element,
      field(_("Amount, + or −"), money),
      field(_("Note"), note),
      html("button", { class: "primary" }, _("Adjust the money")),
    ),
  );
}

/** @type {Parts["note"]} */
export function note({ state: { set_ups: setUps } }, player) {
  const races = racesUpTo(setUps.length).filter((race) => setUps[race - 1].players.includes(player));
  return races.length < setUps.length ? _("races: {list}", { list: races.join(", ") || "–" }) : "";
}

/** @type {Parts["rows"]} */
export const rows = (table, player, submit) => [
  raceTicks(
    table.state,
    _("Plays in race"),
    (race) => table.state.set_ups[race - 1].players.includes(player),
    (race, present) => table.send({ type: "attend", player, present, race }),
  ),
  !table.state.rules.paper_money && button(_("Adjustment"), () => openAdjustment(table, player, submit)),
];

/**
 * Whoever comes after the betting has closed has had no part in that race. A table that had named nobody by then is
 * only now giving the names of those who did bet.
 * @param {Table} table
 */
function firstRace(table) {
  const { race, set_ups: setUps } = table.state;
  const catchingUp = !race.bets_open && setUps[race.number - 1].players.length < 2;
  return () => {
    const [{ number, of, bets_open: open }, shown] = [table.state.race, shownRace(table.state)];
    return shown === number && !open && !catchingUp ? Math.min(number + 1, of) : shown;
  };
}

/** @type {Parts["newcomer"]} */
export function newcomer(table) {
  const from = raceChoice(_("Joins from"), table.state.race.of, firstRace(table));
  const fields = () => ({ race: from.number() });
  const house = button(_("The host bets as the house"), () =>
    table.send({ type: "join", name: _("The house"), house: true, ...fields() }),
  );
  return { element: [from.element, shownWhile(house, () => !table.state.players.some((one) => one.house))], fields };
}
