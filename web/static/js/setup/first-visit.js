// Walks the host through what is plugged in, a device at a time.

import { openLiveDialog } from "../dialog.js";
import { button, html, show } from "../dom.js";
import { choice } from "../forms.js";
import { healthRows } from "../health.js";
import { notify } from "../notices.js";
import { redraw } from "../redraw.js";
import { explain, request } from "../requests.js";
import { _, words } from "../words.js";
import { loadSettings } from "./saving.js";
import { createNaturalVoice, speakerFields } from "./sound.js";
import { createTrials } from "./trials.js";
import { createWledSearch } from "./wled.js";

const RELOAD_MS = 1000;
const text = (sentence) => html("p", {}, sentence);

// `devices` are always listed, and `extras` only if they are there.
function stepsFor(table, settings, { trials, voice, wled }) {
  const setLanguage = (language) => table.send({ type: "set", language });
  return [
    {
      title: _("Welcome"),
      content: [
        text(_("A few steps check the keys, the sound and the lights. The game works without any of them.")),
        choice(_("Language"), words.languages, () => table.state.preferences.language, setLanguage),
      ],
    },
    {
      title: _("Keys"),
      devices: ["numpad"],
      extras: ["box", "keys"],
      content: [text(_("Press some keys, and see them here. Enter is Next, and Backspace is Undo.")), trials.keys],
      enter: trials.testKeys,
    },
    { title: _("Sound"), devices: ["speaker"], content: [speakerFields(settings), voice.element] },
    {
      title: _("Lights"),
      devices: ["wled"],
      extras: ["box"],
      content: [text(_("Tap the WLED that lies on your table.")), wled.element, trials.ruler],
      enter: wled.search,
    },
    {
      title: _("Ready to race"),
      extras: ["camera", "display"],
      content: [
        text(_("Enter starts a race. Throw the dice, and type the total. All else is under Set-up in the menu.")),
        html("a", { class: "button", href: "/page/card", onclick: seen }, _("Print labels for the keys")),
      ],
    },
  ];
}

const seen = () => navigator.sendBeacon("/page/first-visit");

export async function open(table) {
  const body = html("div", { class: "stack" });
  const settings = await loadSettings(body, redraw).catch((error) => notify(explain(error)));
  if (!settings) return;
  const parts = { trials: createTrials(table), voice: createNaturalVoice(), wled: createWledSearch(settings) };
  const steps = stepsFor(table, settings, parts);
  const [heading, health] = [html("h3"), html("ul", { class: "devices" })];
  const moves = html("div", { class: "moves" });
  let at = 0;

  function showHealth() {
    const { devices = [], extras = [] } = steps[at];
    const there = extras.filter((name) => ["ok", "fault"].includes(table.devices[name]?.condition));
    show(health, healthRows([...devices, ...there].map((name) => table.devices[name]).filter(Boolean)));
  }

  function finish() {
    seen();
    dialog.close();
  }

  function go(step) {
    at = step;
    parts.trials.end();
    heading.textContent = `${at + 1}/${steps.length} ${steps[at].title}`;
    show(body, steps[at].content);
    const last = at === steps.length - 1;
    show(
      moves,
      at ? button(_("Back"), () => go(at - 1)) : button(_("Skip"), finish),
      button(last ? _("Done") : _("Next"), last ? finish : () => go(at + 1), { class: "primary" }),
    );
    showHealth();
    steps[at].enter?.();
  }

  const dialog = openLiveDialog(_("What is plugged in"), showHealth, heading, health, body, moves);
  go(0);
  parts.trials.renew(dialog);
  const follow = () => parts.voice.reload().then(() => setTimeout(() => dialog.open && follow(), RELOAD_MS));
  follow();
}

// By itself on an installed companion, until a host has gone through it or skipped it.
export async function offer(table) {
  const { due } = await request("/page/first-visit");
  if (due && table.state.race.status === "waiting" && !document.querySelector("dialog[open]")) open(table);
}
