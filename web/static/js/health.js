// Each device's condition.

/** @import { Devices } from "./types.js" */
import { html } from "./dom.js";
import { _ } from "./words.js";

const FOR_EVERYONE = ["storage", "settings"];

const conditions = () => ({
  starting: _("starting"),
  ok: _("working"),
  absent: _("not connected"),
  fault: _("not working"),
  off: _("switched off"),
});

/** @param {Devices} devices */
export const healthRows = (devices) =>
  Object.values(devices)
    .filter(({ internal, condition }) => !internal || condition === "fault")
    .map(({ label, condition, detail, advice }) =>
      html(
        "li",
        { "data-condition": condition },
        html("b", {}, label),
        `: ${conditions()[condition]}`,
        [detail, advice].map((text) => text && html("small", {}, text)),
      ),
    );

// What has stopped working since the last report, as sentences.
/** @param {Devices} before @param {Devices} after */
export const newTroubles = (before, after) =>
  Object.entries(after)
    .filter(([name, { condition }]) => before[name]?.condition === "ok" && ["absent", "fault"].includes(condition))
    .filter(([name]) => !FOR_EVERYONE.includes(name))
    .map(([, { label, detail }]) => `${label}: ${detail}`);

// What the whole table must see, until somebody at that screen has read it.
/** @param {Devices} devices */
export const alarms = (devices) =>
  FOR_EVERYONE.filter((name) => devices[name]?.condition === "fault").map((name) => devices[name].detail);
