// Every fact of every race so far, for the host to mend.

/** @import { Child } from "../../types.js" */
/** @import { AboutARace, Send, State, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { field, form, select } from "../../forms.js";
import { liveContent, redraw } from "../../redraw.js";
import { _ } from "../../words.js";
import { createDifference } from "./dues.js";
import { amountInput, bookedInput } from "./entries.js";
import { bankOf, formChoice, horseLabel, pawnAndName, playerLabel, printed } from "./horses.js";
import { throwChips } from "./log.js";
import { oddsLines } from "./odds.js";
import { playerChoice, purchaseRows } from "./purchases.js";
import { saleKeys } from "./sell-back.js";
import { createTote } from "./tote.js";

/**
 * @typedef {object} Mending One race, as each part is given it.
 * @property {number} race
 * @property {() => V65.Sheet | undefined} now An undo may take the race away while its controls are still there.
 * @property {Send} send For a command about that race.
 */
/** @typedef {(table: Table, mending: Mending) => Child} Part */

/** @template const F @param {Mending["now"]} now @param {(sheet: V65.Sheet) => F} read @param {(facts: F) => Child} build */
const following = (now, read, build) =>
  liveContent(
    html("div", { class: "stack tight" }),
    () => {
      const sheet = now();
      return sheet && read(sheet);
    },
    build,
  );

/** @type {Part} */
function purchases(table, { now, send }) {
  let player = bankOf(table.state).players[0].name;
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
  return [purchaseRows(table, () => now()?.purchases, send), missed];
}

/** @type {Part} */
const trainingMoney = (table, { race, now }) =>
  bankOf(table.state).players.map(({ name: player }) =>
    field(
      player,
      bookedInput(
        table,
        () => now()?.training[player] || null,
        (typed) => ({ type: "training", player, amount: typed || 0, race }),
        { name: "amount", inputmode: "text", placeholder: "0" },
      ),
    ),
  );

/** @type {Part} */
const forms = (_table, { now, send }) =>
  following(
    now,
    ({ horses }) => horses.map(printed),
    (horses) =>
      horses.map((horse) => {
        const { number } = horse;
        const then = () => now()?.horses.find((one) => one.number === number)?.form;
        return field(
          horse.name,
          formChoice(horse, then, (step) => send({ type: "form", number, form: step })),
        );
      }),
  );

/** @type {Part} */
function order(_table, { now, send }) {
  /** @param {string} sign @param {string} label @param {AboutARace} command */
  const round = (sign, label, command) => button(sign, () => send(command), { class: "round", "aria-label": label });
  /** @param {V65.Finisher} runner @param {number} index */
  function placed(runner, index) {
    const horse = runner.name;
    return html(
      "div",
      { class: "line" },
      html("span", {}, `${index + 1}. `, pawnAndName(runner)),
      index > 0 && round("↑", _("Move {horse} up", { horse }), { type: "home", horse, place: index }),
      round("✕", _("Disqualify {horse}", { horse }), { type: "disqualify", horse }),
    );
  }
  /** @param {V65.Finisher} runner */
  const disqualified = (runner) =>
    html(
      "div",
      { class: "line" },
      html("span", {}, "– ", pawnAndName(runner)),
      button(_("Not disqualified"), () => send({ type: "reinstate", horse: runner.name })),
    );
  return following(
    now,
    (sheet) => [sheet.order, sheet.out],
    ([home, out]) => [home.map(placed), out.map(disqualified)],
  );
}

/** @type {Part} */
const runners = (table, { now, send }) =>
  following(
    now,
    ({ entered, horses }) => [
      entered,
      horses.map(({ number }) => ({ number, label: horseLabel(table.state, number) })),
    ],
    ([entered, owned]) =>
      entered.map((number, lane) => {
        const others = owned.filter((other) => other.number === number || !entered.includes(other.number));
        return field(
          _("Lane {number}", { number: lane + 1 }),
          select(
            Object.fromEntries(others.map((other) => [other.number, other.label])),
            () => number,
            (other) => send({ type: "substitute", number, other: Number(other) }),
          ),
        );
      }),
  );

