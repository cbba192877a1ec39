// Walks the host through what is plugged in, a device at a time.

/** @import { Child, Table } from "../types.js" */
/** @import { Settings } from "./types.js" */
import { openDialog } from "../dialog.js";
import { button, html } from "../dom.js";
import { choice } from "../forms.js";
import { notify } from "../notices.js";
import { liveContent, redraw } from "../redraw.js";
import { explain } from "../requests.js";
import { _, words } from "../words.js";
import { cameraSource } from "./fields.js";
import { pollWhileOpen } from "./polling.js";
import { loadSettings } from "./saving.js";
import { createNaturalVoice, speakerFields } from "./sound.js";
import { healthOf } from "./status.js";
import { createTrials } from "./trials.js";
import { createWledSearch } from "./wled.js";

const RELOAD_MS = 1000;
/** @param {string} sentence */
const text = (sentence) => html("p", {}, sentence);

// `devices` are always listed, and `extras` only if they are there.
/**
 * @param {Table} table @param {Settings} settings @param {ReturnType<typeof createTrials>} trials @param {Child} voice
 * @returns {{ title: string, content: Child, devices?: string[], extras?: string[], enter?: () => unknown }[]}
 */
function stepsFor(table, settings, trials, voice) {
  const wled = createWledSearch(table, settings);
  /** @param {string} language */
  const setLanguage = (language) => table.send({ type: "set", language });
  const { appliance } = settings;
  const hasKeys = appliance || ["numpad", "box", "keys"].some((name) => table.devices[name]?.condition === "ok");
  const hasSpeaker = appliance || table.devices.speaker?.condition === "ok";
  const steps = [
    {
      title: _("Welcome"),
      content: [
        html("img", { class: "mascot", src: "/static/horse.svg", alt: "" }),
        text(
          _(
            "A few steps check the sound, the lights and whatever else is plugged in. The game works without any of them.",
          ),
        ),
        choice(_("Language"), words.languages, () => table.state.preferences.language, setLanguage),
      ],
    },
    hasKeys && {
      title: _("Keys"),
      devices: ["numpad"],
      extras: ["box", "keys"],
      content: [text(_("Press some keys, and see them here. Enter is Next, and Backspace is Undo.")), trials.keys],
      enter: trials.testKeys,
    },
    {
      title: _("Sound"),
      devices: hasSpeaker ? ["speaker"] : [],
      content: [
        hasSpeaker ? speakerFields(settings) : text(_("Tap Sound on, here or on a phone, to hear the race called.")),
        voice,
      ],
    },
    {
      title: _("Lights"),
      devices: ["wled"],
      extras: ["box"],
      content: [
        text(_("If you have an LED strip with WLED, tap it here. It then shows the race.")),
        wled.element,
        trials.ruler,
      ],
      enter: wled.search,
    },
    // An installed companion finds its camera by itself.
    !appliance && {
      title: _("Camera"),
      devices: ["camera"],
      content: [text(_("A camera over the dice tray can read the throws.")), cameraSource(table, settings)],
    },
    {
      title: _("Ready to race"),
      extras: appliance ? ["camera", "display"] : [],
      content: [
        text(_("Enter starts a race. Throw the dice, and type the total. All else is under Settings in the menu.")),
        hasKeys && html("a", { class: "button", href: "/page/card", onclick: seen }, _("Print labels for the keys")),
      ],
    },
  ];
  return steps.filter((step) => step !== false);
}

// The link leaves the page, and so the sheet never closes.
const seen = () => navigator.sendBeacon("/page/first-visit");

/** @param {Table} table */
export async function open(table) {
  const body = html("div", { class: "stack" });
  const settings = await loadSettings(body).catch((error) => notify(explain(error)));
  if (!settings) return undefined;
  const [trials, voice] = [createTrials(table), createNaturalVoice()];
  const steps = stepsFor(table, settings, trials, voice.element);
  let at = 0;

  function devices() {
    const { devices = [], extras = [] } = steps[at];
    return [...devices, ...extras.filter((name) => ["ok", "fault"].includes(table.devices[name]?.condition))];
  }

  const finish = () => dialog.close();

  /** @param {number} step */
  function go(step) {
    at = step;
    // Keys that are being tried must not play.
    dialog.classList.remove("unasked");
    trials.end();
    redraw();
    steps[at].enter?.();
  }

  /** @param {HTMLElement} element @param {() => Child} build */
  const atEachStep = (element, build) => liveContent(element, () => at, build);
  const dialog = openDialog(
    _("What is plugged in"),
    atEachStep(html("h3"), () => `${at + 1}/${steps.length} ${steps[at].title}`),
    healthOf(table, devices),
    atEachStep(body, () => steps[at].content),
    atEachStep(html("div", { class: "moves" }), () => {
      const last = at === steps.length - 1;
      return [
        at ? button(_("Back"), () => go(at - 1)) : button(_("Skip"), finish),
        button(last ? _("Done") : _("Next"), last ? finish : () => go(at + 1), { class: "primary" }),
      ];
    }),
  );
  dialog.classList.add("walk");
  trials.renewWhileOpen(dialog);
  pollWhileOpen(dialog, RELOAD_MS, voice.reload);
  return dialog;
}
