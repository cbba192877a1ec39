// My box: the printed values that only the owner has. Amounts go as typed, and the companion reads them.

/** @import { Child, Properties } from "../../types.js" */
/** @import { Table } from "./types.js" */
import { ask, openDialog } from "../../dialog.js";
import { button, html, show } from "../../dom.js";
import { clearNote, showBeside } from "../../field-errors.js";
import { field, form, select } from "../../forms.js";
import { notify } from "../../notices.js";
import { liveText, pressedWhile, redraw } from "../../redraw.js";
import { explain, request } from "../../requests.js";
import { _ } from "../../words.js";
import { createDraft } from "./box-draft.js";
import { cardOf, formIn, FORMS, formSelect, horseLabel } from "./horses.js";

/** @param {number} count */
const numbers = (count) => Array.from({ length: count }, (_unused, index) => index + 1);

/** @param {number | null} value @param {Properties} properties */
export const amountInput = (value, properties = {}) =>
  html("input", { inputmode: "decimal", maxlength: 40, autocomplete: "off", value: value ?? undefined, ...properties });

/** @param {Properties} properties */
const fieldsInput = (properties) => html("input", { type: "number", min: 1, max: 999, ...properties });

/** @template {{ number: number }} T @param {T[]} list @param {T} entry */
const replacing = (list, entry) =>
  [...list.filter(({ number }) => number !== entry.number), entry].sort((a, b) => a.number - b.number);

/** @param {string} title @param {Child} fields @param {() => Promise<boolean> | false} save @param {() => unknown} [then] */
function openForm(title, fields, save, then, label = _("Save")) {
  const submit = async () => (await save()) && (dialog.close(), then?.());
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(title, form(submit, fields, html("button", { class: "primary" }, label)));
}

// One tap for each choice. The list behind the keys holds the value, for the draft to follow.
/** @param {string} label @param {HTMLSelectElement} list */
function formKeys(label, list) {
  const keys = FORMS.map((step) =>
    pressedWhile(
      button(step, () => ((list.value = step), clearNote(group), redraw())),
      () => list.value === step,
    ),
  );
  list.hidden = true;
  /** @type {HTMLElement} */
  const group = html("div", { role: "group", "aria-label": label }, label, list, html("div", { class: "keys" }, keys));
  return group;
}

/** @param {Table} table @param {number} number @param {() => unknown} [then] Opens the form that comes next. */
export function openCard(table, number, then) {
  const draft = createDraft(table);
  const card = () => cardOf(table.state, number);
  const nameInput = html("input", { name: "horses.name", maxlength: 40, required: true, autofocus: true });
  const name = draft.follow(nameInput, () => card()?.name);
  const price = draft.follow(amountInput(null, { name: "horses.price" }), () => card()?.price);
  const lowest = draft.follow(formSelect(null, undefined, "horses.lowest"), () => card()?.lowest);
  const highest = draft.follow(formSelect(null, undefined, "horses.highest"), () => card()?.highest);
  const [lowKeys, highKeys] = [formKeys(_("Lowest form"), lowest), formKeys(_("Highest form"), highest)];

  // The range decides what the horse sells back for, so none is assumed.
  function save() {
    const [low, high] = [formIn(lowest), formIn(highest)];
    if (!low) showBeside(lowKeys, _("Tap what the card shows."));
    if (!high) showBeside(highKeys, _("Tap what the card shows."));
    if (!low || !high) return false;
    /** @type {V65.Sent.HorseCard} */
    const typed = { number, name: name.value, price: price.value, lowest: low, highest: high };
    return draft.save({ horses: replacing(table.state.box.horses, typed) });
  }

  openForm(
    _("Horse {horse}", { horse: number }),
    [field(_("Name"), name), field(_("Price"), price), lowKeys, highKeys],
    save,
    then,
    then && _("Save, and the next"),
  );
}

/** @param {Table} table @param {number} number @param {() => unknown} [then] */
export function openProgramme(table, number, then) {
  const draft = createDraft(table);
  const race = () => table.state.box.races.find((one) => one.number === number);
  /** @type {HTMLSelectElement} */
  const distances = select({ "": "", short: _("Short"), long: _("Long") }, null, () => draft.restart(length), {
    required: true,
  });
  draft.follow(distances, () => race()?.distance);
  const onBoard = table.state.rules.on_board;
  const distance = () => (distances.value === "long" ? "long" : "short");
  const length = draft.follow(fieldsInput({ required: !onBoard }), ({ track }) => distances.value && track[distance()]);
  const fee = draft.follow(amountInput(null, { name: "fee" }), () => race()?.fee);
  const prizes = numbers(6).map((_place, index) =>
    draft.follow(amountInput(null, { name: `prizes[${index}]`, required: !index }), () => race()?.prizes[index]),
  );
  const lap = draft.follow(fieldsInput({ name: "lap", min: 10 }), ({ track }) => track.lap);

  function save() {
    const { races, track } = table.state.box;
    const paid = prizes.slice(0, prizes.findLastIndex(({ value }) => value.trim()) + 1).map(({ value }) => value);
    /** @type {V65.Sent.Programme} */
    const typed = { number, distance: distance(), fee: fee.value, prizes: paid };
    length.name = distance();
    return draft.save({
      races: replacing(races, typed),
      track: { ...track, [distance()]: Number(length.value) || null, lap: Number(lap.value) || null },
    });
  }

  const fields = [
    field(_("Distance"), distances),
    !onBoard && field(_("Fields from the start to just over the line"), length),
    field(_("Entry fee"), fee),
    prizes.map((prize, index) => field(_("Prize {place}", { place: index + 1 }), prize)),
    !onBoard && field(_("Fields in a lap, if you like"), lap),
  ];
  openForm(_("Race {number}", { number }), fields, save, then, then && _("Save, and the next"));
}

