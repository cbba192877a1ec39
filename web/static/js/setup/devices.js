// The set-up page. Each change is saved and takes effect at once.

import { openLiveDialog } from "../dialog.js";
import { button, html, show } from "../dom.js";
import { healthRows } from "../health.js";
import { notify } from "../notices.js";
import { redraw } from "../redraw.js";
import { explain } from "../requests.js";
import { _ } from "../words.js";
import { fieldsFor } from "./fields.js";
import { loadSettings } from "./saving.js";
import { createNaturalVoice, speakerFields } from "./sound.js";
import { arrangement, boxStrip } from "./strips.js";
import { createTrials } from "./trials.js";
import { createWledSearch } from "./wled.js";

const RELOAD_MS = 1000;

function keyFields(fields, wiring) {
  const wirings = { off: _("Off"), matrix: _("A 4x4 matrix"), buttons: _("Single buttons") };
  return [
    fields.choice(_("Wiring"), "keys.wiring", wirings),
    wiring === "matrix" && [
      fields.pins(_("GPIO of the rows"), "keys.rows"),
      fields.pins(_("GPIO of the columns"), "keys.columns"),
    ],
    wiring === "buttons" && fields.pins(_("GPIO of the buttons"), "keys.buttons"),
  ];
}

function wledFields(fields, { get, save, valuesOf }) {
  const [{ host, strip }, earlier] = [get("wled"), valuesOf("wled.host").at(-1)];
  const again = !host && earlier;
  return [
    fields.text(_("Address"), "wled.host"),
    again && button(_("Use {address} again", { address: again }), () => save("wled.host", again)),
    host && fields.tick(_("A layout of its own"), "wled.strip", [{}, null]),
    host && strip && arrangement(fields, "wled.strip", strip),
  ];
}

// Each device's fields, by its name in the table's health.
function deviceFields(settings) {
  const [fields, { get }] = [fieldsFor(settings), settings];
  // What only the settings file can name stays among the options, also while another is chosen.
  function pick(label, name, options) {
    const own = settings.valuesOf(name).filter((value) => !options[value]);
    return fields.choice(label, name, { ...options, ...Object.fromEntries(own.map((value) => [value, value])) });
  }
  const usual = { auto: _("Automatic"), off: _("Off") };
  const soundCards = Object.fromEntries([["", _("Automatic")], ...settings.cards().map((card) => [card, card])]);
  return {
    numpad: pick(_("Numpad"), "numpad.device", usual),
    wled: wledFields(fields, settings),
    box: [pick(_("USB port"), "box.port", usual), boxStrip(fields, get("strip"))],
    keys: keyFields(fields, get("keys.wiring")),
    display: [
      pick(_("Type"), "display.controller", { ...usual, ssd1306: "SSD1306", sh1106: "SH1106" }),
      fields.tick(_("Upside down"), "display.upside_down"),
    ],
    camera: pick(_("Type"), "camera.source", { ...usual, usb: "USB", pi: "Raspberry Pi" }),
    speaker: [
      pick(_("Voice"), "speaker.engine", { ...usual, "espeak-ng": "eSpeak NG", piper: "Piper" }),
      pick(_("Sound card"), "speaker.card", soundCards),
      speakerFields(settings),
    ],
    voice: [],
    ...(settings.appliance && {
      hotspot: fields.tick(_("Raise a hotspot when there is no known Wi-Fi"), "network.hotspot"),
    }),
  };
}

const shape = (body) =>
  [...body.querySelectorAll("[name], button")].map(({ name, textContent }) => name + textContent).join();

export async function open(table) {
  const sheet = html("div", { class: "stack" });
  const settings = await loadSettings(sheet, draw).catch((error) => notify(explain(error)));
  if (!settings) return;
  const [voice, wled] = [createNaturalVoice(), createWledSearch(settings)];
  const sections = Object.keys(deviceFields(settings)).map((name) => ({
    name,
    health: html("ul", { class: "devices" }),
    body: html("div", { class: "stack" }),
  }));

  // Fields are replaced only when they must be, so that a finger on one is not interrupted.
  function draw() {
    const all = deviceFields(settings);
    for (const { name, body } of sections) {
      const fresh = html("div", {}, all[name]);
      if (shape(fresh) !== shape(body)) show(body, [...fresh.children]);
    }
    wled.mark();
    redraw();
  }

  function showHealth() {
    for (const { name, health } of sections) show(health, healthRows({ [name]: table.devices[name] }));
  }

  const panel = ({ name, health, body }) =>
    html(
      "section",
      { class: "panel stack", "data-device": name },
      health,
      name === "wled" && wled.element,
      name === "voice" ? voice.element : body,
    );
  show(sheet, sections.map(panel));
  draw();
  const trials = createTrials(table);
  const dialog = openLiveDialog(_("Set-up"), showHealth, trials.content, sheet);
  trials.renew(dialog);
  if (!settings.get("wled.host")) wled.search();
  const follow = () =>
    voice.reload().then(() => setTimeout(() => dialog.open && settings.reload().then(follow), RELOAD_MS));
  follow();
}
