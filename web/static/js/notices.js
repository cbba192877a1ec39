// Short messages that come and go.

import { html } from "./dom.js";

const SHOWN_MS = 5000;
/** @type {HTMLElement | undefined} */
let notice;
let timer = 0;

/** @param {string} text */
export function notify(text) {
  clearTimeout(timer);
  notice?.remove();
  notice = html("p", { class: "notice", role: "alert" }, text);
  // An open dialog covers all that is outside it.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(notice);
  timer = setTimeout(() => notice?.remove(), SHOWN_MS);
}
