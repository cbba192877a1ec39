// The line-up: who runs, in which lane, under which pawn.

import { openDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { field } from "../../forms.js";
import { _ } from "../../words.js";
import { bookedInput } from "./entries.js";
import { formChoice, horseLabel, pawnAndName, pawnSelect, playerLabel } from "./horses.js";
import { hosts, ownPlayers } from "./seat.js";

const inField = (table, number) => table.state.field?.find((horse) => horse.number === number);

export const formInRace = (table, horse) =>
  formChoice(
    horse,
    () => inField(table, horse.number)?.form,
    (form) => table.send({ type: "form", number: horse.number, form }),
  );

export const lengthInput = (table) =>
  field(
    _("Length in fields"),
    bookedInput(
      table,
      ({ race }) => race.length,
      (typed) => ({ type: "length", fields: /^\d+$/.test(typed) ? Number(typed) : typed }),
      { name: "fields", inputmode: "numeric" },
    ),
  );

export const withoutEntry = ({ bank }) =>
  bank?.absent.length ? _("No horse is entered for {names}.", { names: bank.absent.join(", ") }) : "";

function openEntry(table, horse) {
  const { number, name } = horse;
  const seen = table.state.seq;
  const pawn = pawnSelect(
    () => inField(table, number)?.colour,
    _("Pawn of {horse}", { horse: name }),
    (colour) => table.send({ type: "pawn", number, colour }),
  );
  const withdraw = () => (dialog.close(), table.send({ type: "enter", number, entered: false, seen }));
  const dialog = openDialog(
    name,
    field(_("Pawn"), pawn),
    table.state.bank && [field(_("Form"), formInRace(table, horse)), button(_("Take out of the race"), withdraw)],
  );
}

function lane(table, horse, index) {
  const { number, name, owner, form, tied } = horse;
  const round = (sign, label, act) => button(sign, act, { class: "round", "aria-label": label });
  return html(
    "li",
    { class: "line", "data-number": number },
    html("span", {}, `${index + 1} `, pawnAndName(horse), owner && html("small", {}, ` ${owner}`)),
    hosts(table) &&
      tied &&
      round("↑", _("Move {horse} inside", { horse: name }), () => table.send({ type: "inside", number })),
    owner ? html("b", {}, form) : formInRace(table, horse),
    hosts(table) && round("…", name, () => openEntry(table, horse)),
  );
}

// A stable that has its entries already swaps one, and is asked which if it has several.
function enter(table, { number, owner }) {
  const { bank, field: running, seq: seen } = table.state;
  const own = running.filter((horse) => horse.owner === owner);
  if (own.length < bank.limits.entries) return table.send({ type: "enter", number });
  if (own.length === 1) return table.send({ type: "enter", number, instead: own[0].number });
  const choice = (horse) =>
    button(
      [pawnAndName(horse), ` (${horse.form})`],
      () => (dialog.close(), table.send({ type: "enter", number, instead: horse.number, seen })),
    );
  const dialog = openDialog(_("Which horse rests instead?"), own.map(choice));
  return dialog;
}

function reserve(table, horse) {
  const { number, owner, form } = horse;
  const tired = table.state.bank.ran.includes(number);
  return button(
    [
      horseLabel(table.state, number),
      html("small", {}, `${tired ? _("has just run") : form} · `, playerLabel(table.state, owner)),
    ],
    () => enter(table, horse),
    { "data-number": number, class: tired ? "barred" : undefined },
  );
}

export function lineUp(table) {
  const [lanes, reserves] = [html("ol", { class: "runners lanes" }), html("div", { class: "picker reserves" })];
  const [hint, absent] = [html("p", { class: "aside" }), html("p", { class: "warning", role: "status" })];
  const players = ownPlayers(table).map(({ name }) => name);
  const fill = whenChanged((running, resting) => {
    show(
      lanes,
      running.map((horse, index) => lane(table, horse, index)),
    );
    show(
      reserves,
      resting.map((horse) => reserve(table, horse)),
    );
    hint.textContent = [
      hosts(table) && running.some(({ tied }) => tied) && _("Equal forms: ↑ puts the lower throw inside."),
      resting.length > 0 && _("Tap a resting horse to run it instead."),
    ]
      .filter(Boolean)
      .join(" ");
  });

  function update(state) {
    const { bank, field: running } = state;
    const resting = (bank?.horses ?? []).filter(
      ({ number, owner }) => players.includes(owner) && !bank.entered.includes(number),
    );
    fill(running, resting);
    absent.textContent = withoutEntry(state);
  }

  return { content: [lanes, absent, hint, reserves, !table.state.bank && lengthInput(table)], update };
}
