// One player's account, line by line, and the host's means to mend it.

/** @import { Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { choice, field, form } from "../../forms.js";
import { signed, sumRow } from "../../money.js";
import { liveContent, liveText } from "../../redraw.js";
import { _ } from "../../words.js";
import { openPart } from "./box-forms.js";
import { LOAN } from "./box-parts.js";
import { postingName } from "./dues.js";
import { amountInput } from "./entries.js";
import { cashOf, formChoice, horseLabel, horseOf, playerNamed, printed, stableOf } from "./horses.js";

/** @param {Table} table @param {V65.Posting} posting */
function openMend(table, posting) {
  const seen = table.state.seq;
  const money = amountInput(posting.amount, { name: "amount", inputmode: "text" });
  async function submit() {
    if (await table.send({ type: "mend", entry: posting.entry, amount: money.value, seen })) dialog.close();
  }
  const dialog = openDialog(
    postingName(table.state, posting),
    form(submit, field(_("Amount, + or −"), money), html("button", {}, _("Save"))),
  );
}

/** @param {Table} table @param {string} player */
const stableForms = (table, player) =>
  liveContent(
    html("div", { class: "stack" }),
    () => (table.state.bank ? stableOf(table.state, player).map(printed) : undefined),
    (stable) =>
      stable.map((horse) =>
        field(
          horseLabel(table.state, horse.number),
          formChoice(
            horse,
            () => horseOf(table.state, horse.number)?.form,
            (step) => table.send({ type: "form", number: horse.number, form: step }),
          ),
        ),
      ),
  );

/** @param {Table} table @param {string} player */
function loanKeys(table, player) {
  const borrow = () => table.send({ type: "borrow", player });
  return html(
    "div",
    { class: "keys worded own" },
    button(_("Take a loan"), () => (table.state.box.loan ? borrow() : openPart(table, LOAN, borrow))),
    button(_("Repay a loan"), () => table.send({ type: "repay", player })),
  );
}

/** @param {Table} table @param {string} player */
function hostControls(table, player) {
  const money = amountInput(null, { name: "amount", inputmode: "text" });
  const note = html("input", { name: "note", maxlength: 200 });
  async function pay() {
    if (await table.send({ type: "pay", player, amount: money.value, note: note.value })) money.form?.reset();
  }
  return [
    form(pay, field(_("Amount, + or −"), money), field(_("Note"), note), html("button", {}, _("Adjust the money"))),
    choice(
      _("V65 ticks"),
      Object.fromEntries([..."0123456"].entries()),
      () => playerNamed(table.state, player)?.ticks,
      (count) => table.send({ type: "ticks", player, ticks: Number(count) }),
    ),
    stableForms(table, player),
  ];
}

/** @param {Table} table @param {string} player */
function accountLines(table, player) {
  function read() {
    const own = table.report("reports/ledger")?.ledger.filter((posting) => posting.player === player);
    return own
      ?.sort((a, b) => a.race - b.race)
      .map((posting) => ({ posting, name: postingName(table.state, posting) }));
  }
  const cash = liveText(html("span"), () => {
    const account = playerNamed(table.state, player);
    return account && cashOf(account);
  });
  return liveContent(html("ul", { class: "sums account" }), read, (lines) => [
    lines.map(({ posting, name }) => {
      const figure = signed(posting.amount);
      const label = [html("small", {}, `${posting.race}. `), name];
      return sumRow(label, table.isHost ? button(figure, () => openMend(table, posting)) : figure);
    }),
    sumRow(_("Cash"), cash, { class: "balance" }),
  ]);
}

/** @param {Table} table @param {string} player */
export function openAccount(table, player) {
  const { rules, step } = table.state;
  const borrows = table.isHost || (rules.cashless && table.seat === player && step !== "game-over");
  openDialog(
    player,
    borrows && loanKeys(table, player),
    accountLines(table, player),
    table.isHost && hostControls(table, player),
  );
}
