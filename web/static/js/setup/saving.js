// The companion's settings as Set-up knows them, and the changes that were not saved.

import { clearNote, labelOf, showNote } from "../field-errors.js";
import { notify } from "../notices.js";
import { explain, Refusal, request } from "../requests.js";
import { _ } from "../words.js";
import { createDisplaced } from "./displaced.js";

const PATH = "/page/settings";

const sectionOf = (name) => name.slice(0, name.lastIndexOf("."));

// From { "strip.leds": 60 } to { strip: { leds: 60 } }.
function nested(changes) {
  const all = {};
  for (const [name, value] of Object.entries(changes)) {
    const keys = name.split(".");
    keys.slice(0, -1).reduce((part, key) => (part[key] ??= {}), all)[keys.at(-1)] = value;
  }
  return all;
}

const shownIn = (input) =>
  input.type === "checkbox" ? (input.checked ? _("On") : _("Off")) : (input.selectedOptions?.[0].text ?? input.value);

// A setting goes by its path, which is also the name of its input in `sheet`.
export async function loadSettings(sheet, onChange) {
  let known = await request(PATH);
  let queue = Promise.resolve();
  let answers = 0;
  const unsaved = new Map();
  const inputNamed = (name) => sheet.querySelector(`[name="${name}"]`);
  const get = (name) => name.split(".").reduce((part, key) => part?.[key], known.settings);
  const displaced = createDisplaced(get);
  const send = (changes) => request(PATH, nested(displaced.completed(changes)));
  displaced.note();

  function forget(name) {
    if (unsaved.delete(name) && inputNamed(name)) clearNote(inputNamed(name));
  }

  sheet.addEventListener("input", ({ target }) => forget(target.name));

  function learn(answer) {
    known = answer;
    answers += 1;
    displaced.note();
    // Only the answer may have been lost.
    for (const [name, { value }] of unsaved) if (JSON.stringify(get(name)) === JSON.stringify(value)) forget(name);
    redraw();
  }

  function redraw() {
    onChange();
    for (const [name, { text }] of unsaved) if (inputNamed(name)) showNote(inputNamed(name), text);
  }

  // A sound value that does not fit its neighbours waits, and goes along with the next change to one of them.
  async function deliver(name, value) {
    const waiting = [...unsaved].filter(([other, { waits }]) => waits && sectionOf(other) === sectionOf(name));
    if (waiting.length) {
      const together = { ...Object.fromEntries(waiting.map(([other, { value }]) => [other, value])), [name]: value };
      try {
        return await send(together);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    return send({ [name]: value });
  }

  function save(name, value) {
    const entries = `${labelOf(inputNamed(name))}: ${shownIn(inputNamed(name)) || "–"}`;
    function fail(error) {
      const text = `${_("Not saved: {entries}.", { entries })} ${explain(error)}`;
      unsaved.set(name, { value, text, waits: Boolean(error.field) && !error.field.startsWith(name) });
      if (sheet.isConnected && inputNamed(name)) showNote(inputNamed(name), text);
      else notify(text);
      if (unsaved.get(name).waits) redraw();
    }
    return (queue = queue.then(() => (forget(name), deliver(name, value))).then(learn, fail));
  }

  // For what another host has changed. An answer that a save has overtaken is out of date.
  async function reload() {
    const before = answers;
    const answer = await request(PATH).catch(() => null);
    if (answer && answers === before) learn(answer);
  }

  // A value that waits for a neighbour to be changed, or else the saved one.
  const wanted = (name) => (unsaved.get(name)?.waits ? unsaved.get(name).value : get(name));

  return {
    get,
    wanted,
    save,
    reload,
    valuesOf: displaced.valuesOf,
    cards: () => known.cards,
    appliance: known.appliance,
  };
}
