// Says why an entry was refused: beside its field and under that field's label, or else as a notice.

import { html, randomId } from "./dom.js";
import { notify } from "./notices.js";
import { explain, Refusal } from "./requests.js";
import { _ } from "./words.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Input */

/** @type {WeakMap<Element, Element>} */
const notes = new WeakMap();

/** @param {Element} input */
export const labelOf = (input) =>
  input.getAttribute("aria-label") ?? input.closest("label")?.querySelector("span")?.textContent;

/** @param {Element} input */
export function clearNote(input) {
  notes.get(input)?.remove();
  notes.delete(input);
  input.removeAttribute("aria-invalid");
  input.removeAttribute("aria-describedby");
}

/** @param {Element} input @param {string} text */
export function showNote(input, text) {
  if (notes.get(input)?.textContent === text) return;
  clearNote(input);
  const note = html("p", { class: "field-error", role: "alert", id: `note-${randomId()}` }, text);
  notes.set(input, note);
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", note.id);
  (input.closest(".field, .line, label") ?? input).after(note);
  note.scrollIntoView({ block: "nearest" });
}

/** @param {Element} input @param {string} sentence */
export const showBeside = (input, sentence) => showNote(input, [labelOf(input), sentence].filter(Boolean).join(": "));

/** @param {Element} input */
const inSight = (input) => input.getClientRects().length > 0;

// The input whose name is the longest ending of a path such as "box.races[1].prizes[3]", with or without its places.
/** @param {string} path @param {Element} control */
function inputFor(path, control) {
  const endings = [path, path.replace(/\[\d+\]/g, "")].map((ending) => `.${ending}`);
  const around = [control.closest("form"), control.closest("dialog")].map((part) => part?.querySelectorAll("[name]"));
  for (const inputs of [...around, [control]]) {
    const fitting = /** @type {Input[]} */ ([...(inputs ?? [])]).filter(
      (input) => inSight(input) && endings.some((ending) => ending.endsWith(`.${input.name}`)),
    );
    const named = fitting.filter(({ name }) => fitting.every((other) => other.name.length <= name.length));
    if (named.length === 1) return named[0];
    if (named.some((input) => input === control)) return control;
    // Rows of a list share a name, and those left blank are not sent.
    const place = [...path.matchAll(/\[(\d+)\]/g)].pop()?.[1];
    if (named.length) return named.filter(({ value }) => value.trim())[Number(place)];
  }
}

/** @param {unknown} error @param {Element | null | undefined} control */
export function showRefusal(error, control) {
  const typedIn =
    control instanceof HTMLInputElement && control.type !== "checkbox" && !control.form && inSight(control);
  const field = error instanceof Refusal && error.field;
  const input = control && field ? inputFor(field, control) : typedIn && control;
  if (input) showBeside(input, explain(error));
  else notify(explain(error));
}

/** @param {HTMLInputElement} input */
function complaint({ type, min, max, step, validity }) {
  const range = { least: min, most: max };
  if (type === "number" && min && max)
    return !step || step === "1"
      ? _("Enter a whole number from {least} to {most}.", range)
      : _("Enter a number from {least} to {most}.", range);
  return validity.valueMissing ? _("Fill this in.") : _("This value cannot be used.");
}

/** @param {Element} form */
const clearAll = (form) => form.querySelectorAll("[aria-invalid]").forEach(clearNote);

// The browser's own bubble would be in the phone's language.
addEventListener(
  "invalid",
  (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    event.preventDefault();
    // A complaint of the page's own is a whole sentence, and may be about all of a group of ticks.
    if (input.validity.customError) showNote(input.closest("[role=group]") ?? input, input.validationMessage);
    else showBeside(input, complaint(input));
    /** @type {HTMLInputElement} */ (input.form?.querySelector("input:invalid") ?? input).focus();
  },
  true,
);
addEventListener("input", ({ target }) => target instanceof Element && clearNote(target), true);
addEventListener("submit", ({ target }) => target instanceof Element && clearAll(target), true);