/** @param {Table} table @param {() => unknown} [then] */
export function openLoan(table, then) {
  const draft = createDraft(table);
  const size = draft.follow(amountInput(null, { name: "amount" }), ({ loan }) => loan?.amount);
  const interest = draft.follow(amountInput(null, { name: "interest" }), ({ loan }) => loan?.interest);
  const save = () => draft.save({ loan: { amount: size.value, interest: interest.value } });
  openForm(
    _("Loan"),
    [field(_("Amount on the certificate"), size), field(_("Interest after each race"), interest)],
    save,
    then,
  );
}

// A spreadsheet does not say how its letters are encoded, so only the owner can tell whether the guess was right.
/** @param {V65.Box} box */
const namesAsRead = ({ horses }) =>
  horses.length > 0 && [
    html("p", {}, _("Check the names of the horses now in the box:")),
    html(
      "ol",
      {},
      horses.map(({ number, name }) => html("li", { value: number }, html("p", {}, html("bdi", {}, name)))),
    ),
    html(
      "p",
      { class: "aside" },
      _("If any letters look wrong, save the file as UTF-8 (“CSV UTF-8” in a spreadsheet) and import it again."),
    ),
  ];

/** @type {(file: File) => Promise<V65.State>} */
const upload = (file) => request("/api/files", file);

/** @param {Table} table */
function importInput(table) {
  const input = html("input", { type: "file", accept: ".json,.csv,.tsv,.txt" });
  const verdict = html("div", { role: "alert", class: "verdict stack" });
  input.onchange = async () => {
    const file = input.files?.[0];
    const replaces = file && (/\.json$/i.test(file.name) || /"game"\s*:/.test(await file.slice(0, 64000).text()));
    const names = table.state.box.horses.map(({ name }) => name).join(", ");
    const question = replaces
      ? _("This file replaces all that is in the box.")
      : names && _("A card in this file replaces the one with the same number. The box has {names}.", { names });
    if (file && (!question || (await ask(question, _("Import"))))) {
      const outcome = await upload(file).then(
        ({ box }) => [html("p", {}, _("Imported.")), namesAsRead(box)],
        (error) => html("p", {}, `${_("Nothing was changed.")} ${explain(error)}`),
      );
      show(verdict, outcome).scrollIntoView({ block: "nearest" });
    }
    input.value = "";
  };
  return [html("label", { class: "stack" }, _("Import a box file, or horses from a spreadsheet"), input), verdict];
}

/**
 * A key for each card or race. One that was missing leads on to the next that is, so that a new box is filled in one go.
 * @param {Table} table @param {"horses" | "races"} part @param {number} count @param {typeof openCard} open
 * @param {(number: number, isEntered: boolean) => string} label
 */
function picker(table, part, count, open, label) {
  /** @param {number} number */
  const has = (number) => table.state.box[part].some((one) => one.number === number);
  /** @param {number} number */
  function fillIn(number) {
    const next = !has(number) && numbers(count).find((other) => other > number && !has(other));
    open(table, number, next ? () => fillIn(next) : undefined);
  }
  const keys = numbers(count).map((number) =>
    liveText(
      button("", () => fillIn(number)),
      () => label(number, has(number)),
    ),
  );
  return html("div", { class: "picker" }, keys);
}

/** @param {string} name @param {string} label */
const download = (name, label) =>
  html("a", { class: "button", href: `/api/files/${name}`, download: `v65-${name}` }, label);

/** @param {Table} table */
export const myBox = (table) => [
  html(
    "p",
    { class: "aside" },
    _("Copy these from your own game, now or when they are asked for. They are remembered."),
  ),
  html("h3", {}, _("Horse cards")),
  picker(table, "horses", 20, openCard, (number) => horseLabel(table.state, number)),
  html("h3", {}, _("Race programme")),
  picker(table, "races", 6, openProgramme, (number, isEntered) => `${number} ${isEntered ? "✓" : _("Not entered")}`),
  button(_("Enter the terms of a loan"), () => openLoan(table)),
  button(_("Odds table"), () =>
    import("./odds-table.js").then(
      ({ openOddsTable }) => openOddsTable(table),
      (error) => notify(explain(error)),
    ),
  ),
  download("box.json", _("Save the box as a file")),
  download("horses.csv", _("Save the horses for a spreadsheet")),
  importInput(table),
];

/** @param {Table} table */
export const openBox = (table) => openDialog(_("My box"), myBox(table));
