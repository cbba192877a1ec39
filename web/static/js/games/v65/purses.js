// Each player's cash, debt and V65 ticks. A tap opens the account.

/** @import { Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { amount, dot } from "../../money.js";
import { openPlayers } from "../../players/open.js";
import { liveContent, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { cashOf, playerNamed, stableOf } from "./horses.js";
import { hosts } from "./seat.js";
import { fetchAccount, fetchCorrections } from "./sheets.js";

/** @param {Table} table @param {V65.Player} player */
function purse(table, player) {
  const { name, colour, debt, ticks, most_ticks: most, coupon } = player;
  const hope = most === 6 ? _("alive for six") : most === 5 ? _("alive for five") : _("out of the pools");
  const racesLeft = coupon.includes(null);
  const facts = [
    `${_("V65 ticks")}: ${ticks}`,
    racesLeft && hope,
    debt > 0 && _("owes {money}", { money: amount(debt) }),
  ];
  const content = [
    html("span", {}, dot(colour), html("bdi", {}, name), html("small", {}, facts.filter(Boolean).join(" · "))),
    html("b", {}, cashOf(player)),
  ];
  return button(content, () => fetchAccount(table, name), { class: "purse line", "data-name": name });
}

// On a player's own phone: their cash and, unless the step shows them anyway, their horses. A tap opens the account.
/** @param {Table} table */
export function ownPurse(table, { withHorses = true } = {}) {
  const read = () => ({ player: playerNamed(table.state, table.seat), horses: stableOf(table.state, table.seat) });
  const element = button("", () => fetchAccount(table, table.seat), { class: "own-purse" });
  return liveContent(element, read, ({ player, horses }) => {
    if (!player) return null;
    const debt = player.debt > 0 && html("small", {}, _("owes {money}", { money: amount(player.debt) }));
    const stable = horses.map(({ name, form }) => html("span", {}, html("bdi", {}, name), " ", html("b", {}, form)));
    return [
      html(
        "span",
        { class: "line" },
        html("span", {}, dot(player.colour), html("bdi", {}, player.name), debt),
        html("b", {}, cashOf(player)),
      ),
      withHorses && horses.length > 0 && html("span", { class: "horses" }, stable),
    ];
  });
}

/** @param {Table} table */
export function createPurses(table) {
  const list = liveContent(
    html("div", { class: "stack tight" }),
    () => table.state.bank?.players ?? [],
    (players) => players.map((player) => purse(table, player)),
  );
  const keys =
    hosts(table) &&
    html(
      "div",
      { class: "keys worded" },
      button(_("Corrections"), () => fetchCorrections(table)),
      button(_("Players"), () => openPlayers(table)),
    );
  const element = html("section", { class: "panel purses" }, html("h2", {}, _("Accounts and loans")), keys, list);
  return shownWhile(element, () => table.state.bank && table.state.step !== "set-up");
}
