// Starting V65: a quick race from names and forms, or the whole game with its bank.

/** @import { SetUp, Table as AnyTable } from "../../types.js" */
/** @import { Colour, Form, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { choice, field, form, tick } from "../../forms.js";
import { colourNames, dot } from "../../money.js";
import { _ } from "../../words.js";
import { openBox } from "./box.js";
import { formIn, formSelect, PAWNS, present } from "./horses.js";

/** @typedef {Parameters<SetUp<V65.Command>>[1]} Start */

/** @param {AnyTable} table @returns {table is Table} */
const isV65 = (table) => table.state.game === "v65";

/** @param {string} name @param {string} label @param {string} [value] */
const nameInput = (name, label, value) =>
  html("input", { name, maxlength: 40, "aria-label": label, placeholder: label, value });

// One for each row. Those who had one of the usual pawns keep it.
/** @template {{ colour?: string | null }} T @param {T[]} all */
function byPawn(all) {
  const others = all.filter(({ colour }) => !PAWNS.some((pawn) => pawn === colour));
  return PAWNS.map((pawn) => all.find(({ colour }) => colour === pawn) ?? others.shift());
}

// The horses of the last race without a bank.
/** @param {V65.State} [state] @returns {{ name: string, colour: Colour, form?: Form }[]} */
function lastField(state) {
  const { mode = "game", field = [], results = [] } = state ?? {};
  return mode === "game" ? [] : field.length ? field : (results.at(-1)?.order ?? []);
}

/** @param {AnyTable} table @param {Start} start @param {boolean} series */
function openQuick(table, start, series) {
  const state = isV65(table) ? table.state : undefined;
  /** @type {V65.Sent.Rules} */
  const rules = {};
  const before = byPawn(lastField(state));
  const known = state?.race.length ?? state?.box.track.short ?? undefined;
  const length = html("input", { name: "length", type: "number", min: 1, max: 999, required: true, value: known });
  const rows = PAWNS.map((colour, index) => ({
    colour,
    name: nameInput("horses.name", colourNames()[colour], before[index]?.name),
    form: formSelect(before[index]?.form ?? "0", _("Form of {horse}", { horse: colourNames()[colour] })),
  }));
  const horses = () =>
    rows
      .filter(({ name }) => name.value.trim())
      .map(({ colour, name, form }) => ({ colour, name: name.value, form: present(formIn(form)) }));
  // Any two pawns will do.
  const requireTwo = () => rows.slice(0, 2).forEach(({ name }) => (name.required = horses().length < 2));
  rows.forEach(({ name }) => name.addEventListener("input", requireTwo));
  requireTwo();
  openDialog(
    series ? _("Six races, no money") : _("A quick race"),
    html("p", { class: "aside" }, _("Name two to six horses, and set their forms.")),
    form(
      () => start({ quick: { length: Number(length.value), horses: horses(), series }, rules }),
      rows.map(({ colour, name, form }) => html("div", { class: "line" }, dot(colour), name, form)),
      field(_("Fields from the start to just over the line"), length),
      tick(_("Equal throws: the furthest past the line wins"), false, (on) => (rules.equal_throws = on)),
      html("button", { class: "primary" }, _("Line up")),
    ),
  );
}

/** @param {AnyTable} table @param {Start} start */
function openWholeGame(table, start) {
  /** @type {V65.Sent.Rules} */
  const rules = {};
  const seed = Math.floor(Math.random() * 1e9);
  const purses = { paper: _("Paper money"), none: _("Only the companion") };
  const state = /** @type {Table.AnyState} */ (table.state);
  /** @type {{ name: string, colour?: string | null }[]} */
  const last = state.game === "v65" ? (state.bank?.players ?? []) : state.players;
  const before = byPawn(last);
  const names = PAWNS.map((_colour, index) =>
    nameInput("players", _("Player {number}", { number: index + 1 }), before[index]?.name),
  );
  function submit() {
    const players = names.map(({ value }) => value).filter((name) => name.trim());
    // Each has the colour of their row. The companion gives them out in order unless it is told.
    const colours = PAWNS.filter((_colour, row) => names[row].value.trim());
    return start({ players, rules, seed, ...(colours.some((colour, seat) => colour !== PAWNS[seat]) && { colours }) });
  }
  openDialog(
    _("Who is playing?"),
    form(
      submit,
      names.map((name, index) => html("div", { class: "line" }, dot(PAWNS[index]), name)),
      choice(_("The purse"), purses, "paper", (purse) => (rules.cashless = purse === "none")),
      tick(_("True tote (a house rule)"), false, (on) => (rules.true_tote = on)),
      html("h3", {}, _("The rulebook's variants")),
      tick(_("Place bets"), false, (on) => (rules.place_bets = on)),
      tick(_("Equal throws: the furthest past the line wins"), false, (on) => (rules.equal_throws = on)),
      tick(_("Stables of any size"), false, (on) => (rules.large_stables = on)),
      html("button", { class: "primary" }, _("Start the game")),
    ),
  );
}

/** @type {SetUp<V65.Command>} */
export const setUp = (table, start) =>
  openDialog(
    _("Travspillet V65"),
    button(_("Six races, with the bank"), () => openWholeGame(table, start), { class: "primary" }),
    button(_("Six races, no money"), () => openQuick(table, start, true), { class: "primary" }),
    button(_("A quick race"), () => openQuick(table, start, false), { class: "primary" }),
    // The box belongs to a game of V65, and one without players shows nothing else.
    button(_("My box"), () => (isV65(table) ? openBox(table) : start({}))),
  );
