// My box: the printed values that only the owner has. Amounts go as typed, and the companion reads them.

import { ask, openDialog, openLiveDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { field, form, select } from "../../forms.js";
import { live } from "../../redraw.js";
import { explain, request } from "../../requests.js";
import { _ } from "../../words.js";
import { createDraft } from "./box-draft.js";
import { FORMS, formSelect, horseLabel } from "./horses.js";

const numbers = (count) => Array.from({ length: count }, (_unused, index) => index + 1);

export const amountInput = (value, properties = {}) =>
  html("input", { inputmode: "decimal", maxlength: 40, autocomplete: "off", value: value ?? undefined, ...properties });

const fieldsInput = (properties) => html("input", { type: "number", min: 1, max: 999, ...properties });

const replacing = (list, entry) =>
  [...list.filter(({ number }) => number !== entry.number), entry].sort((a, b) => a.number - b.number);

function openForm(title, fields, save, then, label = _("Save")) {
  const submit = async () => (await save()) && (dialog.close(), then?.());
  const dialog = openDialog(title, form(submit, fields, html("button", { class: "primary" }, label)));
}

// One tap for each choice. The list behind the keys holds the value, for the draft to follow.
function formKeys(label, list) {
  const keys = FORMS.map((step) => button(step, () => ((list.value = step), mark())));
  const mark = () => keys.forEach((one, index) => one.setAttribute("aria-pressed", FORMS[index] === list.value));
  list.hidden = true;
  live(list, mark);
  mark();
  return html("div", { role: "group", "aria-label": label }, label, html("div", { class: "keys" }, keys), list);
}

// With `then`, saving leads on to another form.
export function openCard(table, number, then) {
  const draft = createDraft(table);
  const card = ({ horses }) => horses.find((card) => card.number === number) ?? { lowest: "5-", highest: "5+" };
  const [name, price, lowest, highest] = Object.entries({
    name: html("input", { name: "horses.name", maxlength: 40, required: true, autofocus: true }),
    price: amountInput(null, { name: "horses.price" }),
    lowest: formSelect(null, undefined, "horses.lowest"),
    highest: formSelect(null, undefined, "horses.highest"),
  }).map(([key, input]) => draft.follow(input, (box) => card(box)[key]));
  const typed = () => ({ number, name: name.value, price: price.value, lowest: lowest.value, highest: highest.value });
  openForm(
    _("Horse {horse}", { horse: number }),
    [
      field(_("Name"), name),
      field(_("Price"), price),
      formKeys(_("Lowest form"), lowest),
      formKeys(_("Highest form"), highest),
    ],
    () => draft.save({ horses: replacing(table.state.box.horses, typed()) }),
    then,
    then && _("Save, and the next"),
  );
}

export function openProgramme(table, number, then) {
  const draft = createDraft(table);
  const race = ({ races }) => races.find((race) => race.number === number) ?? { distance: "short", prizes: [] };
  const distances = select({ short: _("Short"), long: _("Long") }, null, () => draft.restart(length));
  const distance = draft.follow(distances, (box) => race(box).distance);
  const length = draft.follow(fieldsInput({ required: true }), ({ track }) => track[distance.value]);
  const fee = draft.follow(amountInput(null, { name: "fee" }), (box) => race(box).fee);
  const prizes = numbers(6).map((_place, index) =>
    draft.follow(amountInput(null, { name: `prizes[${index}]` }), (box) => race(box).prizes[index]),
  );
  const lap = draft.follow(fieldsInput({ name: "lap", min: 10 }), ({ track }) => track.lap);

  function save() {
    const { races, track } = table.state.box;
    const paid = prizes
      .slice(0, prizes.findLastIndex(({ value }) => value.trim()) + 1)
      .map(({ value }) => value.trim() || 0);
    length.name = distance.value;
    return draft.save({
      races: replacing(races, { number, distance: distance.value, fee: fee.value, prizes: paid }),
      track: { ...track, [distance.value]: Number(length.value), lap: Number(lap.value) || null },
    });
  }

  const fields = [
    field(_("Distance"), distance),
    field(_("Fields from the start to just over the line"), length),
    field(_("Entry fee"), fee),
    prizes.map((prize, index) => field(_("Prize {place}", { place: index + 1 }), prize)),
    field(_("Fields in a lap, if you like"), lap),
  ];
  openForm(_("Race {number}", { number }), fields, save, then, then && _("Save, and the next"));
}

export function openLoan(table, then) {
  const draft = createDraft(table);
  const [size, interest] = ["amount", "interest"].map((name) =>
    draft.follow(amountInput(null, { name }), ({ loan }) => loan?.[name]),
  );
  const save = () => draft.save({ loan: { amount: size.value, interest: interest.value } });
  openForm(
    _("Loan"),
    [field(_("Amount on the certificate"), size), field(_("Interest after each race"), interest)],
    save,
    then,
  );
}

// A spreadsheet does not say how its letters are encoded, so only the owner can tell whether the guess was right.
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

function importInput() {
  const input = html("input", { type: "file", accept: ".json,.csv,.tsv,.txt" });
  const verdict = html("div", { role: "alert", class: "verdict stack" });
  input.onchange = async () => {
    const [file] = input.files;
    const replaces = file && (/\.json$/i.test(file.name) || /"game"\s*:/.test(await file.slice(0, 64000).text()));
    if (file && (!replaces || (await ask(_("This file replaces all that is in the box."), _("Import"))))) {
      const outcome = await request("/api/files", file).then(
        ({ box }) => [html("p", {}, _("Imported.")), namesAsRead(box)],
        (error) => html("p", {}, `${_("Nothing was changed.")} ${explain(error)}`),
      );
      show(verdict, outcome).scrollIntoView({ block: "nearest" });
    }
    input.value = "";
  };
  return [html("label", { class: "stack" }, _("Import a box file, or horses from a spreadsheet"), input), verdict];
}

// A card or race that was missing leads on to the next that is, so that a new box is filled in one go.
function fillIn(table, open, part, count, number) {
  const lacking = numbers(count).filter((other) => !table.state.box[part].some((one) => one.number === other));
  const next = lacking.includes(number) && lacking.find((other) => other > number);
  open(table, number, next ? () => fillIn(table, open, part, count, next) : undefined);
}

export function myBox(table) {
  const [horses, races] = [html("div", { class: "picker" }), html("div", { class: "picker" })];
  const edit = (number) => fillIn(table, openCard, "horses", 20, number);
  const fill = whenChanged((box) => {
    const raceLabel = (number) =>
      `${number} ${box.races.some((race) => race.number === number) ? "✓" : _("Not entered")}`;
    show(
      horses,
      numbers(20).map((number) => button(horseLabel(table.state, number), () => edit(number))),
    );
    show(
      races,
      numbers(6).map((number) => button(raceLabel(number), () => fillIn(table, openProgramme, "races", 6, number))),
    );
  });
  const save = (name, label) =>
    html("a", { class: "button", href: `/api/files/${name}`, download: `v65-${name}` }, label);
  const content = [
    html(
      "p",
      { class: "aside" },
      _("Copy these from your own game, now or when they are asked for. They are remembered."),
    ),
    html("h3", {}, _("Horse cards")),
    horses,
    html("h3", {}, _("Race programme")),
    races,
    button(_("Enter the terms of a loan"), () => openLoan(table)),
    save("box.json", _("Save the box as a file")),
    save("horses.csv", _("Save the horses for a spreadsheet")),
    importInput(),
  ];
  return { content, update: () => table.state.box && fill(table.state.box) };
}

export function openBox(table) {
  const { content, update } = myBox(table);
  openLiveDialog(_("My box"), update, content);
}
