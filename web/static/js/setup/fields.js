// Set-up's controls. Each shows one of the companion's settings, by its path, and saves a change at once.

import { button, html } from "../dom.js";
import { choice, field, liveInput, tick } from "../forms.js";

// What is no number goes as typed, and comes back with the range.
const asNumber = (typed) => (/^-?\d{1,9}$/.test(typed) ? Number(typed) : typed);

export function fieldsFor({ get, wanted, save }) {
  const input = (name, read, properties, shown = (value) => value) =>
    liveInput(
      () => shown(get(name)),
      (typed) => save(name, read(typed.trim())),
      { name, maxlength: 253, autocapitalize: "none", autocomplete: "off", ...properties },
    );

  // A number with a key on either side, to nudge it while looking at the strip.
  function stepper(label, name, step = 1) {
    const number = input(name, asNumber, { type: "number", inputmode: "numeric", "aria-label": label });
    const nudge = (sign, by) =>
      button(
        sign,
        () => {
          number.value = Math.max(0, Number(number.value) + by);
          number.dispatchEvent(new Event("change"));
        },
        { class: "round", "aria-label": `${label} ${sign}` },
      );
    const content = [html("span", {}, label), nudge("−", -step), number, nudge("+", step)];
    return html("div", { class: "field stepper" }, content);
  }

  const pinsIn = (typed) => (typed ? (typed.match(/[^\s,;[\]]+/g) ?? []).map(asNumber) : null);

  return {
    wanted,
    stepper,
    text: (label, name) =>
      field(
        label,
        input(name, (typed) => typed || null),
      ),
    optionalNumber: (label, name, placeholder) =>
      field(
        label,
        input(name, (typed) => (typed ? asNumber(typed) : null), { inputmode: "numeric", placeholder }),
      ),
    pins: (label, name) =>
      field(
        label,
        input(name, pinsIn, {}, (pins) => pins.join(" ")),
      ),
    choice: (label, name, options, read = (chosen) => chosen || null) =>
      choice(
        label,
        options,
        () => get(name),
        (chosen) => save(name, read(chosen)),
        { name },
      ),
    // `values` are what a tick and its absence stand for.
    tick: (label, name, values = [true, false]) =>
      tick(
        label,
        () => Boolean(get(name)),
        (on) => save(name, values[on ? 0 : 1]),
        { name },
      ),
  };
}
