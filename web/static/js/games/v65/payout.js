// After a race: the host's tote and the sums to pay, or a player's own chips and what they have won.

/** @import { Properties } from "../../types.js" */
/** @import { State, StepForm, Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { key } from "../../keys.js";
import { amount } from "../../money.js";
import { notify } from "../../notices.js";
import { liveContent, liveText, pressedWhile, redraw, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { createDues } from "./dues.js";
import { bankOf, markersToMove, placeAndName, present } from "./horses.js";
import { lacksOdds, lookUp, oddsLines } from "./odds.js";
import { createOwnResult, lastResult } from "./outcome.js";
import { hosts, ownPlayers } from "./seat.js";
import { twoSides } from "./sides.js";
import { CHIPS, createTote, lay, stakeOf, toteHorses } from "./tote.js";

/** @param {Table} table @param {string} player */
function ownChips(table, player) {
  let place = false;
  const tote = () => present(table.state.bank?.tote);
  // So that the banker is asked before paying a race whose chips are only partly in.
  const begin = () =>
    tote().entering.includes(player) || table.send({ type: "done", player, done: false }, { words: _("My chips") });

  /** @param {Parameters<typeof lay>[2]} wager @param {number} chip */
  function change(wager, chip) {
    // That would drop what the banker has looked up, which a player may not do.
    if ((tote().odds !== null && !tote().true_tote && !tote().remembered) || Object.keys(tote().typed).length)
      return notify(_("The odds are in, so only the banker can change your chips."));
    begin();
    return lay(table, tote(), wager, chip);
  }

  /** @param {ReturnType<typeof toteHorses>[number]} horse */
  function row(horse) {
    const wager = () => ({ player, number: horse.number, place });
    /** @param {number} value @param {string} label @param {Properties} [properties] */
    const chip = (value, label, properties) => key(label, () => change(wager(), value), properties);
    const sum = liveText(html("b"), () => stakeOf(tote(), wager()) > 0 && amount(stakeOf(tote(), wager())));
    return html(
      "div",
      { role: "group", "aria-label": horse.name, class: "own-chips" },
      html("p", {}, html("span", {}, placeAndName(horse)), sum),
      html(
        "div",
        { class: "keys" },
        CHIPS.map((value) => chip(value, amount(value))),
        chip(0, "✕", { "aria-label": _("Remove") }),
      ),
    );
  }

  const forPlace = button(_("Place bets"), () => ((place = !place), redraw()));
  return [
    table.state.rules.place_bets && pressedWhile(forPlace, () => place),
    liveContent(
      html("div", { class: "stack tight" }),
      () => toteHorses(tote()),
      (horses) => horses.map(row),
    ),
  ];
}

/** @param {State} state */
const chipsMissing = ({ bank }) =>
  bank?.awaited.length ? _("Not all chips are in for {names}.", { names: bank.awaited.join(", ") }) : "";

/** @param {Table} table @param {string} player @returns {StepForm} */
function ownPayout(table, player) {
  const tote = () => table.state.bank?.tote ?? undefined;
  const sides = twoSides(
    [_("My chips"), ownChips(table, player)],
    [_("Result"), [createOwnResult(table), lookUp(table, tote, player)]],
    // The host may have laid this player's chips, and gone on to the odds.
    () =>
      tote()?.done.includes(player) ||
      (!tote()?.entering.includes(player) && tote()?.odds && !tote()?.remembered && !tote()?.true_tote),
  );
  const finish = async () =>
    (tote()?.done.includes(player) || (await table.send({ type: "done", player }))) && sides.turn();
  return {
    ...sides,
    warning: () => sides.showsBack() && chipsMissing(table.state),
    onward: shownWhile(key(_("All my chips are in"), finish, { class: "primary" }), () => !sides.showsBack()),
  };
}

/** @param {Table} table @returns {StepForm} */
export function payout(table) {
  if (!hosts(table)) return ownPayout(table, ownPlayers(table)[0].name);
  const tote = () => table.state.bank?.tote ?? undefined;
  // A host who is laying chips is not turned away from them when the last phone is done.
  const chips = html("div", { class: "stack tight", onclick: () => sides.turn(false) }, createTote(table, tote));
  // For a dead phone, or for somebody who has not bet. Until then no sum is final, and no player may enter the odds.
  const closeChips = () => bankOf(table.state).awaited.forEach((player) => table.send({ type: "done", player }));
  const sums = [
    lastResult(table),
    shownWhile(key(_("All chips are in"), closeChips), () => chipsMissing(table.state)),
    oddsLines(table, tote),
    createDues(table, () => bankOf(table.state).players),
    liveText(html("p", { class: "markers" }), () => markersToMove(table.state)),
  ];
  const allAreIn = () => tote()?.done.length && !table.state.bank?.awaited.length;
  const sides = twoSides([_("Chips"), chips], [_("Sums"), sums], allAreIn);
  const oddsWanted = () => (lacksOdds(tote()) ? _("The odds are missing. Look the totals up in the odds table.") : "");
  return {
    ...sides,
    warning: () => sides.showsBack() && (chipsMissing(table.state) || oddsWanted()),
    isBusy: () => sides.showsBack() && Boolean(chipsMissing(table.state) || oddsWanted()),
    beforeGoingOn: () => !sides.showsBack() && [_("Show the sums"), sides.turnOver],
  };
}
