// The menu: who this phone is, the table's preferences for the host, and what anybody may look at.

/** @import { Voice } from "./voice.js" */
/** @import { Child, Table } from "./types.js" */
import { ask, closeDialogs, openDialog } from "./dialog.js";
import { button, html } from "./dom.js";
import { choice, volume } from "./forms.js";
import { openHistory } from "./history.js";
import { paletteChoice } from "./lights.js";
import { amount } from "./money.js";
import { openNewGame } from "./new-game.js";
import { notify } from "./notices.js";
import { explain, Refusal, request } from "./requests.js";
import { hasKeys, signIn, signOuts, whoYouAre } from "./visitor.js";
import { _, words } from "./words.js";

const PACES = [1, 1.5, 2, 3, 5];

/** @param {string} href @param {string} text */
const link = (href, text) => html("a", { class: "button", href }, text);

// Few phones ever need these, so they are fetched at the tap.
/** @param {string} label @param {string} name @param {Table} table */
const opener = (label, name, table) =>
  button(label, () =>
    import(`./setup/${name}.js`).then(
      (/** @type {{ open(table: Table): void }} */ sheet) => sheet.open(table),
      (error) => notify(explain(error)),
    ),
  );

/** @param {Table} table */
function preferences(table) {
  const now = () => table.state.preferences;
  const seen = table.state.seq;
  /** @param {Table.Sent.Preferences} changes */
  const set = (changes) => table.send({ type: "set", ...changes });
  const styles = { full: _("Full commentary"), numbers: _("Numbers only") };
  // The space keeps whole numbers from being sorted ahead of the others.
  const paces = Object.fromEntries(
    [...PACES, now().pace].sort((a, b) => a - b).map((seconds) => [`${seconds} `, `${amount(seconds)} s`]),
  );
  return [
    table.state.redo &&
      button(`${_("Redo")}: ${table.state.redo}`, () => table.send({ type: "redo", seen }).then(closeDialogs)),
    button(_("New game"), () => openNewGame(table)),
    choice(
      _("Language"),
      words.languages,
      () => now().language,
      (code) => set({ language: code }),
    ),
    choice(
      _("Caller"),
      styles,
      () => now().commentary,
      (style) => set({ commentary: style }),
    ),
    volume(
      _("The voice's volume"),
      () => now().voice_volume,
      (level) => set({ voice_volume: level }),
    ),
    volume(
      _("The racecourse's volume"),
      () => now().racecourse_volume,
      (level) => set({ racecourse_volume: level }),
    ),
    choice(
      _("Automatic dice"),
      paces,
      () => `${now().pace} `,
      (seconds) => set({ pace: Number(seconds) }),
    ),
    paletteChoice(table),
    opener(_("Set-up"), "devices", table),
    opener(_("Camera set-up"), "camera", table),
    opener(_("Maintenance"), "maintenance", table),
    link("/page/card", _("Print")),
  ];
}

async function shutDown() {
  if (await ask(_("The game is saved, and goes on at the next start."), _("Shut down")))
    request("/page/shut-down", {}).catch((error) => error instanceof Refusal && notify(error.message));
}

/** @param {Table} table @param {Voice} voice @param {Child} gameItems */
export function openMenu(table, voice, gameItems) {
  // In a rerun the page holds a past game, which must not be taken for the one to change.
  const live = !table.state.rerun;
  openDialog(
    _("Menu"),
    whoYouAre(table),
    live && gameItems,
    button(_("History"), () => openHistory(table)),
    table.isHost
      ? live && preferences(table)
      : [hasKeys(table) && opener(_("Become the host"), "become-host", table), signIn()],
    button(_("Test the voice"), voice.test),
    table.view === "tv" ? link("/", _("Phone view")) : link("/?view=tv", _("TV view")),
    opener(_("Status"), "status", table),
    signOuts(table),
    table.isHost && table.canShutDown && button(_("Shut down"), shutDown),
    html("h3", {}, _("Scan to watch")),
    html("img", { class: "qr", src: "/page/watch.svg", alt: _("Scan to watch") }),
  );
}
