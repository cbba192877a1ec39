// All of the page that is the same in every game: the header, the captions and the strip.

/** @import { Voice } from "./voice.js" */
/** @import { CreateGame, Table } from "./types.js" */
import { createBars } from "./bars.js";
import { closeDialogs } from "./dialog.js";
import { button, html, show } from "./dom.js";
import { showLights } from "./lights.js";
import { createMended } from "./mended.js";
import { createMerged } from "./merged.js";
import { markingFaults, openMenu } from "./menu.js";
import { createJoin } from "./players/join.js";
import { live, liveContent, liveText } from "./redraw.js";
import { request } from "./requests.js";
import { createStrip } from "./strip.js";
import { openSignIn } from "./visitor.js";
import { cameraNote, createDiceKey } from "./who-rolls.js";
import { _ } from "./words.js";

/** @param {Table} table @param {Voice} voice @param {CreateGame} createGame */
export function createFrame(table, voice, createGame) {
  const title = html("h1");
  const sound = button("", voice.toggle, { class: "sound" });
  const menu = button("☰", () => openMenu(table, voice, game), {
    class: "round menu",
    "aria-label": _("Menu"),
  });
  const stop = button(_("Stop"), () => request("/page/rerun", {}).catch(() => {}), { class: "primary" });
  const [earlier, caption] = [html("span", { class: "earlier" }), html("span", { class: "now" })];
  const captions = html("p", { class: "captions silent" }, earlier, " ", caption);
  const strip = createStrip();
  const game = createGame(table, { captions, strip: strip.element });
  const bars = createBars(table);
  bars.append(createMerged(table), createMended(table, game));
  if (table.view === "host") bars.append(cameraNote(table));
  const header = html(
    "header",
    {},
    title,
    game.inHeader,
    table.isHost && stop,
    table.view === "host" && createDiceKey(table, game),
    sound,
    markingFaults(menu, table),
  );

  live(header, () => {
    const { state, connected } = table;
    stop.hidden = !state.rerun;
    sound.hidden = Boolean(state.rerun);
    sound.classList.toggle("on", voice.on);
    document.body.dataset.rolls = state.preferences.rolls ?? "";
    document.body.classList.toggle("disconnected", !connected);
    showLights(table);
  });
  liveText(title, () => {
    const { state } = table;
    return state.rerun ? _("Rerun of race {number}", { number: state.race.number }) : game.title(state);
  });
  liveContent(
    sound,
    () => voice.on,
    (on) => (on ? _("Mute") : _("Sound on")),
  );
  // What a rerun shows is not what a tap would change.
  live(game.element, () => game.element.toggleAttribute("inert", Boolean(table.state.rerun)));
  closeDialogs();
  show(
    document.body,
    bars,
    header,
    table.view === "watcher" && createJoin(table, () => openSignIn(table)),
    game.element,
  );

  return {
    bars,
    // These come as streams of their own, the strip's many times a second, and no part of the page depends on them.
    drawStrip: strip.draw,
    /** @param {string} shown */
    showCaption(shown) {
      earlier.textContent = shown && caption.textContent.length + shown.length < 60 ? caption.textContent : "";
      caption.textContent = shown;
      captions.classList.toggle("silent", !shown);
      caption.classList.toggle("long", shown.length > 100);
    },
  };
}
