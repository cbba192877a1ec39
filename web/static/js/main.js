// Starts the page, and keeps it in step with the table.

import { connect } from "./connection.js";
import { ask, refreshDialogs } from "./dialog.js";
import { randomId } from "./dom.js";
import { createFrame } from "./frame.js";
import { applyStyles } from "./game-styles.js";
import { loadGame } from "./games.js";
import { newTroubles } from "./health.js";
import { notify } from "./notices.js";
import { explain, sendCommand } from "./requests.js";
import { createVoice } from "./voice.js";
import { _, loadWords, words } from "./words.js";

const RETRY_MS = 1000;

const phone = randomId();
const isHost = document.body.dataset.role === "host";
const view = new URLSearchParams(location.search).get("view") === "tv" ? "tv" : isHost ? "host" : "watcher";
const { seat, appliance } = document.body.dataset;
const table = { isHost, view, seat, canShutDown: Boolean(appliance), state: null, devices: {}, send };
const voice = createVoice(phone, { notify, onChange: (on) => frame?.showSound(on) });
let live, rerun, frame, builtFor, building, lastCaption, lastPixels;

// Resolves to whether the command was taken.
async function send(command) {
  try {
    const state = await sendCommand(command);
    if (state.seq > live.seq) showState(state);
    if (state.echoed) notify(_("The camera has counted that throw already."));
    return true;
  } catch (error) {
    if (error.overrulable) return (await ask(error.message, _("Do it anyway"))) && send({ ...command, overrule: true });
    // The host code has changed, and the watcher's page can ask for the new one.
    if (error.status === 401) location.reload();
    notify(explain(error));
    return false;
  }
}

const edition = (state) => `${state.game} ${state.preferences.language}`;

async function build(state) {
  const { language } = state.preferences;
  const [game] = await Promise.all([loadGame(state.game), words.language === language || loadWords(language)]);
  if (edition(table.state) !== edition(state)) return;
  applyStyles(state.game);
  frame = createFrame(table, voice, game.createGame);
  builtFor = edition(state);
  frame.showSound(voice.on);
  frame.showHealth();
  if (lastCaption) frame.showCaption(lastCaption);
  if (lastPixels) frame.drawStrip(lastPixels);
  if (location.hash === "#wrong-code") notify(_("That is not the host code."));
}

function showState(latest) {
  live = latest;
  const state = (table.state = rerun?.seq === live.seq ? { ...rerun, rerun: true } : live);
  if (builtFor === edition(state)) {
    frame.update(state);
    return refreshDialogs();
  }
  building ??= build(state)
    .catch(() => new Promise((resolve) => setTimeout(resolve, RETRY_MS)))
    .then(() => {
      building = null;
      showState(live);
    });
}

function caption(line) {
  if (line.number !== lastCaption?.number || line.shown !== lastCaption.shown) frame?.showCaption(line);
  lastCaption = line;
}

document.body.dataset.view = view;
connect({
  phone,
  isNeededWhileHidden: () => voice.on,
  onStatus: (connected) => frame?.showConnected(connected),
  handlers: {
    state: showState,
    rerun(step) {
      if (step === null && !rerun) return;
      rerun = step;
      showState(live);
    },
    outage(begun) {
      table.goingDown = begun;
      frame?.showHealth();
    },
    voice: voice.chosen,
    caption: (line) => line && caption(line),
    call(line) {
      caption(line);
      voice.call(line);
    },
    strip(pixels) {
      lastPixels = pixels;
      frame?.drawStrip(pixels);
    },
    health({ devices }) {
      if (isHost) newTroubles(table.devices, devices).forEach(notify);
      table.devices = devices;
      frame?.showHealth();
      refreshDialogs();
    },
  },
});
