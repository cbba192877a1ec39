// Each player's sum for a race, line by line.

import { button, html } from "../../dom.js";
import { dot, signed, sumRow } from "../../money.js";
import { _ } from "../../words.js";
import { betName, dollars, outcomeNames, vipNames } from "./bets.js";

function label({ kind, bet, token, times, count, note, horse }) {
  if (bet)
    return `${betName(bet)} (${kind === "won" ? `${token} × ${times}` : outcomeNames()[kind]})${note ? `, ${note}` : ""}`;
  if (kind === "adjustment") return note || _("Adjustment");
  if (kind === "forgiven") return _("Money stops at zero");
  const detail = count ?? (horse && _("Horse {horse}", { horse }));
  return `${vipNames()[kind] ?? note}${detail ? ` (${detail})` : ""}`;
}

const hostsMark = () => html("em", { class: "aside" }, ` ★ ${_("allowed by the host")}`);

export function accountPanels(table, players, accounts) {
  const remove = (number) =>
    button("✕", () => table.send({ type: "unadjust", number }), { class: "round", "aria-label": _("Remove") });
  const ownFirst = [...accounts].sort((one, other) => (other.player === table.seat) - (one.player === table.seat));
  return ownFirst.map(({ player, before, lines, after }) =>
    html(
      "article",
      { class: "panel account", "data-name": player },
      html("h3", {}, dot(players.find(({ name }) => name === player)?.colour), player),
      html(
        "ul",
        { class: "sums" },
        sumRow(_("Before the race"), dollars(before)),
        lines.map((line) =>
          sumRow(
            [label(line), line.marked && hostsMark(), table.isHost && line.number && remove(line.number)],
            signed(line.amount),
          ),
        ),
        sumRow(_("After the race"), dollars(after), { class: "balance" }),
      ),
    ),
  );
}
