// All of the page that is the same in every game: the header, the captions and the strip.

import { createBars } from "./bars.js";
import { closeDialogs } from "./dialog.js";
import { button, html, show } from "./dom.js";
import { key } from "./keys.js";
import { showLights } from "./lights.js";
import { createMended } from "./mended.js";
import { openMenu } from "./menu.js";
import { request } from "./requests.js";
import { createStrip } from "./strip.js";
import { createWelcome } from "./welcome.js";
import { _ } from "./words.js";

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
  const bars = createBars(table);
  const [earlier, caption] = [html("span", { class: "earlier" }), html("span", { class: "now" })];
  const captions = html("p", { class: "captions" }, earlier, " ", caption);
  const strip = createStrip();
  const game = createGame(table, { captions, strip: strip.element });
  const mended = createMended(table, game.figure ?? ((state, horse) => `${horse} → ${state.race.positions[horse]}`));
  bars.element.append(mended.element);
  const welcome = table.view !== "tv" && createWelcome(table);
  closeDialogs();
  show(
    document.body,
    bars.element,
    welcome.element,
    html("header", {}, title, game.inHeader, table.isHost && stop, table.view === "host" && dice, sound, menu),
    game.element,
  );

  function showHealth() {
    bars.update();
    document.body.classList.toggle("disconnected", !table.connected);
    if (table.goingDown) closeDialogs();
    menu.classList.toggle(
      "fault",
      Object.values(table.devices).some(({ condition }) => condition === "fault"),
    );
  }

  return {
    showHealth,
    showBars: bars.update,
    drawStrip: strip.draw,
    update(state) {
      title.textContent = state.rerun ? _("Rerun of race {number}", { number: state.race.number }) : game.title(state);
      // What is shown is not what a tap would change.
      game.element.inert = Boolean(state.rerun);
      stop.hidden = !state.rerun;
      sound.hidden = Boolean(state.rerun);
      dice.hidden = state.rerun || !game.canRoll(state);
      dice.textContent = state.rolling ? "❚❚" : "⚄";
      dice.setAttribute("aria-pressed", state.rolling);
      game.update(state);
      showLights(state);
      welcome.update?.(state);
      mended.update(state);
      bars.update();
    },
    showCaption({ shown }) {
      earlier.textContent = shown && caption.textContent.length + shown.length < 60 ? caption.textContent : "";
      caption.textContent = shown;
      caption.classList.toggle("long", shown.length > 100);
    },
    showSound(on) {
      sound.textContent = on ? _("Mute") : _("Sound on");
      sound.classList.toggle("on", on);
    },
  };
}
