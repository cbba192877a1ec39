// A name, and then a tap on a colour: the form by which a guest joins and the host adds a player.

/** @import { Table } from "../types.js" */
/** @import { Colour } from "./colours.js" */
import { html } from "../dom.js";
import { form } from "../forms.js";
import { live, redraw } from "../redraw.js";
import { explain } from "../requests.js";
import { markActed } from "../taps.js";
import { _ } from "../words.js";
import { colourKeys, holderOf } from "./colours.js";

/** @param {string} value @param {string} label */
export const nameInput = (value, label) =>
  html("input", {
    name: "name",
    value,
    maxlength: 40,
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "done",
  });

/**
 * The tap on a colour sends it. One that comes before the name is kept, and then Enter sends it.
 * @param {Table} table @param {HTMLInputElement} name @param {() => string} prompt What to do next.
 * @param {(name: string, colour?: Colour) => Promise<unknown>} send If that fails, the form says why and stays as it is.
 */
export function nameForm(table, name, prompt, send) {
  /** @type {Colour | undefined} */
  let chosen;
  let [complaint, sending] = ["", false];

  /** @param {string} typed @param {Colour} [colour] */
  async function submit(typed, colour) {
    if (sending) return;
    markActed({ sent: true });
    [chosen, complaint, sending] = [colour, "", true];
    redraw();
    await send(typed, colour).catch((error) => (complaint = explain(error)));
    [chosen, sending] = [undefined, false];
    redraw();
  }

  /** @param {Colour} colour */
  function tapped(colour) {
    if (name.value.trim()) return submit(name.value, colour);
    [chosen, complaint] = [colour, _("Type the name first.")];
    name.focus();
    return redraw();
  }

  // Without a colour, Enter only puts the phone's keyboard away.
  const entered = () => (chosen && !holderOf(table, chosen) ? tapped(chosen) : name.blur());
  name.addEventListener("input", () => ((complaint = ""), redraw()));
  const line = html("p", { class: "prompt", role: "status" });
  live(line, () => {
    const words = complaint || prompt();
    if (line.textContent !== words) line.textContent = words;
    line.classList.toggle("complaint", Boolean(complaint));
  });
  const keys = colourKeys(table, () => table.seating.colours, tapped, { chosen: () => chosen });
  const element = form(entered, name, line, keys);
  element.classList.add("name-form");
  return { element, keys, submit };
}
