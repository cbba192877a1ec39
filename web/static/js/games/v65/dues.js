// What the banker pays and collects: when a step is left, and after a correction.

import { button, html, show, whenChanged } from "../../dom.js";
import { amount, signed } from "../../money.js";
import { _ } from "../../words.js";
import { playerLabel } from "./horses.js";
import { postingName } from "./ledger.js";
import { hosts } from "./seat.js";

// In the banker's words for the host, and in the player's for everybody else.
function order(table, net) {
  if (net === null) return "?";
  const money = amount(Math.abs(net));
  if (table.state.rules.cashless || !net) return signed(net);
  if (!table.isHost) return net < 0 ? _("pays {money}", { money }) : _("gets {money}", { money });
  return net < 0 ? _("Collect {money}", { money }) : _("Pay out {money}", { money });
}

const row = (table, name, net, parts) =>
  html(
    "li",
    { "data-name": name, class: net < 0 ? "owes" : undefined },
    html("span", {}, playerLabel(table.state, name), parts && html("small", {}, parts)),
    html("b", {}, order(table, net)),
  );

// With `itemised`, each says how it adds up.
export const dueRows = (table, players, itemised) =>
  players.map(({ name, due }) => {
    const { state } = table;
    const own = (state.bank.due ?? []).filter(({ player }) => player === name);
    const parts = own.map((posting) => `${postingName(state, posting)} ${signed(posting.amount)}`).join(", ");
    // A backer's sum waits for the odds.
    const net = state.bank.tote?.winnings[name] === null ? null : due;
    return own.length > 0 && row(table, name, net, itemised && parts);
  });

export function createDifference(table) {
  const element = html("section", { class: "panel difference", role: "status" });
  const fill = whenChanged((difference, unread) => {
    const line = (text) => html("p", {}, text);
    const { money = [], forms = [], ticks = [] } = difference ?? {};
    const markers = forms.map(({ name, form }) => `${name} → ${form}`).join(", ");
    const counts = ticks.map(({ player, ticks: count }) => `${player} → ${count}`).join(", ");
    element.hidden = !difference && !unread.length;
    show(
      element,
      html("h3", {}, _("After the correction")),
      html(
        "ul",
        { class: "sums nets" },
        money.map(({ player, amount: net }) => row(table, player, net)),
      ),
      markers && line(_("Move the form markers: {changes}.", { changes: markers })),
      counts && line(`${_("V65 ticks")}: ${counts}.`),
      unread.map((number) =>
        line(_("Race {number} has winning bets but no odds. Enter them under Corrections.", { number })),
      ),
      difference && hosts(table) && button(_("That is done"), () => table.send({ type: "squared" })),
    );
  });
  return { element, update: ({ difference, bank }) => fill(difference, bank?.unread ?? []) };
}
