// The bars above everything else: a lost connection, what was not saved, practice and alarms.
// They move into the uppermost sheet, which would else hide them.

import { button, html, show, whenChanged } from "./dom.js";
import { alarms } from "./health.js";
import { _ } from "./words.js";

// A command that is answered sooner than this is not worth a word.
const SLOW_MS = 1000;

const dismissed = new Set();
const closer = (close) => button("✕", close, { class: "round", "aria-label": _("Close") });

export function createBars(table) {
  const offline = html("p", { class: "offline", role: "alert", hidden: true }, _("Connection lost. Reconnecting…"));
  const [unsaved, practice, alarm] = ["unsaved", "practice", "alarm"].map((name) =>
    html("div", { class: name, role: "alert" }),
  );
  const element = html("div", { class: "bars" }, offline, unsaved, practice, alarm);
  const home = html("div", { class: "bars-home" }, element);
  let timer;

  // A game's layout gives up this much, so that its keys stay where they were.
  new ResizeObserver(() => document.body.style.setProperty("--bars", `${home.offsetHeight}px`)).observe(home);

  const showUnsaved = whenChanged((waiting, lost, refused, passed) => {
    const { outbox } = table;
    const named = (items) => ({ entries: items.map(({ words }) => words).join(", ") });
    const forget = (items) => () => items.forEach(outbox.forget);
    const reasons = [...new Set(lost.map(({ reason }) => reason).filter(Boolean))];
    if (passed) reasons.push(_("A roll that is sent again goes after those that have come since."));
    show(
      unsaved,
      waiting.length > 0 && html("p", { class: "waiting" }, _("Not saved yet: {entries}", named(waiting))),
      lost.length > 0 &&
        html(
          "p",
          { class: "lost" },
          html("span", {}, _("Not saved: {entries}.", named(lost)), " ", reasons.join(" ")),
          button(_("Send again"), outbox.retry),
          closer(forget(lost)),
        ),
      refused.map((item) =>
        html("p", {}, `${_("Not saved: {entries}.", named([item]))} ${item.reason}`, closer(forget([item]))),
      ),
    );
  });

  const showPractice = whenChanged((on) => {
    const end = table.isHost && button(_("End"), () => table.send({ type: "practice", on: false }));
    show(practice, on && html("p", {}, _("Practice: throws do not count"), end));
  });

  const showAlarms = whenChanged((goingDown, texts) => {
    const unplug = _(
      "Shutting down. Unplug when the display is dark, or the Pi's green light has stayed off for ten seconds.",
    );
    const bar = (text) =>
      html(
        "p",
        {},
        text,
        closer(() => dismissed.add(text) && update()),
      );
    show(alarm, goingDown ? html("p", {}, unplug) : texts.map(bar));
  });

  function update() {
    const items = table.outbox.items();
    const [sending, failed] = [false, true].map((wanted) => items.filter((item) => item.failed === wanted));
    const slow = sending.some(({ since }) => Date.now() - since >= SLOW_MS);
    clearTimeout(timer);
    if (sending.length && !slow) timer = setTimeout(update, SLOW_MS / 4);
    showUnsaved(
      slow ? sending : [],
      failed.filter(({ final }) => !final),
      failed.filter(({ final }) => final),
      failed.some(({ final, body }) => !final && body.type === "roll" && body.seen < table.state.latest.seq),
    );
    showPractice(table.state.practice);
    showAlarms(
      table.goingDown,
      alarms(table.devices).filter((text) => !dismissed.has(text)),
    );
    offline.hidden = table.connected || table.goingDown;
    const place = [...document.querySelectorAll("dialog[open]")].pop() ?? home;
    if (element.parentNode !== place) place.prepend(element);
  }

  return { element: home, update };
}
