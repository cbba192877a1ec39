// The bars above everything else: a lost connection, what was not saved, practice, alarms and who waits to join.
// They move into the uppermost sheet, which would else hide them.

/** @import { Item } from "./outbox.js" */
/** @import { Table } from "./types.js" */
import { button, html } from "./dom.js";
import { alarms } from "./health.js";
import { createKnocks } from "./players/knocks.js";
import { live, liveContent, redraw } from "./redraw.js";
import { _ } from "./words.js";

// A command that is answered sooner than this is not worth a word.
const SLOW_MS = 1000;

/** @type {Set<string>} */
const dismissed = new Set();
/** @param {() => unknown} close */
const closer = (close) => button("✕", close, { class: "round", "aria-label": _("Close") });

/** @param {Item[]} items */
const named = (items) => ({ entries: items.map(({ words }) => words).join(", ") });
/** @param {Item[]} items */
const reasons = (items) => [...new Set(items.map(({ reason }) => reason).filter(Boolean))];

/** @param {Table} table */
function unsavedBar(table) {
  const { outbox } = table;
  /** @param {Item[]} items */
  const forget = (items) => closer(() => items.forEach(outbox.forget));
  let timer = 0;

  function read() {
    const [sending, failed] = [false, true].map((wanted) => outbox.items().filter((item) => item.failed === wanted));
    const slow = sending.some(({ since }) => Date.now() - since >= SLOW_MS);
    clearTimeout(timer);
    if (sending.length && !slow) timer = setTimeout(redraw, SLOW_MS / 4);
    const lost = failed.filter(({ final }) => !final);
    return { waiting: slow ? sending : [], lost, refused: failed.filter(({ final }) => final) };
  }

  return liveContent(html("div", { class: "unsaved", role: "alert" }), read, ({ waiting, lost, refused }) => {
    return [
      waiting.length > 0 && html("p", { class: "waiting" }, _("Not saved yet: {entries}", named(waiting))),
      lost.length > 0 &&
        html(
          "p",
          { class: "lost" },
          html("span", {}, _("Not saved: {entries}.", named(lost)), " ", reasons(lost).join(" ")),
          button(_("Send again"), outbox.retry),
          forget(lost),
        ),
      reasons(refused).map((reason) => {
        const alike = refused.filter((item) => item.reason === reason);
        return html("p", {}, `${_("Not saved: {entries}.", named(alike))} ${reason}`, forget(alike));
      }),
    ];
  });
}

/** @param {Table} table */
function practiceBar(table) {
  const end = table.isHost && button(_("End"), () => table.send({ type: "practice", on: false }));
  return liveContent(
    html("div", { class: "practice", role: "alert" }),
    () => table.state.practice,
    (on) => on && html("p", {}, _("Practice: throws do not count"), end),
  );
}

/** @param {Table} table */
function alarmBar(table) {
  const unplug = _(
    "Shutting down. Unplug when the display is dark, or the Pi's green light has stayed off for ten seconds.",
  );
  /** @param {string} text */
  const dismiss = (text) => closer(() => (dismissed.add(text), redraw()));
  return liveContent(
    html("div", { class: "alarm", role: "alert" }),
    () => [table.goingDown, alarms(table.devices).filter((text) => !dismissed.has(text))],
    ([goingDown, texts]) =>
      goingDown ? html("p", {}, unplug) : texts.map((text) => html("p", {}, text, dismiss(text))),
  );
}

/** @param {Table} table */
export function createBars(table) {
  const offline = html("p", { class: "offline", role: "alert", hidden: true }, _("Connection lost. Reconnecting…"));
  const bars = html("div", { class: "bars" }, offline, unsavedBar(table), practiceBar(table), alarmBar(table));
  if (table.view === "host") bars.append(createKnocks(table));
  const home = html("div", { class: "bars-home" }, bars);

  // A game's layout gives up this much, so that its keys stay where they were.
  new ResizeObserver(() => document.body.style.setProperty("--bars", `${home.offsetHeight}px`)).observe(home);

  return live(home, () => {
    offline.hidden = table.connected || table.goingDown;
    const place = [...document.querySelectorAll("dialog[open]")].pop() ?? home;
    if (bars.parentNode !== place) place.prepend(bars);
  });
}
