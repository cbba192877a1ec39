// Form controls with their labels.

/** @import { Child, Properties } from "./types.js" */
import { html } from "./dom.js";
import { live } from "./redraw.js";

/** @template T @typedef {T | null | undefined | (() => T | null | undefined)} Value */
/** @template T @typedef {(value: T) => unknown} Change */

// How long a control may show what was tapped before the table has said so.
const GRACE_MS = 600;
const TYPING = {};

/** @param {Child} label @param {Child} control */
export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/**
 * Given a function as its `value`, a control shows what that gives at every redraw, whatever was tapped.
 * @template {"value" | "checked"} P @template {HTMLElement & Record<P, string | boolean>} C
 * @param {C} control @param {P} property @param {Value<string | number | boolean>} value @param {Change<C[P]>} [change]
 */
function bind(control, property, value, change) {
  if (typeof value !== "function") {
    control.onchange = () => void change?.(control[property]);
    return control;
  }
  // The edit that the table has not answered yet, if any.
  /** @type {object | null} */
  let hope = null;
  const refresh = () => {
    const wanted = value() ?? "";
    if (!hope && String(control[property]) !== String(wanted)) Object.assign(control, { [property]: wanted });
  };
  /** @param {object} own */
  const settle = (own) => hope === own && ((hope = null), refresh());
  control.onchange = () => {
    const own = (hope = {});
    const answer = change?.(control[property]);
    setTimeout(settle, GRACE_MS, own);
    Promise.resolve(answer).then(() => settle(own));
  };
  control.addEventListener("input", () => (hope = TYPING));
  control.addEventListener("blur", () => settle(TYPING));
  refresh();
  return live(control, refresh);
}

/**
 * @template {string} Key @param {Record<Key, string>} options @param {Value<string | number>} [chosen]
 * @param {Change<Key>} [choose] @param {Properties} properties
 */
export function select(options, chosen, choose, properties = {}) {
  const items = Object.entries(options).map(([value, text]) =>
    html("option", { value, selected: value === String(chosen) }, text),
  );
  return bind(html("select", properties, items), "value", chosen, (key) => choose?.(/** @type {Key} */ (key)));
}

/**
 * @template {string} Key @param {Child} label @param {Record<Key, string>} options
 * @param {Value<string | number>} [chosen] @param {Change<Key>} [choose] @param {Properties} [properties]
 */
export const choice = (label, options, chosen, choose, properties) =>
  field(label, select(options, chosen, choose, properties));

/** @param {Child} label @param {Value<boolean>} checked @param {Change<boolean>} [change] @param {Properties} [properties] */
export const tick = (label, checked, change, properties) =>
  field(
    label,
    bind(html("input", { type: "checkbox", checked: checked === true, ...properties }), "checked", checked, change),
  );

// Text or a number of the table's, which is sent on leaving the input.
/** @param {Value<string | number>} value @param {Change<string>} change @param {Properties} [properties] */
export const liveInput = (value, change, properties) => bind(html("input", properties), "value", value, change);

// From 0, which is off, to 100.
/** @param {Child} label @param {Value<number>} value @param {Change<number>} change @param {Properties} [properties] */
export const volume = (label, value, change, properties) =>
  field(
    label,
    liveInput(value, (level) => change(Number(level)), { type: "range", min: 0, max: 100, step: 5, ...properties }),
  );

/** @param {() => unknown} submit @param {Child[]} content */
export function form(submit, ...content) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return html("form", { class: "stack", onsubmit }, content);
}
