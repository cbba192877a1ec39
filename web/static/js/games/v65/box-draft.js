// A form about a part of the box, in which another phone may save something while it is open.

/** @import { Table } from "./types.js" */
import { showBeside } from "../../field-errors.js";
import { live } from "../../redraw.js";
import { _ } from "../../words.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Input */
/** @typedef {(box: V65.Box) => string | number | null | undefined} Read */
/** @typedef {{ input: Input, read: Read, shown: string }} Field */

/** @param {Field} field */
const wordsFor = ({ input, shown }) =>
  (input instanceof HTMLSelectElement ? [...input.options].find(({ value }) => value === shown)?.text : shown) || "–";

/** @param {Table} table */
export function createDraft(table) {
  /** @type {Field[]} */
  const fields = [];
  /** @param {Field} field */
  const stored = ({ read }) => String(read(table.state.box) ?? "");

  /**
   * Until it is edited, the input shows what `read` finds in the box.
   * @template {Input} I @param {I} input @param {Read} read
   */
  function follow(input, read) {
    const field = { input, read, shown: "" };
    fields.push(field);
    restart(input);
    return live(input, () => input.value === field.shown && restart(input));
  }

  /** @param {Input} input */
  function restart(input) {
    for (const field of fields.filter((one) => one.input === input)) {
      field.shown = stored(field);
      if (input.value !== field.shown) input.value = field.shown;
    }
  }

  // The host's edit goes over what somebody else has saved only once that has been shown. A player's never does.
  /** @param {Omit<V65.Sent.Copy, "type" | "player">} changes */
  async function save(changes) {
    const isOvertaken = (/** @type {Field} */ field) => ![field.shown, field.input.value].includes(stored(field));
    const overtaken = table.isHost ? fields.filter(isOvertaken) : [];
    for (const field of overtaken) {
      field.shown = stored(field);
      const value = wordsFor(field);
      showBeside(field.input, _("Somebody has just saved {value} here. Save again to replace it.", { value }));
    }
    const player = table.isHost ? undefined : table.seat;
    const taken = !overtaken.length && (await table.send({ type: "copy", ...changes, player }));
    if (taken) fields.forEach(({ input }) => restart(input));
    return taken;
  }

  return { follow, save };
}
