// A sheet over the page. The browser's Back closes it.

import { button, html } from "./dom.js";
import { markActed } from "./taps.js";
import { _ } from "./words.js";

// One entry in the browser's history stands for all the open sheets.
let leaving = false;

function sheetsChanged() {
  dispatchEvent(new Event("sheets"));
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

export function openDialog(title, ...content) {
  const close = button("✕", () => dialog.close(), { class: "round", "aria-label": _("Close") });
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

// `update` is called now, and whenever the table or a device changes while the dialog is open.
export function openLiveDialog(title, update, ...content) {
  const dialog = openDialog(title, ...content);
  dialog.addEventListener("news", () => update());
  update();
  return dialog;
}

// Resolves to whether the table went ahead.
export const ask = (question, label) =>
  new Promise((resolve) => {
    const dialog = openDialog(
      _("Are you sure?"),
      html("p", {}, question),
      button(label, () => dialog.close("yes")),
    );
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });

const dialogs = () => [...document.querySelectorAll("dialog[open]")];

export const refreshDialogs = () => dialogs().forEach((dialog) => dialog.dispatchEvent(new Event("news")));

export const closeDialogs = () => dialogs().forEach((dialog) => dialog.close());
