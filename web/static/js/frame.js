// All of the page that is the same in every game: the header, the captions and the strip.

import { stayAwake } from "./awake.js";
import { closeDialogs } from "./dialog.js";
import { button, html, show } from "./dom.js";
import { alarms } from "./health.js";
import { key } from "./keys.js";
import { openMenu } from "./menu.js";
import { request } from "./requests.js";
import { createStrip } from "./strip.js";
import { _ } from "./words.js";

const dismissed = new Set();

function fullScreen() {
  stayAwake(true);
  document.documentElement.requestFullscreen?.().catch(() => {});
}

export function createFrame(table, voice, createGame) {
  const title = html("h1");
  const sound = button("", voice.toggle, { class: "sound" });
  const menu = button("☰", () => openMenu(table, voice, game.menuItems()), {
    class: "round menu",
    "aria-label": _("Menu"),
  });
  const dice = key("", () => table.send({ type: "auto", on: !table.state.rolling }), {
    class: "round",
    "aria-label": _("Automatic dice"),
  });
  const stop = button(_("Stop"), () => request("/page/rerun", {}).catch(() => {}), { class: "primary" });
  const offline = html("p", { class: "offline", role: "alert", hidden: true }, _("Connection lost. Reconnecting…"));
  const alarm = html("div", { class: "alarm", role: "alert" });
  const [earlier, caption] = [html("span", { class: "earlier" }), html("span", { class: "now" })];
  const captions = html("p", { class: "captions" }, earlier, " ", caption);
  const strip = createStrip();
  const game = createGame(table, { captions, strip: strip.element });
  const tv = table.view === "tv" && button(_("Full screen"), fullScreen, { class: "full-screen" });
  closeDialogs();
  show(
    document.body,
    alarm,
    html("header", {}, title, tv, table.view === "host" && [stop, dice], sound, menu),
    offline,
    game.element,
  );

  function showHealth() {
    const dismiss = (text) => () => dismissed.add(text) && showHealth();
    const unread = alarms(table.devices).filter((text) => !dismissed.has(text));
    const bars = table.goingDown
      ? html(
          "p",
          {},
          _("Shutting down. Unplug when the display is dark, or the Pi's green light has stayed off for ten seconds."),
        )
      : unread.map((text) =>
          html("p", {}, text, button("✕", dismiss(text), { class: "round", "aria-label": _("Close") })),
        );
    show(alarm, bars);
    // A game's layout gives up this much, so that its keys stay where they were.
    document.body.style.setProperty("--alarms", `${alarm.offsetHeight}px`);
    if (table.goingDown) closeDialogs();
    menu.classList.toggle(
      "fault",
      Object.values(table.devices).some(({ condition }) => condition === "fault"),
    );
  }

  return {
    showHealth,
    drawStrip: strip.draw,
    update(state) {
      title.textContent = state.rerun ? _("Rerun of race {number}", { number: state.race.number }) : game.title(state);
      // What is shown is not what a tap would change.
      game.element.inert = Boolean(state.rerun);
      stop.hidden = !state.rerun;
      sound.hidden = menu.hidden = Boolean(state.rerun);
      dice.hidden = state.rerun || !game.canRoll(state);
      dice.textContent = state.rolling ? "❚❚" : "⚄";
      dice.setAttribute("aria-pressed", state.rolling);
      game.update(state);
    },
    showCaption({ shown }) {
      earlier.textContent = caption.textContent.length + shown.length < 60 ? caption.textContent : "";
      caption.textContent = shown;
      caption.classList.toggle("long", shown.length > 100);
    },
    showSound(on) {
      sound.textContent = on ? _("Mute") : _("Sound on");
      sound.classList.toggle("on", on);
    },
    showConnected(connected) {
      offline.hidden = connected || table.goingDown;
      document.body.classList.toggle("disconnected", !connected);
    },
  };
}
