// The host's switches: which cards are in play, and what a tied prop does.

/** @import { Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { html } from "../../dom.js";
import { choice } from "../../forms.js";
import { _ } from "../../words.js";
import { outcomeNames } from "./bets.js";
import { raceTicks } from "./races.js";

/** @param {Table} table */
export function openTableRules(table) {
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
    _("This table's rules"),
    html("p", { class: "aside" }, _("A tick holds from that race on. Cards that are left out pay nothing.")),
    use("props", _("Play with prop cards")),
    use("exotics", _("Play with exotic finishes")),
    use("vip", _("Play with VIP cards")),
    choice(_("A tied prop"), ties, () => table.state.rules.tied_prop, setTie),
  );
}
