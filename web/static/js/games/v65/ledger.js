// One player's account, line by line, and the host's means to mend it.

import { openDialog, openLiveDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { choice, field, form } from "../../forms.js";
import { amount, signed, sumRow } from "../../money.js";
import { request } from "../../requests.js";
import { _ } from "../../words.js";
import { amountInput, openLoan } from "./box.js";
import { cardOf, formChoice, horseLabel, horseOf, stableOf } from "./horses.js";

export function postingName(state, { kind, horse, note }) {
  const name = {
    start: _("Starting cash"),
    purchase: _("Purchase"),
    training: _("Training"),
    fee: _("Entry fee"),
    prize: _("Prize"),
    stake: _("Stake"),
    winnings: _("Winnings"),
    interest: _("Interest"),
    sale: _("Sale"),
    loan: _("Loan"),
    repayment: _("Repayment"),
    pool: _("V65 pool"),
    other: note || _("Adjustment"),
  }[kind];
  return horse ? `${name} (${cardOf(state, horse)?.name ?? horse})` : name;
}

function openMend(table, posting) {
  const seen = table.state.seq;
  const money = amountInput(posting.amount, { name: "amount", inputmode: "text" });
  const submit = () =>
    table
      .send({ type: "mend", entry: posting.entry, amount: money.value, seen })
      .then((taken) => taken && dialog.close());
  const dialog = openDialog(
    postingName(table.state, posting),
    form(submit, field(_("Amount, + or −"), money), html("button", {}, _("Save"))),
  );
}

function formRow(table, horse) {
  const { number } = horse;
  const now = () => table.state.bank && horseOf(table.state, number)?.form;
  return field(
    horseLabel(table.state, number),
    formChoice(horse, now, (form) => table.send({ type: "form", number, form })),
  );
}

function loanKeys(table, player) {
  const borrow = () => table.send({ type: "borrow", player });
  return html(
    "div",
    { class: "keys worded own" },
    button(_("Take a loan"), () => (table.state.box.loan || !table.isHost ? borrow() : openLoan(table, borrow))),
    button(_("Repay a loan"), () => table.send({ type: "repay", player })),
  );
}

function hostControls(table, { name: player }, horses) {
  const ticks = () => table.state.bank?.players.find(({ name }) => name === player)?.ticks;
  const [money, note] = [
    amountInput(undefined, { name: "amount", inputmode: "text" }),
    html("input", { name: "note", maxlength: 200 }),
  ];
  const pay = () =>
    table
      .send({ type: "pay", player, amount: money.value, note: note.value })
      .then((taken) => taken && money.form.reset());
  return [
    form(pay, field(_("Amount, + or −"), money), field(_("Note"), note), html("button", {}, _("Adjust the money"))),
    choice(_("V65 ticks"), { ...[0, 1, 2, 3, 4, 5, 6] }, ticks, (count) =>
      table.send({ type: "ticks", player, ticks: Number(count) }),
    ),
    horses,
  ];
}

export function openAccount(table, player) {
  const [lines, horses] = [html("ul", { class: "sums account" }), html("div", { class: "stack" })];
  const showHorses = whenChanged((stable) =>
    show(
      horses,
      stable.map((horse) => formRow(table, horse)),
    ),
  );
  const showLines = whenChanged((postings) => {
    const row = (posting) => {
      const figure = signed(posting.amount);
      const label = [html("small", {}, `${posting.race}. `), postingName(table.state, posting)];
      return sumRow(label, table.isHost ? button(figure, () => openMend(table, posting)) : figure);
    };
    const cash = postings.reduce((sum, posting) => sum + posting.amount, 0);
    show(lines, postings.map(row), sumRow(_("Cash"), amount(cash), { class: "balance" }));
  });

  async function update() {
    const report = await request("/page/reports/ledger").catch(() => null);
    if (report?.seq !== table.state.seq || !table.state.bank) return;
    showLines(report.ledger.filter((posting) => posting.player === player.name).sort((a, b) => a.race - b.race));
    showHorses(stableOf(table.state, player.name).map((horse) => ({ ...horse, form: null, worth: null })));
  }

  const { rules, step } = table.state;
  const borrows = table.isHost || (rules.cashless && table.seat === player.name && step !== "game-over");
  openLiveDialog(
    player.name,
    update,
    borrows && loanKeys(table, player.name),
    lines,
    table.isHost && hostControls(table, player, horses),
  );
}
