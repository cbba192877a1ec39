// The form in which the table names its horses.

import { openDialog } from "../../dialog.js";
import { html } from "../../dom.js";
import { form } from "../../forms.js";
import { _ } from "../../words.js";

const MAX_NAME = 40;

export function openNames(table) {
  const seen = table.state.seq;
  const rows = Object.keys(table.state.race.positions).map((horse) => {
    const known = table.state.preferences.names[horse] ?? {};
    const input = (part, label, placeholder) =>
      html("input", {
        name: `names.${horse}.${part}`,
        value: known[part],
        placeholder,
        maxlength: MAX_NAME,
        "aria-label": label,
      });
    return {
      horse,
      name: input("name", _("Name of horse {horse}", { horse }), _("Name")),
      spoken: input("spoken", _("How to say the name of horse {horse}", { horse }), _("Said as")),
    };
  });

  async function submit() {
    const named = rows.filter(({ name }) => name.value.trim());
    const names = named.map(({ horse, name, spoken }) => [
      horse,
      { name: name.value.trim(), spoken: spoken.value.trim() },
    ]);
    if (await table.send({ type: "set", names: Object.fromEntries(names), seen })) dialog.close();
  }

  const dialog = openDialog(
    _("Name the horses"),
    html("p", {}, _("If the voice gets a name wrong, spell it as it sounds in the second box.")),
    form(
      submit,
      rows.map(({ horse, name, spoken }) => html("div", { class: "name-row" }, html("b", {}, horse), name, spoken)),
      html("button", { class: "primary" }, _("Save")),
    ),
  );
}
