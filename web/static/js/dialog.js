// A sheet over the page. The browser's Back closes it.

/** @import { Child, Table } from "./types.js" */
import { button, html } from "./dom.js";
import { notFetched } from "./lost-modules.js";
import { redraw } from "./redraw.js";
import { isInUse, markActed } from "./taps.js";
import { _ } from "./words.js";

// One entry in the browser's history stands for all the open sheets.
let leaving = false;
// Or closing a sheet would undo the scroll to the top that its command has just caused.
history.scrollRestoration = "manual";

function sheetsChanged() {
  redraw();
  if (leaving || Boolean(history.state?.sheets) === dialogs().length > 0) return;
  if (dialogs().length) return history.pushState({ sheets: true }, "");
  leaving = true;
  history.back();
}

addEventListener("popstate", () => {
  if (!leaving) dialogs().pop()?.close();
  leaving = false;
  sheetsChanged();
});

// A sheet that must be fetched leaves time for a second tap on its key, which would open it twice.
/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const twin = dialogs().pop();
  const dialog = stackDialog(title, ...content);
  if (twin?.getAttribute("aria-label") === title && !isInUse(twin)) twin.close();
  return dialog;
}

/** @param {string} title @param {Child[]} content */
function stackDialog(title, ...content) {
  const close = button("✕", () => dialog.close(), { class: "round", "aria-label": _("Close") });
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    {
      "aria-label": title,
      onclose() {
        sheetsChanged();
        dialog.remove();
      },
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    html("div", { class: "sheet" }, html("div", { class: "sheet-head" }, html("h2", {}, title), close), content),
  );
  document.body.append(dialog);
  dialog.showModal();
  markActed({ sent: false });
  sheetsChanged();
  return dialog;
}

// Few phones ever need the sheets in setup/, so each is fetched at the tap.
/** @param {string} name @param {Table} table */
export const fetchSheet = (name, table) =>
  import(`./setup/${name}.js`).then(
    (/** @type {{ open(table: Table): unknown }} */ sheet) => sheet.open(table),
    notFetched,
  );

// Resolves to whether the table went ahead.
/** @param {Child} question @param {string} label @returns {Promise<boolean>} */
export const ask = (question, label) =>
  new Promise((resolve) => {
    const dialog = stackDialog(
      _("Are you sure?"),
      html("p", {}, question),
      button(label, () => dialog.close("yes")),
    );
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });

const dialogs = () => [...document.querySelectorAll("dialog")].filter(({ open }) => open);

export const closeDialogs = () => dialogs().forEach((dialog) => dialog.close());
