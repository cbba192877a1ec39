// The form in which the table names its horses.

/** @import { Table } from "./types.js" */
import { ask, openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { form } from "../../forms.js";
import { _ } from "../../words.js";

const MAX_NAME = 40;

// Each language has names of its own, from horse 2/3 to 11/12: short, unlike each other, and unlike any number.
/** @returns {[string, string[]][]} */
const nameSets = () => [
  [_("Wild weather"), _("Rainbow, Drizzle, Comet, Blizzard, Thunder, Sunny, Monsoon, Frosty, Twister").split(", ")],
  [_("The pantry"), _("Pickle, Waffle, Mango, Biscuit, Nacho, Toffee, Ginger, Radish, Custard").split(", ")],
  [_("High society"), _("Jester, Pirate, Duchess, Baron, Captain, Sheriff, Diva, Wizard, Maestro").split(", ")],
  [_("Numbers"), []],
];

/** @param {Table} table */
export function openNames(table) {
  const { seq: seen, preferences: opened } = table.state;
  const rows = table.state.horses.map(({ name: horse }) => {
    const known = table.state.preferences.names[horse];
    /** @param {"name" | "spoken"} part @param {string} label @param {string} placeholder */
    const input = (part, label, placeholder) =>
      html("input", {
        name: `names.${horse}.${part}`,
        value: known?.[part],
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
      if (name.value.trim()) names[horse] = { name: name.value.trim(), spoken: spoken.value.trim() };
      else delete names[horse];
    if (await table.send({ type: "set", names, seen: clash ? seen : seq })) dialog.close();
  }

  /** @param {string[]} names */
  const showing = (names) =>
    rows.every(({ name, spoken }, lane) => name.value.trim() === (names[lane] ?? "") && !spoken.value.trim());

  /** @param {string[]} names */
  async function use(names) {
    // Undo does not bring back names that somebody has typed.
    const typed = !nameSets().some(([, known]) => showing(known));
    if (typed && !(await ask(_("This replaces the names that are there now."), _("Replace the names")))) return;
    const named = names.map((name, lane) => [rows[lane].horse, { name, spoken: "" }]);
    if (await table.send({ type: "set", names: Object.fromEntries(named), seen })) dialog.close();
  }

  const dialog = openDialog(
    _("Name the horses"),
    html("p", {}, _("Tap a set of names, or type your own.")),
    html(
      "div",
      { class: "row" },
      nameSets().map(([title, names]) =>
        button(title, () => use(names), { "aria-pressed": String(showing(names)), title: names.join(", ") || false }),
      ),
    ),
    html("p", {}, _("If the voice gets a name wrong, spell it as it sounds in the second box.")),
    form(
      submit,
      rows.map(({ horse, name, spoken }) => html("div", { class: "name-row" }, html("b", {}, horse), name, spoken)),
      html("button", { class: "primary" }, _("Save")),
    ),
  );
}
