// Says why an entry was refused: beside its field and under that field's label, or else as a notice.

import { html, randomId } from "./dom.js";
import { notify } from "./notices.js";
import { explain } from "./requests.js";
import { _ } from "./words.js";

const notes = new WeakMap();

export const labelOf = (input) =>
  input.getAttribute("aria-label") ?? input.closest("label")?.querySelector("span")?.textContent;

export function clearNote(input) {
  notes.get(input)?.remove();
  notes.delete(input);
  input.removeAttribute("aria-invalid");
  input.removeAttribute("aria-describedby");
}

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

export const showBeside = (input, sentence) => showNote(input, [labelOf(input), sentence].filter(Boolean).join(": "));

const inSight = (input) => input.getClientRects().length > 0;

// The input whose name is the longest ending of a path such as "box.races[1].prizes[3]", with or without its places.
function inputFor(path, control) {
  const endings = [path, path.replace(/\[\d+\]/g, "")].map((ending) => `.${ending}`);
  const around = [control.closest("form"), control.closest("dialog")].map((part) => part?.querySelectorAll("[name]"));
  for (const inputs of [...around, [control]]) {
    const fitting = [...(inputs ?? [])].filter(
      (input) => inSight(input) && endings.some((ending) => ending.endsWith(`.${input.name}`)),
    );
    const named = fitting.filter(({ name }) => fitting.every((other) => other.name.length <= name.length));
    if (named.length === 1) return named[0];
    if (named.includes(control)) return control;
    // Rows of a list share a name, and those left blank are not sent.
    const place = [...path.matchAll(/\[(\d+)\]/g)].pop()?.[1];
    if (named.length) return named.filter(({ value }) => value.trim())[place];
  }
}

export function showRefusal(error, control) {
  const typedIn = control?.matches("input:not([type=checkbox])") && !control.form && inSight(control) && control;
  const input = control && error.field ? inputFor(error.field, control) : typedIn;
  if (input) showBeside(input, explain(error));
  else notify(explain(error));
}

function complaint({ type, min, max, step, validity }) {
  const range = { least: min, most: max };
  if (type === "number" && min && max)
    return !step || step === "1"
      ? _("Enter a whole number from {least} to {most}.", range)
      : _("Enter a number from {least} to {most}.", range);
  return validity.valueMissing ? _("Fill this in.") : _("This value cannot be used.");
}

const clearAll = (form) => form.querySelectorAll("[aria-invalid]").forEach(clearNote);

// The browser's own bubble would be in the phone's language.
addEventListener(
  "invalid",
  (event) => {
    const input = event.target;
    event.preventDefault();
    showBeside(input, complaint(input));
    (input.form?.querySelector("input:invalid") ?? input).focus();
  },
  true,
);
addEventListener("input", ({ target }) => clearNote(target), true);
addEventListener("submit", ({ target }) => clearAll(target), true);
