// The camera's oldest open question.

/** @import { Table } from "./types.js" */
import { html } from "./dom.js";
import { key } from "./keys.js";
import { live, liveContent } from "./redraw.js";
import { _, ngettext } from "./words.js";

export const troubles = () => ({
  face: _("I can't read that throw."),
  cocked: _("A die is cocked."),
  "out-of-view": _("A die is out of sight."),
  "extra-die": _("There is a die too many."),
});

/** @param {Table} table @param {string} remedy */
export function createQuestion(table, remedy) {
  const text = html("p");
  const strike = () => table.send({ type: "strike", roll: table.state.questions[0].roll });
  const dismiss = table.view === "host" && key(_("No throw"), strike);
  const element = html("div", { class: "question", role: "alert", hidden: true }, text, dismiss);

  liveContent(
    text,
    () => table.state.questions,
    ([first, ...more]) =>
      first && [
        html("b", {}, `${_("Roll {roll}", { roll: first.roll })}: ${troubles()[first.reason]}`),
        ` ${remedy} `,
        more.length > 0 && ngettext("{count} more question waits.", "{count} more questions wait.", more.length),
      ],
  );
  return live(element, () => (element.hidden = !table.state.questions.length));
}
