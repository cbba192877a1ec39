// The set-up page. Each change is saved and takes effect at once.

import { openLiveDialog } from "../dialog.js";
import { html, show } from "../dom.js";
import { choice, field, tick } from "../forms.js";
import { healthRows } from "../health.js";
import { notify } from "../notices.js";
import { explain, request } from "../requests.js";
import { _ } from "../words.js";
import { arrangement, boxStrip } from "./strips.js";

const TRIAL_MS = 300;

const text = (label, value, change) =>
  field(label, html("input", { value, autocapitalize: "none", onchange: ({ target }) => change(target.value.trim()) }));

// What only the settings file can name stays among the options.
const pick = (label, options, chosen, choose) =>
  choice(label, { ...options, [chosen]: options[chosen] ?? chosen }, chosen, choose);

function keyFields(keys, change) {
  const pins = (label, name) =>
    text(label, keys[name].join(" "), (typed) =>
      change({ [name]: typed ? (typed.match(/\d+/g) ?? []).map(Number) : null }),
    );
  const wirings = { off: _("Off"), matrix: _("A 4x4 matrix"), buttons: _("Single buttons") };
  return [
    choice(_("Wiring"), wirings, keys.wiring, (wiring) => change({ wiring })),
    keys.wiring === "matrix" && [pins(_("GPIO of the rows"), "rows"), pins(_("GPIO of the columns"), "columns")],
    keys.wiring === "buttons" && pins(_("GPIO of the buttons"), "buttons"),
  ];
}

function wledFields({ host, strip }, change) {
  return [
    text(_("Address"), host ?? "", (typed) => change({ host: typed || null })),
    host && tick(_("A layout of its own"), Boolean(strip), (own) => change({ strip: own ? {} : null })),
    host && strip && arrangement(strip, (changes) => change({ strip: changes })),
  ];
}

// Each device's fields, by its name in the table's health.
function fields({ settings, cards, appliance }, save) {
  const within = (section) => (changes) => save({ [section]: changes });
  const one = (section, name) => (value) => save({ [section]: { [name]: value } });
  const usual = { auto: _("Automatic"), off: _("Off") };
  const { box, strip, wled, keys, display, camera, speaker, network } = settings;
  const soundCards = Object.fromEntries([["", _("Automatic")], ...cards.map((card) => [card, card])]);
  return {
    box: [pick(_("USB port"), usual, box.port, one("box", "port")), boxStrip(strip, within("strip"))],
    wled: wledFields(wled, within("wled")),
    keys: keyFields(keys, within("keys")),
    display: [
      pick(
        _("Type"),
        { ...usual, ssd1306: "SSD1306", sh1106: "SH1106" },
        display.controller,
        one("display", "controller"),
      ),
      tick(_("Upside down"), display.upside_down, one("display", "upside_down")),
    ],
    camera: pick(_("Type"), { ...usual, usb: "USB", pi: "Raspberry Pi" }, camera.source, one("camera", "source")),
    speaker: [
      pick(
        _("Voice"),
        { ...usual, "espeak-ng": "eSpeak NG", piper: "Piper" },
        speaker.engine,
        one("speaker", "engine"),
      ),
      pick(_("Sound card"), soundCards, speaker.card ?? "", (card) => save({ speaker: { card: card || null } })),
    ],
    ...(appliance && {
      hotspot: tick(_("Raise a hotspot when there is no known Wi-Fi"), network.hotspot, one("network", "hotspot")),
    }),
  };
}

// The ruler and the key test last only while this asks for them, and end if a race starts.
function trials(table) {
  const [ruler, keys] = [html("input", { type: "checkbox" }), html("input", { type: "checkbox" })];
  const pressed = html("p", { class: "advice", "aria-live": "polite" });
  const names = { undo: _("Undo"), next: _("Next"), "shut-down": _("Shut down") };
  let status = table.state.race.status;
  let asked = false;
  async function renew(dialog) {
    if (!dialog.open || (status !== "running" && table.state.race.status === "running"))
      ruler.checked = keys.checked = false;
    status = table.state.race.status;
    const wanted = ruler.checked || keys.checked;
    if (wanted || asked) {
      const seen = await request("/page/trial", { ruler: ruler.checked, keys: keys.checked }).catch(() => ({
        keys: [],
      }));
      pressed.textContent = seen.keys.map((key) => names[key] ?? key.toUpperCase()).join(" · ");
    }
    asked = wanted;
    if (dialog.open || asked) setTimeout(renew, TRIAL_MS, dialog);
  }
  const hint = _("Move the strip, or change its numbers, until green is at the gate and blue at the finish.");
  const content = [
    field(_("Line the strip up"), ruler),
    html("p", { class: "aside" }, hint),
    field(_("Test the keys: presses do not count"), keys),
    pressed,
  ];
  return { content, renew };
}

export async function open(table) {
  let known = await request("/page/settings").catch((error) => notify(explain(error)));
  if (!known) return;
  const sections = Object.keys(fields(known, save)).map((name) => ({
    name,
    health: html("ul", { class: "devices" }),
    body: html("div", { class: "stack" }),
  }));
  const shape = (body) => [...body.querySelectorAll("span")].map((label) => label.textContent).join();
  let saving = Promise.resolve();

  function save(changes) {
    saving = saving
      .then(() => request("/page/settings", changes))
      .then(
        (answer) => draw((known = answer), /"layout"|"reversed"/.test(JSON.stringify(changes))),
        (error) => {
          notify(explain(error));
          draw(known, true);
        },
      );
  }

  // Fields are replaced only when they must be, so that a finger on one is not interrupted.
  function draw(settings, always) {
    const all = fields(settings, save);
    for (const { name, body } of sections) {
      const fresh = html("div", {}, all[name]);
      if (always || shape(fresh) !== shape(body)) show(body, [...fresh.children]);
    }
  }

  function showHealth() {
    for (const { name, health } of sections) show(health, healthRows({ [name]: table.devices[name] }));
  }

  const trial = trials(table);
  draw(known, true);
  const panels = sections.map(({ name, health, body }) =>
    html("section", { class: "panel stack", "data-device": name }, health, body),
  );
  trial.renew(openLiveDialog(_("Set-up"), showHealth, trial.content, panels));
}
