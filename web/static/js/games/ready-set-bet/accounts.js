// Each player's sum for a race, line by line.

/** @import { Table } from "./types.js" */
import { ask } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { dot, signed, sumRow } from "../../money.js";
import { _ } from "../../words.js";
import { betName, dollars, outcomeNames } from "./bets.js";
import { vipName } from "./vip/faces.js";

/** @param {ReadySetBet.Line} line */
function label({ kind, bet, token, times, count, note, horse, card }) {
  if (bet) {
    const outcome = kind === "won" ? `${token} × ${times}` : outcomeNames()[kind];
    return `${betName(bet)} (${outcome})${card ? `, ${vipName(card)}` : ""}`;
  }
  if (kind === "adjustment") return note || _("Adjustment");
  if (kind === "forgiven") return _("Money stops at zero");
  const detail = count ?? (horse && _("Horse {horse}", { horse }));
  return `${card && vipName(card)}${detail ? ` (${detail})` : ""}`;
}

const hostsMark = () => html("em", { class: "aside" }, ` ★ ${_("allowed by the host")}`);

/** @param {Table} table @param {string} name @param {ReadySetBet.Line} line */
function removeKey(table, name, line) {
  const { number } = line;
  if (!number) return;
  const entry = `${label(line)} ${signed(line.amount)}`;
  const remove = async () => {
    if (await ask(_("Remove this from the account of {name}: {entry}?", { name, entry }), _("Remove")))
      table.send({ type: "unadjust", number }, { words: `${_("Remove")}: ${entry}` });
  };
  return button("✕", remove, { class: "round", "aria-label": _("Remove") });
}

/**
 * With the `table` of a phone, its own player comes first, and a host can remove an adjustment.
 * @param {readonly ReadySetBet.Player[]} players @param {readonly ReadySetBet.Account[]} accounts @param {Table} [table]
 */
export function accountPanels(players, accounts, table) {
  /** @param {ReadySetBet.Account} account */
  const isOwn = ({ player }) => Number(player === table?.seat);
  const ownFirst = [...accounts].sort((one, other) => isOwn(other) - isOwn(one));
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
            [label(line), line.marked && hostsMark(), table?.isHost && removeKey(table, player, line)],
            signed(line.amount),
          ),
        ),
        sumRow(_("After the race"), dollars(after), { class: "balance" }),
      ),
    ),
  );
}
