// One short form for each printed part of the box. Amounts go as typed, and the companion reads them.

/** @import { Child } from "../../types.js" */
/** @import { BoxPart, State, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { clearNote, showNote } from "../../field-errors.js";
import { form, select } from "../../forms.js";
import { notify } from "../../notices.js";
import { live, liveText, pressedWhile, redraw, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { createDraft } from "./box-draft.js";
import { copierOf, isMissing, mayCopy, RACES, titleOf, wanted } from "./box-parts.js";
import { amountInput } from "./entries.js";
import { cardFacts, cardOf, formIn, FORMS, formSelect, horseLabel, present } from "./horses.js";

/** @typedef {(table: Table, number: number, saved: () => void) => HTMLFormElement} PartForm */

/** @param {string} label @param {Child} control */
const captioned = (label, control) => html("label", { class: "captioned" }, html("span", {}, label), control);

const saveKey = () => html("button", { class: "primary" }, _("Save"));

// A phone's Enter key goes on to the next empty input, and only after the last does it save.
/** @param {() => Promise<boolean> | false} save @param {() => void} saved @param {Child[]} content */
function partForm(save, saved, ...content) {
  const element = form(async () => (await save()) && saved(), content);
  element.classList.add("tight", "box-form");
  element.onkeydown = (event) => {
    const inputs = [...element.querySelectorAll("input")];
    const at = inputs.findIndex((input) => input === event.target);
    if (event.key !== "Enter" || !inputs[at]?.value || inputs[at + 1]?.value !== "") return;
    event.preventDefault();
    inputs[at + 1].focus();
  };
  return element;
}

/**
 * The name, the price, and a tap on each end of the form's range. The second tap saves a card that is complete.
 * @type {PartForm}
 */
export function cardRow(table, number, saved) {
  const draft = createDraft(table);
  const card = () => cardOf(table.state, number);
  const [named, priced] = [_("Name"), _("Price")].map((label) => ({ "aria-label": label, placeholder: label }));
  const typing = { required: true, autocomplete: "off", enterkeyhint: "next" };
  const name = draft.follow(html("input", { name: "name", maxlength: 40, ...named, ...typing }), () => card()?.name);
  const price = draft.follow(amountInput(null, { name: "price", ...priced, ...typing }), () => card()?.price);
  // These hold the range, for the draft to follow.
  const lowest = draft.follow(formSelect(null, _("Lowest form")), () => card()?.lowest);
  const highest = draft.follow(formSelect(null, _("Highest form")), () => card()?.highest);
  lowest.hidden = highest.hidden = true;
  const ends = () => [lowest, highest].map(({ value }) => FORMS.findIndex((step) => step === value));

  let tappedTwice = false;
  /** @param {number} at */
  function tapped(at) {
    const [low, high] = ends();
    // The same step twice may be a double tap. So it waits for Save, and for the other end too.
    const isSecond = low >= 0 && (high < 0 || (high === low && tappedTwice));
    tappedTwice = isSecond && at === low;
    lowest.value = FORMS[isSecond ? Math.min(low, at) : at];
    highest.value = isSecond ? FORMS[Math.max(low, at)] : "";
    clearNote(range);
    redraw();
    if (isSecond && at !== low && name.value && price.value) save.click();
  }
  const keys = FORMS.map((step, at) => {
    const key = button(step, () => tapped(at));
    live(key, () => key.classList.toggle("within", ends()[0] < at && at < ends()[1]));
    return pressedWhile(key, () => ends().includes(at));
  });
  const range = html("div", { class: "keys", role: "group", "aria-label": _("Form") }, keys);
  const hint = liveText(html("span", { class: "aside" }), () =>
    lowest.value && !highest.value ? _("Now tap the highest form.") : _("Tap the lowest form, then the highest."),
  );
  const save = saveKey();

  // The range decides what the horse sells back for, so none is assumed.
  function submit() {
    const [low, high] = [formIn(lowest), formIn(highest)];
    if (!low || !high) return (showNote(range, _("Tap what the card shows.")), false);
    return draft.save({ card: { number, name: name.value, price: price.value, lowest: low, highest: high } });
  }
  const top = html("div", { class: "line card-row" }, html("b", {}, number), name, price);
  return partForm(submit, saved, top, range, lowest, highest, html("div", { class: "line" }, hint, save));
}

