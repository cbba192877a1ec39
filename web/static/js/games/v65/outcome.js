// On a player's own phone: what the last race brought, and where they stand.

/** @import { State, Table } from "./types.js" */
import { html } from "../../dom.js";
import { signed } from "../../money.js";
import { ownResult } from "../../own-result.js";
import { live, liveContent, liveText } from "../../redraw.js";
import { _ } from "../../words.js";
import { partsOf } from "./dues.js";
import { bankOf, cashOf, playerNamed } from "./horses.js";

// Nobody is ranked while a sum is unknown, since that may change any place.
/** @param {State} state @param {V65.Player} player */
function ofTheRace(state, { name, outcome }) {
  const standings = bankOf(state).players.flatMap((one) =>
    one.outcome?.rank ? { name: one.name, colour: one.colour, money: one.outcome.net, rank: one.outcome.rank } : [],
  );
  const gain = outcome?.net ?? 0;
  const isFinal = standings.length > 0;
  return ownResult({
    heading: gain > 0 ? _("You win") : gain < 0 ? _("You pay") : _("This race"),
    figure: outcome ? signed(gain) : "?",
    note: isFinal ? partsOf(state, name) : _("Not final yet"),
    gain,
    standings,
    name,
    isFinal,
  });
}

/** @param {State} state @param {V65.Player} player */
function ofTheGame(state, player) {
  const { name, cash, debt } = player;
  const isFinal = !bankOf(state).unread.length;
  return ownResult({
    heading: _("You end with"),
    figure: cashOf({ ...player, cash: cash - debt }),
    gain: cash - debt,
    standings: isFinal ? state.standings : [],
    note: !isFinal && _("Not final yet"),
    name,
    isFinal,
  });
}

/** @param {Table} table */
export function createOwnResult(table) {
  const element = liveContent(
    html("div"),
    () => [playerNamed(table.state, table.seat), table.state.bank?.players, table.state.bank?.unread],
    ([player]) => player && (table.state.step === "game-over" ? ofTheGame : ofTheRace)(table.state, player),
  );
  return live(element, () => element.classList.toggle("unranked", !element.querySelector(".place")));
}

// In one line: for a host who also plays, and for whoever was not looking when the banker went on.
/** @param {Table} table */
export const lastResult = (table) =>
  liveText(html("p", { class: "last-result" }), () => {
    const { step, race, results } = table.state;
    const number = step === "payout" ? race.number : results.at(-1)?.race;
    const outcome = playerNamed(table.state, table.seat)?.outcome;
    if (!outcome || !number) return "";
    return [
      `${_("Race {number}", { number })}: ${signed(outcome.net)}`,
      outcome.rank && `${_("Your place")}: ${outcome.rank}`,
    ]
      .filter(Boolean)
      .join(" · ");
  });
