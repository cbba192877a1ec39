// After a race: the host's tote, or a player's own chips.

/** @import { Properties } from "../../types.js" */
/** @import { StepForm, Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { key } from "../../keys.js";
import { amount } from "../../money.js";
import { notify } from "../../notices.js";
import { live, liveContent, liveText, pressedWhile, redraw } from "../../redraw.js";
import { _ } from "../../words.js";
import { markersToMove, placeAndName, present } from "./horses.js";
import { hosts, ownPlayers } from "./seat.js";
import { CHIPS, createTote, lay, stakeOf, toteHorses } from "./tote.js";

/** @param {Table} table @param {string} player */
function ownChips(table, player) {
  let place = false;
  const tote = () => present(table.state.bank?.tote);
  const isDone = () => tote().done.includes(player);
  // So that the banker is asked before paying a race whose chips are only partly in.
  const begin = () => tote().entering.includes(player) || table.send({ type: "done", player, done: false });

  /** @param {Parameters<typeof lay>[2]} wager @param {number} chip */
  function change(wager, chip) {
    begin();
    // That would drop what the banker has looked up, which a player may not do.
    if ((tote().odds !== null && !tote().true_tote) || Object.keys(tote().typed).length)
      return notify(_("The odds are in, so only the banker can change your chips."));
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
      { role: "group", "aria-label": horse.name },
      html("p", { class: "line" }, html("span", {}, placeAndName(horse)), sum),
      html(
        "div",
        { class: "keys" },
        CHIPS.map((value) => chip(value, amount(value))),
        chip(0, "✕", { "aria-label": _("Remove") }),
      ),
    );
  }

  const forPlace = button(_("Place bets"), () => ((place = !place), redraw()));
  const done = key("", () => table.send({ type: "done", player }));
  live(done, () => done.classList.toggle("primary", !(done.disabled = isDone())));
  return [
    table.state.rules.place_bets && pressedWhile(forPlace, () => place),
    liveContent(
      html("div", { class: "stack tight" }),
      () => toteHorses(tote()),
      (horses) => horses.map(row),
    ),
    liveText(done, () => `${isDone() ? "✓ " : ""}${_("All my chips are in")}`),
  ];
}

/** @param {Table} table @returns {StepForm} */
export function payout(table) {
  if (!hosts(table)) return { content: ownChips(table, ownPlayers(table)[0].name) };
  const markers = liveText(html("p", { class: "markers" }), () => markersToMove(table.state));
  return { content: [createTote(table, () => table.state.bank?.tote ?? undefined), markers] };
}