/** @type {PartForm} */
function programmeForm(table, number, saved) {
  const draft = createDraft(table);
  const race = () => table.state.box.races.find((one) => one.number === number);
  const names = { short: _("Short"), long: _("Long") };
  const list = select({ "": "", ...names }, null, undefined, { "aria-label": _("Distance"), hidden: true });
  draft.follow(list, () => race()?.distance);
  const distances = Object.entries(names).map(([value, label]) =>
    pressedWhile(
      button(label, () => ((list.value = value), clearNote(top), redraw(), fee.value || fee.focus())),
      () => list.value === value,
    ),
  );
  const fee = draft.follow(amountInput(null, { name: "fee", required: true }), () => race()?.fee);
  const prizes = Array.from({ length: 6 }, (_unused, index) =>
    draft.follow(amountInput(null, { name: `prizes[${index}]`, required: !index }), () => race()?.prizes[index]),
  );
  /** @type {HTMLElement} */
  const top = html("div", { class: "thirds" }, distances, captioned(_("Entry fee"), fee));

  function submit() {
    if (!list.value) return (showNote(top, _("Is the race short or long?")), false);
    const paid = prizes.slice(0, prizes.findLastIndex(({ value }) => value.trim()) + 1).map(({ value }) => value);
    const distance = list.value === "long" ? "long" : "short";
    return draft.save({ programme: { number, distance, fee: fee.value, prizes: paid } });
  }
  const places = prizes.map((prize, index) => captioned(_("Prize {place}", { place: index + 1 }), prize));
  return partForm(submit, saved, top, list, html("div", { class: "thirds" }, places), saveKey());
}

/** @type {PartForm} */
function trackForm(table, _number, saved) {
  const draft = createDraft(table);
  /** @param {keyof V65.Lengths} name @param {number} min */
  const fields = (name, min) =>
    draft.follow(
      html("input", { name, type: "number", inputmode: "numeric", min, max: 999 }),
      ({ track }) => track[name],
    );
  const inputs = [fields("short", 1), fields("long", 1), fields("lap", 10)];
  function submit() {
    const [short, long, lap] = inputs.map(({ value }) => Number(value) || null);
    return draft.save({ track: { short, long, lap } });
  }
  const labelled = [_("Short"), _("Long"), _("A lap, if you like")].map((label, at) => captioned(label, inputs[at]));
  const how = html("p", { class: "aside" }, _("Fields from the start to just over the line"));
  return partForm(submit, saved, how, html("div", { class: "thirds" }, labelled), saveKey());
}

/** @type {PartForm} */
function loanForm(table, _number, saved) {
  const draft = createDraft(table);
  const size = draft.follow(amountInput(null, { name: "amount", required: true }), ({ loan }) => loan?.amount);
  const interest = draft.follow(amountInput(null, { name: "interest", required: true }), ({ loan }) => loan?.interest);
  const labelled = [
    captioned(_("Amount on the certificate"), size),
    captioned(_("Interest after each race"), interest),
  ];
  const submit = () => draft.save({ loan: { amount: size.value, interest: interest.value } });
  return partForm(submit, saved, html("div", { class: "either" }, labelled), saveKey());
}

/** @type {Record<BoxPart["part"], PartForm>} */
const FORM_OF = { horses: cardRow, races: programmeForm, track: trackForm, loan: loanForm };

// Tells the other phones what this one has taken up or, with no `part`, that it has stopped.
/** @param {Table} table @param {BoxPart} [part] */
export const announce = (table, part) => table.seat && table.send({ type: "copying", player: table.seat, ...part });

/** @param {Table} table @param {BoxPart} part */
export const copierNote = (table, part) =>
  liveText(html("p", { class: "totals", role: "status" }), () => {
    const name = copierOf(table, part);
    return name && _("{name} is copying this.", { name });
  });

// The races are printed on one sheet, so a new one leads on to the next that nobody has.
/** @param {Table} table @param {BoxPart} part */
const following = (table, { part, number }) =>
  RACES.find(
    (race) =>
      part === "races" &&
      Number(race.number) > Number(number) &&
      isMissing(table.state, race) &&
      !copierOf(table, race),
  );

// The last tap saves a card and closes its sheet, so this is where a nought too many is seen.
/** @param {State} state @param {number} number */
function readBack(state, number) {
  const card = cardOf(state, number);
  if (card) notify(`✓ ${horseLabel(state, number)} · ${cardFacts(card)}`);
}

/** @param {Table} table @param {BoxPart} part @param {() => unknown} [then] What follows when it is saved. */
export function openPart(table, part, then) {
  if (!mayCopy(table, part)) return notify(_("That is in the box. If it is wrong, the host can mend it."));
  const isNew = isMissing(table.state, part);
  let isSaved = false;
  function saved() {
    const next = isNew && following(table, part);
    isSaved = true;
    dialog.close();
    if (part.part === "horses") readBack(table.state, Number(part.number));
    if (then) then();
    else if (next) openPart(table, next);
  }
  const content = FORM_OF[part.part](table, Number(part.number), saved);
  if (isNew && part.part !== "races") content.querySelector("input")?.setAttribute("autofocus", "");
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(titleOf(part), copierNote(table, part), content);
  dialog.classList.add("above-keyboard");
  if (!isNew) return undefined;
  dialog.addEventListener("close", () => !isSaved && announce(table));
  return announce(table, part);
}

// In the place of the gold key, while the step waits for a part of the box.
/** @param {Table} table */
export function wantedKey(table) {
  const part = () => wanted(table.state);
  const labels = {
    horses: "",
    races: _("Enter this race from the race programme"),
    track: _("Enter the length of the track"),
    loan: _("Enter the terms of a loan"),
  };
  const element = button("", () => openPart(table, present(part()), () => {}), { class: "primary" });
  return shownWhile(
    liveText(element, () => labels[part()?.part ?? "horses"]),
    part,
  );
}