/** @type {Part} */
const throws = (table, { race, now }) =>
  following(
    now,
    (sheet) => [sheet.log, sheet.order.concat(sheet.out)],
    ([log, horses]) => html("div", { class: "log" }, html("ol", {}, throwChips(table, log, horses, [], race))),
  );

/** @type {Part} */
const bets = (table, { race, now }) => [createTote, oddsLines].map((part) => part(table, () => now()?.tote, { race }));

/** @type {Part} */
const loans = (table, { send }) =>
  bankOf(table.state).players.map(({ name: player }) =>
    html(
      "div",
      { class: "line loan", "data-name": player },
      html("span", {}, playerLabel(table.state, player)),
      button(_("Borrowed before"), () => send({ type: "borrow", player })),
      button(_("Repaid after"), () => send({ type: "repay", player })),
    ),
  );

/** @type {Part} */
function sales(table, { now, send }) {
  /** @param {V65.Horse} horse @param {boolean} sold */
  const choice = ({ number, owner }, sold) =>
    saleKeys(send, number, sold, horseLabel(table.state, number), owner ?? "");
  return following(
    now,
    (sheet) => [sheet.horses, sheet.sold],
    ([horses, sold]) =>
      html(
        "div",
        { class: "picker for-sale" },
        horses.map((horse) => choice(horse, sold.includes(horse.number))),
      ),
  );
}

// Those that the race has come to.
/** @param {State} state @param {V65.Sheet} sheet */
function partsOf({ bank, race, step }, sheet) {
  const [first, past] = [bank && sheet.race % 2 === 1, sheet.race < race.number];
  const finished = sheet.paid || (sheet.entered.length > 0 && race.status === "finished");
  return [
    first && { title: _("Auction"), part: purchases },
    first && (past || step !== "auction") && { title: _("Money in training"), part: trainingMoney },
    { title: _("Forms at the start"), part: forms },
    bank && sheet.entered.length > 0 && { title: _("Who ran"), part: runners },
    sheet.paid && { title: _("Throws"), part: throws },
    finished && { title: _("Finishing order"), part: order },
    bank && finished && { title: _("Bets"), part: bets },
    bank && sheet.paid && { title: _("Loans"), part: loans },
    bank && past && !first && { title: _("Sell-back"), part: sales },
  ].filter((one) => !!one);
}

/** @param {Table} table */
export function openCorrections(table) {
  let chosen = table.state.results.at(-1)?.race ?? 1;
  const report = () => table.report("reports/races");

  /** @template const F @param {(sheet: V65.Sheet, all: V65.Sheet[]) => F} read */
  const whenFresh = (read) => () => {
    const { seq, races = [] } = report() ?? {};
    const sheet = races.find(({ race }) => race === chosen) ?? races.at(-1);
    return sheet && seq === table.state.seq && !table.state.rerun ? read(sheet, races) : undefined;
  };

  const tabs = liveContent(
    html("div", { class: "keys" }),
    whenFresh((sheet, all) => [sheet.race, all.map(({ race }) => race)]),
    ([shown, numbers]) =>
      numbers.map((number) =>
        button(number, () => ((chosen = number), redraw()), {
          "aria-pressed": String(number === shown),
          "aria-label": _("Race {number}", { number }),
        }),
      ),
  );
  const body = liveContent(
    html("div", { class: "stack tight corrections" }),
    whenFresh((sheet) => [sheet.race, partsOf(table.state, sheet)]),
    ([race, parts]) => {
      /** @type {Mending} */
      const mending = {
        race,
        now: () => report()?.races.find((sheet) => sheet.race === race),
        send: (command) => table.send({ ...command, race, seen: report()?.seq ?? table.state.seq }),
      };
      return parts.map(({ title, part }) =>
        html(
          "details",
          { name: "facts" },
          html("summary", {}, title),
          html("div", { class: "stack tight" }, part(table, mending)),
        ),
      );
    },
  );
  openDialog(
    _("Corrections"),
    html("p", { class: "aside" }, _("Choose the race, and enter what really happened. Printed values are in My box.")),
    tabs,
    body,
    createDifference(table, { asksForOdds: false }),
  );
}
