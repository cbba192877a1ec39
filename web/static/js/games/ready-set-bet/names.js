// The form in which the table names its horses.

import { openDialog } from "../../dialog.js";
import { html } from "../../dom.js";
import { form } from "../../forms.js";
import { _ } from "../../words.js";

const MAX_NAME = 40;

export function openNames(table) {
  const { seq: seen, preferences: opened } = table.state;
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

  // Others may name other horses meanwhile. Only a change to one that was edited here is a reason to refuse.
  async function submit() {
    const { seq, preferences: now } = table.state;
    const edited = rows.filter(({ name, spoken }) =>
      [name, spoken].some((input) => input.value !== input.defaultValue),
    );
    const clash = edited.some(({ horse }) => JSON.stringify(now.names[horse]) !== JSON.stringify(opened.names[horse]));
    const names = { ...now.names };
    for (const { horse, name, spoken } of edited)
      names[horse] = name.value.trim() ? { name: name.value.trim(), spoken: spoken.value.trim() } : undefined;
    if (await table.send({ type: "set", names, seen: clash ? seen : seq })) dialog.close();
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
