// Boxes for figures. One that is booked on leaving it shows what is booked, also after an undo or a refusal.

/** @import { Properties } from "../../types.js" */
/** @import { Command, Table } from "./types.js" */
import { html } from "../../dom.js";
import { liveInput } from "../../forms.js";

// Sent in place of what is no number, since its refusal gives the range.
export const OUT_OF_RANGE = -1;

/** @param {number | null} value @param {Properties} properties */
export const amountInput = (value, properties = {}) =>
  html("input", { inputmode: "decimal", maxlength: 40, autocomplete: "off", value: value ?? undefined, ...properties });

let underWay = Promise.resolve(true);

// Resolves to whether the entry that was being booked just now was taken.
export const booked = () => underWay;

/**
 * @param {Table} table @param {() => string | number | null | undefined} read
 * @param {(typed: string) => Command} command @param {Properties} properties
 */
export function bookedInput(table, read, command, properties) {
  /** @type {number | undefined} */
  let seen;
  /** @param {string} typed */
  function book(typed) {
    /** @type {Promise<boolean>} */
    const booking = table.send({ ...command(typed.trim()), ...(seen && { seen }) }).then((taken) => {
      // A tap on the next step comes a moment after the box is left, and must still learn of a refusal.
      setTimeout(() => underWay === booking && (underWay = Promise.resolve(true)), 500);
      return taken;
    });
    seen = undefined;
    return (underWay = booking);
  }
  // What somebody else books from the first keystroke on is hidden by the typing.
  const oninput = () => (seen ??= table.state.seq);
  const onblur = () => (seen = undefined);
  const usual = { inputmode: "decimal", maxlength: 40, autocomplete: "off", oninput, onblur };
  return liveInput(read, book, { ...usual, ...properties });
}
