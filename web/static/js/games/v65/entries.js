// Boxes whose figure is booked on leaving them. Each shows what is booked, also after an undo or a refusal.

import { liveInput } from "../../forms.js";

let underWay = Promise.resolve(true);

// Resolves to whether the entry that was being booked just now was taken.
export const booked = () => underWay;

// `command` makes the command of what was typed.
export function bookedInput(table, read, command, properties) {
  let seen;
  function book(typed) {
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
  return liveInput(() => read(table.state), book, { ...usual, ...properties });
}
