// The line-up: who runs, in which lane, under which pawn.

/** @import { State, StepForm, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html, whenChanged } from "../../dom.js";
import { field } from "../../forms.js";
import { dot } from "../../money.js";
import { live, liveContent, liveText, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { bookedInput, OUT_OF_RANGE } from "./entries.js";
import { bankOf, formChoice, horseLabel, pawnAndName, pawnSelect, playerLabel } from "./horses.js";
import { lastResult } from "./outcome.js";
import { hosts, ownPlayers } from "./seat.js";
import { twoSides } from "./sides.js";

/** @param {Table} table @param {number} number */
const inField = (table, number) => table.state.field.find((horse) => horse.number === number);

/** @param {Table} table @param {V65.Horse} horse */
export const formInRace = (table, horse) =>
  formChoice(
    horse,
    () => inField(table, horse.number)?.form,
    (form) => table.send({ type: "form", number: horse.number, form }),
  );

/** @param {Table} table */
export const lengthInput = (table) =>
  field(
    _("Length in fields"),
    bookedInput(
      table,
      () => table.state.race.length,
      (typed) => ({ type: "length", fields: /^\d+$/.test(typed) ? Number(typed) : OUT_OF_RANGE }),
      { name: "fields", inputmode: "numeric" },
    ),
  );

/** @param {State} state */
export const withoutEntry = ({ bank }) =>
  bank?.absent.length ? _("No horse is entered for {names}.", { names: bank.absent.join(", ") }) : "";

/** @param {Table} table @param {V65.Horse} horse */
function openEntry(table, horse) {
  const { number, name } = horse;
  const seen = table.state.seq;
  const pawn = pawnSelect(
    () => inField(table, number)?.colour,
    _("Pawn of {horse}", { horse: name }),
    (colour) => table.send({ type: "pawn", number, colour }),
  );
  const withdraw = () => (dialog.close(), table.send({ type: "enter", number, entered: false, seen }));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    name,
    field(_("Pawn"), pawn),
    table.state.bank && [field(_("Form"), formInRace(table, horse)), button(_("Take out of the race"), withdraw)],
  );
}

/** @param {Table} table @param {V65.Runner} horse @param {number} index */
function lane(table, horse, index) {
  const { number, name, owner, form, tied } = horse;
  /** @param {string} sign @param {string} label @param {() => unknown} act */
  const round = (sign, label, act) => button(sign, act, { class: "round", "aria-label": label });
  return html(
    "li",
    { class: "line", "data-number": number },
    html("i", {}, index + 1),
    dot(horse.colour),
    html("span", {}, html("bdi", {}, name), owner && html("small", {}, owner)),
    hosts(table) &&
      tied &&
      round("↑", _("Move {horse} inside", { horse: name }), () => table.send({ type: "inside", number })),
    owner ? html("b", {}, form) : formInRace(table, horse),
    hosts(table) && round("…", name, () => openEntry(table, horse)),
  );
}

// A stable that has its entries already swaps one, and is asked which if it has several.
/** @param {Table} table @param {V65.StabledHorse} horse */
function enter(table, { number, owner }) {
  const { field: running, seq: seen } = table.state;
  const own = running.filter((horse) => horse.owner === owner);
  if (own.length < bankOf(table.state).limits.entries) return table.send({ type: "enter", number });
  if (own.length === 1) return table.send({ type: "enter", number, instead: own[0].number });
  const choices = own.map((horse) =>
    button(
      [pawnAndName(horse), ` (${horse.form})`],
      () => (dialog.close(), table.send({ type: "enter", number, instead: horse.number, seen })),
    ),
  );
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(_("Which horse rests instead?"), choices);
  return dialog;
}

/** @param {Table} table @param {V65.StabledHorse} horse */
function reserve(table, horse) {
  const { number, owner, form } = horse;
  const tired = bankOf(table.state).ran.includes(number);
  return button(
    [
      horseLabel(table.state, number),
      html("small", {}, tired ? _("has just run") : form, hosts(table) && [" · ", playerLabel(table.state, owner)]),
    ],
    () => enter(table, horse),
    { "data-number": number, class: tired && "barred" },
  );
}

/** @param {Table} table */
const ownEntries = (table) =>
  liveContent(
    html("div", { class: "own-entries" }),
    () => table.state.field,
    (running) =>
      running.map(
        (horse, index) =>
          horse.owner === table.seat &&
          html(
            "p",
            {},
            html("b", {}, pawnAndName(horse)),
            html("span", {}, `${_("Lane {number}", { number: index + 1 })} · ${_("Form")} ${horse.form}`),
          ),
      ),
  );

/** @param {Table} table @returns {StepForm} */
export function lineUp(table) {
  const players = ownPlayers(table).map(({ name }) => name);
  function resting() {
    const { bank } = table.state;
    return bank?.horses.filter(({ number, owner }) => players.includes(owner) && !bank.entered.includes(number)) ?? [];
  }
  const lanes = liveContent(
    html("ol", { class: "runners lanes" }),
    () => table.state.field,
    (running) => running.map((horse, index) => lane(table, horse, index)),
  );
  const reserves = [
    liveText(html("p", { class: "aside" }), () => resting().length > 0 && _("Tap a resting horse to run it instead.")),
    liveContent(html("div", { class: "picker reserves" }), resting, (horses) =>
      horses.map((horse) => reserve(table, horse)),
    ),
  ];
  const warning = () => withoutEntry(table.state);
  if (!hosts(table)) return { content: [lastResult(table), ownEntries(table), reserves, lanes], warning };
  const ties = () => table.state.field.some(({ tied }) => tied) && _("Equal forms: ↑ puts the lower throw inside.");
  const front = [lanes, liveText(html("p", { class: "aside" }), ties)];
  if (!table.state.bank) return { content: [front, shownWhile(lengthInput(table), () => !table.state.rules.on_board)] };
  const sides = twoSides([_("Lanes"), front], [_("Resting horses"), reserves]);
  // Back to the lanes, to see what a choice has done.
  /** @type {(entered: unknown) => void} */
  const follow = whenChanged(() => sides.turn());
  const content = live(html("div", {}, sides.content), () => follow(table.state.bank?.entered));
  return { content, turnKey: sides.turnKey, warning };
}
