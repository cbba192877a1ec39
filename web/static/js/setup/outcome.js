// The line that tells how a slow job is going, and how it ended.

import { html, show } from "../dom.js";
import { explain } from "../requests.js";

export function createOutcome() {
  const element = html("div", { class: "stack outcome", role: "status" });
  let shown = "";
  /** @param {{ state?: string, text?: string }} progress */
  function draw({ state, text }) {
    if (shown === (shown = `${state} ${text}`)) return;
    const line = text && html("p", { class: state === "failed" ? "field-error" : "advice" }, text);
    show(element, line, state === "busy" && html("progress", { "aria-label": text }));
  }
  /** @param {unknown} error */
  const fail = (error) => draw({ state: "failed", text: explain(error) });
  return { element, draw, fail };
}
