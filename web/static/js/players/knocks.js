// The host's bar for a phone that waits to be let in, or to be given a seat. It shows one at a time.

/** @import { Table } from "../types.js" */
import { ask } from "../dialog.js";
import { button, html } from "../dom.js";
import { dot } from "../money.js";
import { notify } from "../notices.js";
import { live, liveContent, liveText } from "../redraw.js";
import { explain, Refusal, request } from "../requests.js";
import { markActed } from "../taps.js";
import { _ } from "../words.js";

/** @param {string} id @param {boolean} admit */
async function answer(id, admit, overrule = false) {
  markActed({ sent: true });
  try {
    await request("/page/admit", { id, admit, overrule });
  } catch (error) {
    if (!(error instanceof Refusal && error.overrulable)) notify(explain(error));
    else if (await ask(error.message, _("Do it anyway"))) answer(id, admit, true);
  }
}

/** @param {Table} table @param {Table.Knock} knock */
function question({ seating }, { name, colour }) {
  const seated = seating.players.find((player) => player.name === name);
  const taken = seated?.phone ? _("Move to a new phone?") : _("Give the seat to a phone?");
  return [html("bdi", {}, dot(colour ?? seated?.colour), name), html("span", {}, colour ? _("Let them join?") : taken)];
}

/** @param {Table} table */
function holder(table) {
  const element = html("div", { role: "status" });
  return live(element, () => element.classList.toggle("rolling", table.state.rolling));
}

/** @param {Table} table */
export const createKnocks = (table) =>
  liveContent(
    holder(table),
    () => table.seating.waiting[0] ?? null,
    (knock) =>
      knock &&
      html(
        "div",
        { class: "knock" },
        html("p", {}, question(table, knock)),
        liveText(html("small"), () => table.seating.waiting.length > 1 && `+${table.seating.waiting.length - 1}`),
        button(_("Yes"), () => answer(knock.id, true), { class: "primary" }),
        button(_("No"), () => answer(knock.id, false)),
      ),
  );
