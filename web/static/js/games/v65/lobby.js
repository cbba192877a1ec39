// Before the auction: guests join, and whoever has a seat copies what the box lacks.

/** @import { StepForm, Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { amount } from "../../money.js";
import { createLobby } from "../../players/lobby.js";
import { liveText, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { missingParts } from "./box-parts.js";
import { boxTiles } from "./box-tiles.js";
import { ownPurse } from "./purses.js";
import { hosts } from "./seat.js";
import { fetchBox } from "./sheets.js";

/** @param {Table} table */
const stillToCopy = ({ state }) => _("Still to copy from the box: {count}", { count: missingParts(state).length });

// It stays while the player has a slip that they could mend.
/** @param {Table} table */
const hasCopying = ({ state, seat }) =>
  missingParts(state).length > 0 || (state.step === "set-up" && state.copied.some(({ player }) => player === seat));

/** @param {Table} table */
function copying(table) {
  const words = () =>
    missingParts(table.state).length
      ? _("Take a few cards from the box, and tap their numbers.")
      : _("Everything is copied. Tap one of yours to mend it.");
  const element = html(
    "div",
    { class: "stack tight" },
    liveText(html("p", { class: "totals" }), words),
    boxTiles(table),
  );
  return shownWhile(element, () => hasCopying(table));
}

// Under the later steps, for those who wait for their turn.
/** @param {Table} table */
export function copyingKey(table) {
  const key = liveText(
    button("", () => fetchBox(table), { class: "to-copy" }),
    () => stillToCopy(table),
  );
  const { step } = table.state;
  const isWanted = table.state.bank && table.seat && ["auction", "training", "line-up"].includes(step);
  return isWanted && shownWhile(key, () => missingParts(table.state).length);
}

/** @param {Table} table */
function hostsLobby(table) {
  const box = liveText(
    button("", () => fetchBox(table)),
    () => (missingParts(table.state).length ? stillToCopy(table) : _("My box")),
  );
  const note = liveText(html("p", { class: "aside" }), () => {
    const { bank, rules } = table.state;
    const money = bank && bank.players.length > 1 && !rules.cashless && amount(bank.start);
    return [
      missingParts(table.state).length > 0 && _("Deal out the horse cards. Everybody who joins can copy some."),
      money && _("Give each player {money}.", { money }),
    ]
      .filter(Boolean)
      .join(" ");
  });
  return [createLobby(table), box, note];
}

/** @param {Table} table @returns {StepForm} */
export function lobby(table) {
  if (hosts(table)) return { content: hostsLobby(table), isBusy: () => (table.state.bank?.players.length ?? 0) < 2 };
  const waiting = html("p", { class: "aside" }, _("The host starts the auction when everybody has joined."));
  return { content: [ownPurse(table), copying(table), createLobby(table), waiting] };
}
