// Every fact of every race so far, for the host to mend.

import { openLiveDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { field, form, select } from "../../forms.js";
import { redraw } from "../../redraw.js";
import { _ } from "../../words.js";
import { amountInput } from "./box.js";
import { createDifference } from "./dues.js";
import { bookedInput } from "./entries.js";
import { formChoice, horseLabel, pawnAndName, playerLabel } from "./horses.js";
import { throwChips } from "./log.js";
import { playerChoice, purchaseRows } from "./purchases.js";
import { createTote } from "./tote.js";

// Each part is given `now`, for the race's sheet, and `send`, for a command about that race.
// This one is drawn again whenever what `facts` takes from the sheet changes.
function redrawn(now, facts, draw) {
  const content = html("div", { class: "stack tight" });
  const fill = whenChanged((values) => show(content, draw(values)));
  return { content, update: () => fill(facts(now())) };
}

function purchases(table, now, send) {
  const rows = purchaseRows(table, () => now().purchases, send);
  let player = table.state.bank.players[0].name;
  const cards = table.state.box.horses.map(({ number }) => [number, horseLabel(table.state, number)]);
  const [horse, price] = [select(Object.fromEntries(cards)), amountInput(null, { name: "price", required: true })];
  const missed = form(
    () => send({ type: "buy", number: Number(horse.value), player, price: price.value }),
    html("h3", {}, _("A purchase that was not entered")),
    field(_("Horse"), horse),
    field(
      _("Who bought it?"),
      playerChoice(table, null, (name) => (player = name)),
    ),
    field(_("Sold for"), price),
    html("button", {}, _("Add")),
  );
  return { content: [rows.content, missed], update: rows.update };
}

const trainingMoney = (table, now) => ({
  content: table.state.bank.players.map(({ name: player }) => {
    const command = (typed) => ({ type: "training", player, amount: typed || 0, race: now().race });
    const properties = { name: "amount", inputmode: "text", placeholder: "0" };
    return field(
      player,
      bookedInput(table, () => now().training[player] || null, command, properties),
    );
  }),
});

const forms = (_table, now, send) =>
  redrawn(
    now,
    ({ horses }) => horses.map((horse) => ({ ...horse, form: null })),
    (horses) =>
      horses.map(({ number, ...horse }) => {
        const then = () => now().horses.find((one) => one.number === number)?.form;
        return field(
          horse.name,
          formChoice(horse, then, (step) => send({ type: "form", number, form: step })),
        );
      }),
  );

function order(_table, now, send) {
  const round = (sign, label, command) => button(sign, () => send(command), { class: "round", "aria-label": label });
  const placed = (runner, index) => {
    const horse = runner.name;
    return html(
      "div",
      { class: "line" },
      html("span", {}, `${index + 1}. `, pawnAndName(runner)),
      index > 0 && round("↑", _("Move {horse} up", { horse }), { type: "home", horse, place: index }),
      round("✕", _("Disqualify {horse}", { horse }), { type: "disqualify", horse }),
    );
  };
  const disqualified = (runner) =>
    html(
      "div",
      { class: "line" },
      html("span", {}, "– ", pawnAndName(runner)),
      button(_("Not disqualified"), () => send({ type: "reinstate", horse: runner.name })),
    );
  return redrawn(
    now,
    (sheet) => [sheet.order, sheet.out],
    ([home, out]) => [home.map(placed), out.map(disqualified)],
  );
}

const runners = (table, now, send) =>
  redrawn(
    now,
    ({ entered, horses }) => [entered, horses.map(({ number }) => number)],
    ([entered, owned]) =>
      entered.map((number, lane) => {
        const others = owned.filter((other) => other === number || !entered.includes(other));
        const names = Object.fromEntries(others.map((other) => [other, horseLabel(table.state, other)]));
        const substitute = (other) => send({ type: "substitute", number, other: Number(other) });
        return field(
          _("Lane {number}", { number: lane + 1 }),
          select(names, () => number, substitute),
        );
      }),
  );

const throws = (table, now) =>
  redrawn(
    now,
    (sheet) => [sheet.log, [...sheet.order, ...sheet.out]],
    ([log, horses]) => html("div", { class: "log" }, html("ol", {}, throwChips(table, log, horses, [], now().race))),
  );

const bets = (table, now) => createTote(table, () => now().tote, { race: now().race });

const loans = (table, _now, send) => ({
  content: table.state.bank.players.map(({ name: player }) =>
    html(
      "div",
      { class: "line loan", "data-name": player },
      html("span", {}, playerLabel(table.state, player)),
      button(_("Borrowed before"), () => send({ type: "borrow", player })),
      button(_("Repaid after"), () => send({ type: "repay", player })),
    ),
  ),
});

function sales(table, now, send) {
  const choice = (sold) => (horse) => {
    const { number, owner } = horse;
    const label = [
      horseLabel(table.state, number),
      html("small", {}, `${owner} · ${sold.includes(number) ? _("sell") : _("keep")}`),
    ];
    return button(label, () => send({ type: "sell", number, sold: !sold.includes(number) }), {
      "aria-pressed": String(sold.includes(number)),
      "data-number": number,
    });
  };
  return redrawn(
    now,
    (sheet) => [sheet.horses, sheet.sold],
    ([horses, sold]) => html("div", { class: "picker" }, horses.map(choice(sold))),
  );
}

// Those that the race has come to.
function partsOf({ bank, race, step }, sheet) {
  const [first, past] = [bank && sheet.race % 2 === 1, sheet.race < race.number];
  const finished = sheet.paid || (sheet.entered.length > 0 && race.status === "finished");
  return [
    first && [_("Auction"), purchases],
    first && (past || step !== "auction") && [_("Money in training"), trainingMoney],
    [_("Forms at the start"), forms],
    bank && sheet.entered.length > 0 && [_("Who ran"), runners],
    sheet.paid && [_("Throws"), throws],
    finished && [_("Finishing order"), order],
    bank && finished && [_("Bets"), bets],
    bank && sheet.paid && [_("Loans"), loans],
    bank && past && !first && [_("Sell-back"), sales],
  ].filter(Boolean);
}

export function openCorrections(table) {
  const [tabs, body] = [html("div", { class: "keys" }), html("div", { class: "stack tight corrections" })];
  const difference = createDifference(table);
  let [report, parts] = [null, []];
  let race = Math.max(1, table.state.results.at(-1)?.race ?? 0);

  const build = whenChanged((_titles, number) => {
    let latest;
    // An undo may take the race away while a control of it is still being asked.
    const now = () => (latest = report.races.find((sheet) => sheet.race === number) ?? latest);
    const send = (command) => table.send({ ...command, race: number, seen: report.seq });
    parts = partsOf(table.state, now()).map(([title, make]) => ({ title, ...make(table, now, send) }));
    const fold = ({ title, content }) =>
      html("details", { name: "facts" }, html("summary", {}, title), html("div", { class: "stack tight" }, content));
    show(body, parts.map(fold));
  });
  const fillTabs = whenChanged((numbers, chosen) => {
    const tab = (number) =>
      button(number, () => ((race = number), redraw()), {
        "aria-pressed": String(number === chosen),
        "aria-label": _("Race {number}", { number }),
      });
    show(tabs, numbers.map(tab));
  });

  function update() {
    const fresh = table.report("reports/races");
    if (table.state.rerun || fresh?.seq !== table.state.seq) return;
    report = fresh;
    const sheet = report.races.find((one) => one.race === race) ?? report.races.at(-1);
    fillTabs(
      report.races.map((one) => one.race),
      sheet.race,
    );
    build(
      partsOf(table.state, sheet).map(([title]) => title),
      sheet.race,
    );
    for (const part of parts) part.update?.();
    difference.update(table.state);
  }

  difference.update(table.state);
  openLiveDialog(
    _("Corrections"),
    update,
    html("p", { class: "aside" }, _("Choose the race, and enter what really happened. Printed values are in My box.")),
    tabs,
    body,
    difference.element,
  );
}
