// Form controls with their labels.

import { html } from "./dom.js";

// How long a control may show what was tapped before the table has said so.
const GRACE_MS = 600;
const TYPING = {};

export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

// A control whose value is given as a function shows what that gives, whatever was tapped.
function bind(control, property, value, change) {
  const live = typeof value === "function";
  // The edit that the table has not answered yet, if any.
  let hope = null;
  function refresh() {
    const wanted = value() ?? "";
    if (!hope && String(control[property]) !== String(wanted)) control[property] = wanted;
  }
  const settle = (own) => hope === own && ((hope = null), refresh());
  control.onchange = () => {
    const own = (hope = {});
    const answer = change?.(control[property]);
    if (!live) return;
    setTimeout(settle, GRACE_MS, own);
    Promise.resolve(answer).then(() => settle(own));
  };
  if (live) {
    control.dataset.live = "";
    control.addEventListener("news", refresh);
    control.addEventListener("input", () => (hope = TYPING));
    control.addEventListener("blur", () => settle(TYPING));
    refresh();
  }
  return control;
}

export const refreshControls = () =>
  document.querySelectorAll("[data-live]").forEach((control) => control.dispatchEvent(new Event("news")));

export function select(options, chosen, choose, properties = {}) {
  const items = Object.entries(options).map(([value, text]) =>
    html("option", { value, selected: value === String(chosen) }, text),
  );
  return bind(html("select", properties, items), "value", chosen, choose);
}

export const choice = (label, options, chosen, choose, properties) =>
  field(label, select(options, chosen, choose, properties));

export const tick = (label, checked, change, properties) =>
  field(
    label,
    bind(html("input", { type: "checkbox", checked: checked === true, ...properties }), "checked", checked, change),
  );

// Text or a number of the table's, which is sent on leaving the input.
export const liveInput = (value, change, properties) => bind(html("input", properties), "value", value, change);

// From 0, which is off, to 100.
export const volume = (label, value, change, properties) =>
  field(
    label,
    liveInput(value, (level) => change(Number(level)), { type: "range", min: 0, max: 100, step: 5, ...properties }),
  );

export function form(submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return html("form", { class: "stack", onsubmit }, content);
}
