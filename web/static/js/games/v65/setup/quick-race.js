// Asks for the horses and the length of races without money.

/** @import { Colour, Form } from "../types.js" */
import { openDialog } from "../../../dialog.js";
import { html } from "../../../dom.js";
import { field, form } from "../../../forms.js";
import { colourNames, dot } from "../../../money.js";
import { _ } from "../../../words.js";
import { formIn, formSelect, PAWNS, present } from "../horses.js";

// One for each pawn. Those who had one of the usual pawns keep it.
/** @template {{ colour?: string | null }} T @param {readonly T[]} all */
export function byPawn(all) {
  const own = PAWNS.map((pawn) => all.find(({ colour }) => colour === pawn));
  const others = all.filter((one) => !own.includes(one));
  return own.map((one) => one ?? others.shift());
}

// The horses of the last race without a bank.
/** @param {V65.State} [state] @returns {{ name: string, colour: Colour, form?: Form }[]} */
function lastField(state) {
  const { mode = "game", field = [], results = [] } = state ?? {};
  return mode === "game" ? [] : field.length ? field : (results.at(-1)?.order ?? []);
}

/**
 * On the board, nobody needs the length.
 * @param {string} title @param {V65.State | undefined} state @param {boolean} onBoard
 * @param {(field: V65.Sent.Quick) => unknown} start
 */
export function openQuickRace(title, state, onBoard, start) {
  const before = byPawn(lastField(state));
  const known = state?.race.length ?? state?.box.track.short ?? undefined;
  const length = html("input", { name: "length", type: "number", min: 1, max: 999, required: true, value: known });
  const rows = PAWNS.map((colour, index) => {
    const [label, value] = [colourNames()[colour], before[index]?.name];
    return {
      colour,
      name: html("input", { name: "horses.name", maxlength: 40, "aria-label": label, placeholder: label, value }),
      form: formSelect(before[index]?.form ?? "0", _("Form of {horse}", { horse: label })),
    };
  });
  const horses = () =>
    rows
      .filter(({ name }) => name.value.trim())
      .map(({ colour, name, form }) => ({ colour, name: name.value, form: present(formIn(form)) }));
  // Any two pawns will do.
  const requireTwo = () => rows.slice(0, 2).forEach(({ name }) => (name.required = horses().length < 2));
  rows.forEach(({ name }) => name.addEventListener("input", requireTwo));
  requireTwo();
  openDialog(
    title,
    html("p", { class: "aside" }, _("Name two to six horses, and set their forms.")),
    form(
      () => start({ horses: horses(), ...(!onBoard && { length: Number(length.value) }) }),
      rows.map(({ colour, name, form }) => html("div", { class: "line" }, dot(colour), name, form)),
      !onBoard && field(_("Fields from the start to just over the line"), length),
      html("button", { class: "primary" }, _("Line up")),
    ),
  ).classList.add("compact");
}
