// What the phone and the TV have in common: the title, the advice under a question, and the menu.

/** @import { State, Table } from "./types.js" */
import { button } from "../../dom.js";
import { tick } from "../../forms.js";
import { _ } from "../../words.js";
import { openCards } from "./cards.js";
import { openNames } from "./names.js";
import { openVipCards } from "./vip/offer.js";

/** @param {State} state */
export const title = ({ race }) => _("Race {number} of {races}", { number: race.number, races: race.of });

export const remedy = () => _("Press the total, or throw again.");

/** @param {Table} table */
const menuItems = (table) => [
  button(_("VIP cards"), () => openVipCards(table)),
  table.isHost && [
    button(_("Cards"), () => openCards(table)),
    button(_("Name the horses"), () => openNames(table)),
    tick(
      _("Paper money"),
      () => table.state.rules.paper_money,
      (on) => table.send({ type: "paper-money", on }),
    ),
    tick(
      _("Give the odds while bets are open"),
      () => table.state.preferences.show_odds,
      (on) => table.send({ type: "set", show_odds: on }),
    ),
  ],
];

/** @param {Table} table */
export const menu = (table) => ({
  menuItems: () => menuItems(table),
  openRules: () => import("./rules.js").then(({ openRules }) => openRules(table)),
});
