// The throws of a race. The host can mend any, or enter its trot card late.

/** @import { Named, Send, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { createMissedRollChoice } from "../../missed-roll.js";
import { signed } from "../../money.js";
import { liveContent, liveText, shownWhile } from "../../redraw.js";
import { _, ngettext } from "../../words.js";
import { cardKeys, trotKeys } from "./keypad.js";
import { hosts } from "./seat.js";

/** @param {Table} table @param {number} roll @param {V65.LogEntry} entry @param {number} [race] */
function openThrow(table, roll, { horse, card }, race) {
  const seen = table.state.seq;
  /** @type {Send} */
  const mend = (command) => (dialog.close(), table.send({ ...command, race, seen }));
  const { element: choice, isMissed } = createMissedRollChoice();
  /** @param {number} trot */
  const insert = (trot) => (dialog.close(), table.send({ type: "insert", roll, trot, seen }));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    `${_("Roll {roll}", { roll })}: ${horse}`,
    !race && choice,
    html("p", {}, _("Press what the trot die shows.")),
    html(
      "div",
      { class: "keys" },
      trotKeys((trot) => (isMissed() ? insert(trot) : mend({ type: "correct", roll, trot }))),
    ),
    html("h3", {}, _("Trot card")),
    cardKeys(table, () => ({ roll, card }), mend),
    button(_("Not a move"), () => mend({ type: "strike", roll })),
  );
}

/** @param {NonNullable<V65.LogEntry["card"]>} card */
const cardMark = ([by, effect]) =>
  `${by || !effect ? signed(by) : ""}${effect ? { miss: "❚❚", out: "✕" }[effect] : ""}`;

/**
 * Newest first.
 * @param {Table} table @param {V65.LogEntry[]} log @param {Named[]} horses @param {number[]} cardsDue
 * @param {number} [race] Given for an earlier one.
 */
export function throwChips(table, log, horses, cardsDue, race) {
  const chips = log.map((entry, index) => {
    const [{ horse, trot, card }, roll] = [entry, index + 1];
    const mark = cardsDue.includes(roll) ? "?" : card && cardMark(card);
    const name = html("span", { class: "unseen" }, `${_("Roll {roll}", { roll })}, ${horse}: `);
    const content = [name, html("small", { "aria-hidden": "true" }, roll), trot ?? "?", mark && html("em", {}, mark)];
    const look = { class: "chip", "data-player": horses.find((one) => one.name === horse)?.colour };
    const open = () => openThrow(table, roll, entry, race);
    return html("li", {}, hosts(table) ? button(content, open, look) : html("span", look, content));
  });
  return chips.reverse();
}

/** @param {Table} table */
export function createLog(table) {
  function read() {
    const { log, trotters, cards_due: due } = table.state.race;
    return { log, due, horses: trotters.map(({ name, colour }) => ({ name, colour })) };
  }
  const element = html(
    "section",
    { class: "log panel" },
    liveText(html("h2"), () => ngettext("{count} roll", "{count} rolls", table.state.race.log.length)),
    liveContent(html("ol", { reversed: true }), read, ({ log, horses, due }) => throwChips(table, log, horses, due)),
  );
  return shownWhile(element, () => table.state.race.log.length);
}
