// What the odds table says of a race's bets: typed by whoever looks it up, or remembered from an earlier race.

/** @import { About, Now } from "./tote.js" */
/** @import { Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { field, form, tick } from "../../forms.js";
import { amount } from "../../money.js";
import { live, liveContent, liveText, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { bookedInput, OUT_OF_RANGE } from "./entries.js";
import { bankOf } from "./horses.js";
import { ofTote } from "./tote.js";

/** @param {string} typed */
export function oddsIn(typed) {
  const times = Number(typed.replace(",", "."));
  return !typed ? null : Number.isFinite(times) ? times : OUT_OF_RANGE;
}

/** @param {number | null | undefined} times */
export const oddsText = (times) =>
  times?.toLocaleString(document.documentElement.lang, { useGrouping: false, maximumFractionDigits: 20 });

/** @param {V65.Tote | undefined} tote */
export const lacksOdds = (tote) => Object.values(tote?.winnings ?? {}).includes(null);

// For those who only read them.
/** @param {V65.Tote} tote */
export const oddsInWords = ({ odds, remembered }) =>
  [odds && `${_("Odds")}: ${amount(odds)}.`, remembered && _("Remembered from an earlier race.")]
    .filter(Boolean)
    .join(" ");

// The two totals that the printed table is read by.
/** @param {Now} now */
function figures(now) {
  /** @param {string} name @param {(tote: V65.Tote) => number} read */
  const figure = (name, read) =>
    html(
      "span",
      {},
      html("small", {}, name),
      " ",
      liveText(
        html("b"),
        ofTote(now, (tote) => amount(read(tote))),
      ),
    );
  return html(
    "p",
    { class: "totals figures" },
    figure(_("Staked in all"), ({ staked }) => staked),
    figure(_("On the winner"), (tote) => tote.on_winner),
  );
}

/** @param {Table} table @param {Now} now @param {About} about */
function openWinnings(table, now, about) {
  const rows = bankOf(table.state).players.map(({ name: player }) => {
    const input = bookedInput(
      table,
      () => now()?.typed[player],
      (typed) => ({ type: "payout", player, amount: typed || null, ...about }),
      { name: "amount" },
    );
    live(input, () => {
      const won = now()?.winnings[player];
      input.placeholder = typeof won === "number" ? amount(won) : "?";
    });
    return shownWhile(field(_("Won by {name}", { name: player }), input), () => now()?.backers.includes(player));
  });
  const dialog = openDialog(
    _("Winnings"),
    html("p", { class: "aside" }, _("An amount read off the odds table stands in place of the odds.")),
    rows,
    tick(
      _("True tote (a house rule)"),
      () => now()?.true_tote,
      (on) => table.send({ type: "true-tote", on, ...about }),
    ),
    html("p", { class: "aside" }, _("For a table without the odds card: the winner's backers share all the stakes.")),
  );
  live(dialog, () => now() || dialog.close());
}

// A race that was paid without odds never takes them by itself, since that would change what it paid.
/** @param {Table} table @param {Now} now @param {About} about */
function learntSince(table, now, about) {
  /** @param {V65.Tote} tote */
  const known = (tote) =>
    (lacksOdds(tote) &&
      tote.odds === null &&
      table.state.box.odds.find((one) => !one.stake && one.staked === tote.staked && one.on_winner === tote.on_winner)
        ?.times) ||
    0;
  /** @param {number} times */
  const offer = (times) =>
    times > 0 &&
    button(_("Use the remembered odds, {odds}", { odds: amount(times) }), () =>
      table.send({ type: "odds", times, ...about }),
    );
  return liveContent(html("div", { class: "stack" }), ofTote(now, known), offer);
}

// The host's: the totals, and the odds to type or mend.
/** @param {Table} table @param {Now} now @param {About} about */
export function oddsLines(table, now, about = {}) {
  const odds = bookedInput(
    table,
    () => oddsText(now()?.odds),
    (typed) => ({ type: "odds", times: oddsIn(typed), ...about }),
    { name: "times" },
  );
  live(odds, () => odds.classList.toggle("wanted", lacksOdds(now())));
  const trueOdds = liveText(html("span"), () => {
    const times = now()?.odds;
    return [_("True tote (a house rule)"), times && amount(times)].filter(Boolean).join(": ");
  });
  const line = html(
    "div",
    { class: "line odds" },
    shownWhile(field(_("Odds"), odds), () => !now()?.true_tote),
    shownWhile(trueOdds, () => now()?.true_tote),
    button(_("Amounts, or true tote"), () => openWinnings(table, now, about)),
  );
  return [
    figures(now),
    line,
    shownWhile(html("p", { class: "remembered" }, _("Remembered from an earlier race.")), () => now()?.remembered),
    about.race && learntSince(table, now, about),
  ];
}

/**
 * A player's, once all the chips are in: whoever has the printed table at hand enters what is missing.
 * @param {Table} table @param {Now} now @param {string} player
 */
export function lookUp(table, now, player) {
  /** @param {string} label @param {string} name @param {(typed: string) => Parameters<Table["send"]>[0]} command */
  function entry(label, name, command) {
    const seen = table.state.seq;
    const input = html("input", { name, inputmode: "decimal", maxlength: 40, autocomplete: "off", required: true });
    const save = html("button", { class: name === "times" && "primary" }, _("Save"));
    return form(
      () => table.send({ ...command(input.value.trim()), seen }),
      html("div", { class: "line look-up" }, field(label, input), save),
    );
  }
  /** @param {V65.Tote} tote */
  function missing(tote) {
    const ready = lacksOdds(tote) && tote.done.length > 0 && !table.state.bank?.awaited.length;
    return ready && { stakes: tote.stakes, odds: tote.odds === null, own: tote.winnings[player] === null };
  }
  const entries = liveContent(html("div", { class: "stack tight" }), ofTote(now, missing), (wanted) => {
    if (!wanted) return null;
    return [
      html("p", {}, _("Look these totals up in the odds table. Anybody may.")),
      wanted.odds && entry(_("Odds"), "times", (typed) => ({ type: "odds", times: oddsIn(typed), player })),
      wanted.own && entry(_("Or what you get"), "amount", (typed) => ({ type: "payout", player, amount: typed })),
    ];
  });
  return [figures(now), liveText(html("p", { class: "odds-in-words" }), ofTote(now, oddsInWords)), entries];
}
