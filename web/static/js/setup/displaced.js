// Holds what choices have displaced while Set-up is open, and brings it back when one is reversed.

const STRIPS = ["strip", "wled.strip"];
const NAMED = ["box.port", "numpad.device", "camera.source", "speaker.card", "wled.host"];
const NEW_PANEL = { leds: 256, offset: 0, trim: 0 };

const kind = (layout) => (layout === "panel" ? "panel" : "strip");

export function createDisplaced(get) {
  const values = new Map(NAMED.map((name) => [name, []]));
  const lengths = new Map(STRIPS.map((path) => [`${path} panel`, NEW_PANEL]));
  let wledLayout = {};

  // Called whenever the settings have been heard.
  function note() {
    for (const [name, earlier] of values)
      if (get(name)) values.set(name, [...earlier.filter((value) => value !== get(name)), get(name)]);
    for (const path of STRIPS.filter(get)) {
      const { layout, leds, offset, trim } = get(path);
      lengths.set(`${path} ${kind(layout)}`, { leds, offset, trim });
    }
    wledLayout = get("wled.strip") ?? wledLayout;
  }

  // The changes, with what they bring back. A strip and a panel each have their own length and dark ends.
  function completed(changes) {
    const all = { ...changes };
    if (changes["wled.strip"]) all["wled.strip"] = wledLayout;
    for (const path of STRIPS) {
      const layout = changes[`${path}.layout`];
      if (!layout || kind(layout) === kind(get(`${path}.layout`))) continue;
      for (const [key, value] of Object.entries(lengths.get(`${path} ${kind(layout)}`) ?? {}))
        all[`${path}.${key}`] ??= value;
    }
    return all;
  }

  return { note, completed, valuesOf: (name) => values.get(name) ?? [] };
}
