// What would else need a terminal: saving and restoring, changing Wi-Fi, flashing the Pico, and a report for a bug.

import { ask, openDialog } from "../dialog.js";
import { button, html, show } from "../dom.js";
import { showRefusal } from "../field-errors.js";
import { field, form } from "../forms.js";
import { explain, request } from "../requests.js";
import { _ } from "../words.js";
import { open as openFirstVisit } from "./first-visit.js";

const MAX_BYTES = 40e6;
const RELOAD_MS = 1000;
const SLOW_MS = 600000;

const panel = (title, ...content) => html("section", { class: "panel stack" }, html("h3", {}, title), content);
const aside = (text) => html("p", { class: "aside" }, text);
const download = (href, text) => html("a", { class: "button", href, download: "" }, text);

function createOutcome() {
  const element = html("div", { class: "stack outcome", role: "status" });
  let shown;
  function draw({ state, text }) {
    if (shown === (shown = state + text)) return;
    const line = text && html("p", { class: state === "failed" ? "field-error" : "advice" }, text);
    show(element, line, state === "busy" && html("progress", { "aria-label": text }));
  }
  return { element, draw, fail: (error) => draw({ state: "failed", text: explain(error) }) };
}

function savingPanel() {
  const outcome = createOutcome();
  const picker = html("input", { type: "file", hidden: true, onchange: restore });

  async function restore() {
    const [file] = picker.files;
    picker.value = "";
    if (!file) return;
    if (file.size > MAX_BYTES)
      return outcome.draw({ state: "failed", text: _("This is larger than the limit of 40 MB.") });
    const question = _("The games and settings in {file} take the place of those that are here now.", {
      file: file.name,
    });
    if (!(await ask(question, _("Restore")))) return;
    outcome.draw({ state: "busy", text: _("Checking the file…") });
    try {
      const { left } = await request("/page/backup", file, SLOW_MS);
      const names = left.join(", ");
      const kept = names && _("These name a file or a program, and stay as they were: {names}.", { names });
      sessionStorage.setItem("notice", [_("The games and settings are restored."), kept].filter(Boolean).join(" "));
      outcome.draw({ state: "busy", text: _("Starting again…") });
      setTimeout(reloadWhenBack, RELOAD_MS);
    } catch (error) {
      outcome.fail(error);
    }
  }

  return panel(
    _("Games and settings"),
    download("/page/backup", _("Save all as one file")),
    button(_("Restore from a file"), () => picker.click()),
    picker,
    outcome.element,
  );
}

const reloadWhenBack = () =>
  request("/page/restarting").then(
    ({ restarting }) => (restarting ? setTimeout(reloadWhenBack, RELOAD_MS) : location.assign("/")),
    (error) => (error.status ? location.assign("/") : setTimeout(reloadWhenBack, RELOAD_MS)),
  );

function wifiPanel(outcome) {
  const typing = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const name = html("input", { name: "name", maxlength: 32, required: true, list: "networks", ...typing });
  const password = html("input", { name: "password", maxlength: 64, ...typing });
  const inReach = html("datalist", { id: "networks" });
  const submit = html("button", {}, _("Join"));
  request("/page/wifi", undefined, SLOW_MS).then(
    ({ networks }) =>
      show(
        inReach,
        networks.map((value) => html("option", { value })),
      ),
    () => {}, // the name can be typed
  );

  async function join() {
    const question = _(
      "Phones lose the companion until they are on {name} too. The speaker says the new address. If joining fails, the companion comes back here.",
      { name: name.value },
    );
    if (!(await ask(question, _("Join")))) return;
    request("/page/wifi", { name: name.value, password: password.value }).then(
      ({ wifi }) => outcome.draw(wifi),
      (error) => showRefusal(error, submit),
    );
  }

  const fields = form(join, field(_("Name"), name), inReach, field(_("Password"), password), submit);
  return panel(_("Another Wi-Fi"), fields, outcome.element);
}

export function open(table) {
  const [flash, wifi, refusal] = [createOutcome(), createOutcome(), createOutcome()];
  function flashPico() {
    refusal.draw({});
    request("/page/flash", {}).then((chores) => flash.draw(chores.flash), refusal.fail);
  }
  const dialog = openDialog(
    _("Maintenance"),
    button(_("What is plugged in"), () => openFirstVisit(table)),
    savingPanel(),
    table.canShutDown && wifiPanel(wifi),
    panel(_("Button box"), button(_("Flash the Pico"), flashPico), refusal.element, flash.element),
    panel(
      _("Something is wrong"),
      download("/page/bug-report", _("Save a report for a bug")),
      aside(_("It holds the present game with its names, the settings and the log, and no code or password.")),
    ),
  );
  async function follow() {
    const chores = await request("/page/chores").catch(() => null);
    for (const [name, outcome] of chores ? Object.entries({ flash, wifi }) : []) outcome.draw(chores[name]);
    if (dialog.open) setTimeout(follow, RELOAD_MS);
  }
  follow();
}
