// Form controls with their labels.

import { html } from "./dom.js";

// How long a control may show what was tapped before the table has said so.
const GRACE_MS = 600;

export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

// A control whose value is given as a function shows what that gives, whatever was tapped.
function bind(control, property, value, change) {
  const live = typeof value === "function";
  let hoping = false;
  const refresh = () => hoping || (control[property] = value() ?? "");
  const settle = () => ((hoping = false), refresh());
  control.onchange = () => {
    hoping = live;
    const answer = change?.(control[property]);
    if (!live) return;
    const timer = setTimeout(settle, GRACE_MS);
    Promise.resolve(answer).then(() => (clearTimeout(timer), settle()));
  };
  if (live) {
    control.dataset.live = "";
    control.addEventListener("news", refresh);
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

export const choice = (label, options, chosen, choose) => field(label, select(options, chosen, choose));

export const tick = (label, checked, change) =>
  field(label, bind(html("input", { type: "checkbox", checked: checked === true }), "checked", checked, change));

export function form(submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return html("form", { class: "stack", onsubmit }, content);
}
