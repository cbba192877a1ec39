// A form about a part of the box, in which another host may save something while it is open.

import { showBeside } from "../../field-errors.js";
import { live } from "../../redraw.js";
import { _ } from "../../words.js";

const optionText = ({ options }, value) => [...options].find((option) => option.value === value).text;

export function createDraft(table) {
  const fields = [];
  const stored = ({ read }) => String(read(table.state.box) ?? "");

  // Until it is edited, the input shows what `read` finds in the box.
  function follow(input, read) {
    const field = { input, read };
    input.value = field.shown = stored(field);
    live(input, () => input.value === field.shown && restart(input));
    fields.push(field);
    return input;
  }

  function restart(input) {
    const field = fields.find((one) => one.input === input);
    field.shown = stored(field);
    if (input.value !== field.shown) input.value = field.shown;
  }

  // An edit goes over what somebody else has saved only once that has been shown.
  async function save(changes) {
    const overtaken = fields.filter((field) => ![field.shown, field.input.value].includes(stored(field)));
    for (const field of overtaken) {
      field.shown = stored(field);
      const value = field.input.selectedOptions ? optionText(field.input, field.shown) : field.shown || "–";
      showBeside(field.input, _("Somebody has just saved {value} here. Save again to replace it.", { value }));
    }
    const taken = !overtaken.length && (await table.send({ type: "box", box: { ...table.state.box, ...changes } }));
    if (taken) fields.forEach(({ input }) => restart(input));
    return taken;
  }

  return { follow, restart, save };
}
