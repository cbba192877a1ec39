// The table's rules, and which of the game's rules are less than sure.

/** @import { Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { html } from "../../dom.js";
import { choice } from "../../forms.js";
import { _ } from "../../words.js";
import { outcomeNames } from "./bets.js";
import { raceTicks } from "./races.js";

/** @param {string[]} texts */
const list = (...texts) =>
  html(
    "ul",
    {},
    texts.map((text) => html("li", {}, text)),
  );

/** @param {Table} table */
export function openRules(table) {
  /** @param {ReadySetBet.Sent.UseCards["cards"]} kind @param {string} title */
  const use = (kind, title) =>
    raceTicks(
      table.state,
      title,
      (race) => table.state.set_ups[race - 1].rules[kind],
      (race, used) => table.send({ type: "use-cards", cards: kind, used, race }),
    );
  /** @param {ReadySetBet.Rules["tied_prop"]} tie */
  const setTie = (tie) => table.send({ type: "rules", rules: { tied_prop: tie } });
  const ties = { loses: outcomeNames().lost, void: outcomeNames().void, wins: outcomeNames().won };
  openDialog(
    _("Rules"),
    table.isHost && [
      html("p", { class: "aside" }, _("A tick holds from that race on. Cards that are left out pay nothing.")),
      use("props", _("Play with prop cards")),
      use("exotics", _("Play with exotic finishes")),
      use("vip", _("Play with VIP cards")),
      choice(_("A tied prop"), ties, () => table.state.rules.tied_prop, setTie),
    ],
    html("p", {}, _("Your rulebook is the authority. The host can overrule any outcome by tapping its square.")),
    html("h3", {}, _("From one source only")),
    list(
      _("7 is fifth or worse when four horses are strictly ahead of it."),
      _("What each prop card pays, apart from the five in the rulebook."),
      _("An exotic finish takes three tokens, one for each player."),
      _("Snake Eyes & Boxcars gains $1 on each 1-1 and 6-6."),
      _("A tie for most money is shared."),
    ),
    html("h3", {}, _("Our own reading")),
    list(_("A prop whose horse only ties loses."), _("For Photo Finish, tied horses count one each.")),
  );
}
