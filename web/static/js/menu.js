// The menu: who this phone is, the rules, and for the host Play, Players and Settings.

/** @import { Voice } from "./voice.js" */
/** @import { Child, Game, Table } from "./types.js" */
import { ask, closeDialogs, fetchSheet, openDialog } from "./dialog.js";
import { button, html, svg } from "./dom.js";
import { choice, volume } from "./forms.js";
import { hasStrip, paletteChoice } from "./lights.js";
import { notFetched } from "./lost-modules.js";
import { notify } from "./notices.js";
import { openPlayers } from "./players/open.js";
import { joinCode } from "./players/signs.js";
import { live, shownWhile } from "./redraw.js";
import { Refusal, request } from "./requests.js";
import { markActed } from "./taps.js";
import { openSignIn, signOuts, whoYouAre } from "./visitor.js";
import { whoRollsFields } from "./who-rolls.js";
import { _, words } from "./words.js";

// Few phones ever open it, so it is fetched at the tap.
/** @param {Table} table */
const fetchHistory = (table) => import("./history.js").then(({ openHistory }) => openHistory(table), notFetched);

const ICONS = {
  play: "M7 29V4M7 5h19l-5 6.5 5 6.5H7",
  players: "M12 6a4.5 4.5 0 1 0 .1 0M3 27a9 9 0 0 1 18 0zM21 7a4.5 4.5 0 0 1 0 8M25 27h4a9 9 0 0 0-5-8",
  settings: "M4 8h24M4 16h24M4 24h24M11 5v6M22 13v6M14 21v6",
};

/** @param {string} href @param {string} text */
const link = (href, text) => html("a", { class: "button", href }, text);

/** @param {Child[]} items */
const inPairs = (...items) => html("div", { class: "pairs" }, items);

/** @param {string} label @param {string} name @param {Table} table */
const opener = (label, name, table) => button(label, () => fetchSheet(name, table));

// The way from the header's key to Status is marked while a device is not working.
/** @template {Element} E @param {E} element @param {Table} table */
export const markingFaults = (element, table) =>
  live(element, () =>
    element.classList.toggle(
      "fault",
      Object.values(table.devices).some(({ condition }) => condition === "fault"),
    ),
  );

/** @param {Table} table @param {Game} game */
const play = (table, game) => [
  whoRollsFields(table),
  inPairs(
    game.menuItems(),
    button(_("New game"), () => fetchSheet("new-game", table), { class: "new-game" }),
    button(_("History"), () => fetchHistory(table)),
    table.view !== "tv" && link("/?view=tv", _("TV view")),
  ),
];

/** @param {Table} table @param {Voice} voice */
const checks = (table, voice) => [
  button(_("Test the voice"), voice.test),
  markingFaults(opener(_("Status"), "status", table), table),
];

/** @param {Table} table @param {Voice} voice */
function hostsSettings(table, voice) {
  const now = () => table.state.preferences;
  /** @param {Table.Sent.Preferences} changes */
  const set = (changes) => table.send({ type: "set", ...changes });
  const styles = { full: _("Full commentary"), numbers: _("Numbers only") };
  return [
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
      _("Caller"),
      styles,
      () => now().commentary,
      (style) => set({ commentary: style }),
    ),
    choice(
      _("Language"),
      words.languages,
      () => now().language,
      (code) => set({ language: code }),
    ),
    shownWhile(paletteChoice(table), () => hasStrip(table)),
    inPairs(
      checks(table, voice),
      opener(_("Set-up"), "devices", table),
      opener(_("Camera set-up"), "camera", table),
      link("/page/card", _("Print")),
      opener(_("Maintenance"), "maintenance", table),
    ),
  ];
}

async function shutDown() {
  if (await ask(_("The game is saved, and goes on at the next start."), _("Shut down")))
    request("/page/shut-down", {}).catch((error) => error instanceof Refusal && notify(error.message));
}

/** @param {Table} table */
function redoKey(table) {
  const { redo, seq: seen } = table.state;
  return redo && button(`${_("Redo")}: ${redo}`, () => table.send({ type: "redo", seen }).then(closeDialogs));
}

/** @param {Table} table */
const becomeHost = (table) => button(_("Become the host"), () => openSignIn(table));

/** @param {Table} table */
const invite = (table) => button(_("Invite a friend"), () => openDialog(_("Invite a friend"), joinCode(table)));

/** @param {keyof typeof ICONS} name @param {string} label @param {string} contents @param {() => unknown} open */
function door(name, label, contents, open) {
  const icon = svg("svg", { viewBox: "0 0 32 32" }, svg("path", { d: ICONS[name] }));
  const properties = { class: "door", "data-opens": name, "aria-label": label };
  return button([icon, label, html("small", {}, contents)], open, properties);
}

/** @param {Table} table @param {Voice} voice @param {Game} game */
export function openMenu(table, voice, game) {
  const titles = { menu: _("Menu"), play: _("Play"), settings: _("Settings") };
  /** @type {keyof typeof titles} */
  let at = "menu";
  /** @param {keyof typeof titles} name @param {Child[]} content */
  const part = (name, ...content) =>
    html("div", { class: "stack", "data-part": name, hidden: name !== at, tabindex: -1 }, content);
  const back = button("‹", () => turnTo("menu"), { class: "round", "aria-label": _("Back"), hidden: true });

  /** @param {keyof typeof titles} name */
  function turnTo(name) {
    at = name;
    back.hidden = at === "menu";
    dialog.querySelector("h2")?.replaceChildren(titles[at]);
    for (const one of parts) one.hidden = one.dataset.part !== at;
    parts.find(({ hidden }) => !hidden)?.focus();
    markActed({ sent: false });
  }

  // In a rerun the page holds a past game, which must not be taken for the one to change.
  const present = !table.state.rerun;
  const hosting = table.isHost && present;
  const rules = present && game.openRules && button(_("Rules"), () => game.openRules?.().catch(notFetched));
  const front = hosting
    ? [
        redoKey(table),
        door("play", titles.play, _("This game, a new one, the history"), () => turnTo("play")),
        door("players", _("Players"), _("Who has joined, and the QR code"), () => openPlayers(table)),
        markingFaults(
          door("settings", titles.settings, _("Sound, language and devices"), () => turnTo("settings")),
          table,
        ),
        rules,
      ]
    : inPairs(
        rules,
        present && game.menuItems(),
        button(_("History"), () => fetchHistory(table)),
        invite(table),
        markingFaults(
          button(titles.settings, () => turnTo("settings"), { "data-opens": "settings" }),
          table,
        ),
        !table.isHost && becomeHost(table),
      );
  const parts = [
    part(
      "menu",
      whoYouAre(table),
      front,
      table.view === "tv" && link("/", _("Phone view")),
      html(
        "div",
        { class: "pairs leaving" },
        signOuts(table),
        table.isHost && table.canShutDown && button(_("Shut down"), shutDown),
      ),
    ),
    part("play", hosting && play(table, game)),
    part(
      "settings",
      hosting
        ? hostsSettings(table, voice)
        : [checks(table, voice), table.view !== "tv" && link("/?view=tv", _("TV view"))],
    ),
  ];
  const dialog = openDialog(titles.menu, parts);
  dialog.querySelector(".sheet-head")?.prepend(back);
}
