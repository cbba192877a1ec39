// Who rolls the dice: the choice under Play, the header's key for the automatic dice, and a camera that is missing.

/** @import { Game, Rolls, Table } from "./types.js" */
import { fetchSheet } from "./dialog.js";
import { button, html } from "./dom.js";
import { choice } from "./forms.js";
import { key } from "./keys.js";
import { amount } from "./money.js";
import { live, liveContent, shownWhile } from "./redraw.js";
import { _ } from "./words.js";

const PACES = [1, 1.5, 2, 3, 5];

export const waysToRoll = () => ({
  keys: _("We key them in"),
  camera: _("The camera reads them"),
  companion: _("The companion rolls"),
});

/** @param {Table} table */
export const lacksCamera = ({ devices }) => ["absent", "fault", "off"].includes(devices.camera?.condition);

/** Says so while the table counts on a camera that it has not got. @param {Table} table @param {() => boolean} isWanted */
export function cameraNote(table, isWanted = () => table.state.preferences.rolls === "camera") {
  const fault = () => (table.devices.camera?.condition === "fault" ? table.devices.camera.detail : "");
  const note = liveContent(html("p", { class: "no-camera" }), fault, (detail) => [
    html("span", {}, detail || _("No camera is working.")),
    detail
      ? button(_("Camera set-up"), () => fetchSheet("camera", table))
      : button(_("Use a phone as the camera"), () => fetchSheet("phone-camera", table)),
  ]);
  return shownWhile(note, () => isWanted() && lacksCamera(table));
}

/** @param {Table} table */
export function whoRollsFields(table) {
  const now = () => table.state.preferences;
  // The space keeps whole numbers from being sorted ahead of the others.
  const paces = Object.fromEntries(
    [...PACES, now().pace].sort((a, b) => a - b).map((seconds) => [`${seconds} `, `${amount(seconds)} s`]),
  );
  const pace = choice(
    _("Automatic dice"),
    paces,
    () => `${now().pace} `,
    (seconds) => table.send({ type: "set", pace: Number(seconds) }),
  );
  return [
    choice(
      _("Who rolls?"),
      /** @type {Record<Rolls | "", string>} */ ({ ...(!now().rolls && { "": _("Keys or camera") }), ...waysToRoll() }),
      () => now().rolls,
      (rolls) => table.send({ type: "set", rolls: rolls || null }),
    ),
    cameraNote(table),
    shownWhile(pace, () => table.state.rolling || [null, "companion"].includes(now().rolls)),
  ];
}

// A table that throws real dice has no use for it, and the companion's own begin with the race.
/** @param {Table} table @param {Game} game */
export function createDiceKey(table, game) {
  const element = key("", () => table.send({ type: "auto", on: !table.state.rolling }), {
    class: "round",
    "aria-label": _("Automatic dice"),
  });
  live(element, () => {
    const { state } = table;
    const { rolls } = state.preferences;
    const useful = state.rolling || !rolls || (rolls === "companion" && state.race.status === "running");
    element.hidden = Boolean(state.rerun) || !useful || !game.canRoll(state);
    element.classList.toggle("primary", rolls === "companion" && !state.rolling);
    element.setAttribute("aria-pressed", String(state.rolling));
  });
  return liveContent(
    element,
    () => table.state.rolling,
    (rolling) => (rolling ? "❚❚" : "⚄"),
  );
}
