// Each player's cash, debt and V65 ticks. A tap opens the account.

/** @import { Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { amount, dot } from "../../money.js";
import { openPlayers } from "../../players/open.js";
import { liveContent, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { openCorrections } from "./corrections.js";
import { cashOf } from "./horses.js";
import { openAccount } from "./ledger.js";
import { hosts } from "./seat.js";

/** @param {Table} table @param {V65.Player} player */
export function purse(table, player) {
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
  return button(content, () => openAccount(table, name), { class: "purse line", "data-name": name });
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
      button(_("Corrections"), () => openCorrections(table)),
      button(_("Players"), () => openPlayers(table)),
    );
  const element = html("section", { class: "panel purses" }, html("h2", {}, _("Accounts and loans")), keys, list);
  return shownWhile(element, () => table.state.bank);
}
