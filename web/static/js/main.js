// Starts the page, and keeps it in step with the table.

import { connect } from "./connection.js";
import { closeDialogs, refreshDialogs } from "./dialog.js";
import { randomId } from "./dom.js";
import { refreshControls } from "./forms.js";
import { createFrame } from "./frame.js";
import { applyStyles } from "./game-styles.js";
import { loadPage } from "./games.js";
import { newTroubles } from "./health.js";
import { listenToKeyboard } from "./keyboard.js";
import { notify } from "./notices.js";
import { createOutbox } from "./outbox.js";
import { createVoice } from "./voice.js";
import { _, loadWords, words } from "./words.js";

const RETRY_MS = 1000;

const phone = randomId();
const isHost = document.body.dataset.role === "host";
const view = new URLSearchParams(location.search).get("view") === "tv" ? "tv" : isHost ? "host" : "watcher";
const { seat, appliance } = document.body.dataset;
const outbox = createOutbox({ seen: () => shownSeq, onAnswer, onChange: () => frame?.showBars() });
const canShutDown = Boolean(appliance);
const table = { isHost, view, seat, canShutDown, state: null, devices: {}, connected: true, outbox, send: outbox.send };
const voice = createVoice(phone, { isHost, notify, onChange: (on) => frame?.showSound(on) });
let live, shownSeq, streamSeq, rerun, frame, builtFor, building, lastCaption, lastPixels, greetedIn;

function onAnswer(state, command) {
  if (state.seq > live.seq) showState(state);
  if (state.echoed && command.type === "roll")
    notify(_("That throw is counted already. Press again if it was another."));
}

const edition = (state) => `${state.game} ${state.preferences.language}`;

const load = (game) => (view === "tv" ? import("./tv/index.js").then((tv) => tv.loadTv(game)) : loadPage(game));

async function build(state) {
  const { language } = state.preferences;
  const [page] = await Promise.all([load(state.game), words.language === language || loadWords(language)]);
  if (edition(table.state) !== edition(state)) return;
  applyStyles(page.folders);
  frame = createFrame(table, voice, page.createGame);
  builtFor = edition(state);
  frame.showSound(voice.on);
  frame.showHealth();
  if (lastCaption) frame.showCaption(lastCaption);
  if (lastPixels) frame.drawStrip(lastPixels);
  if (location.hash === "#wrong-code") notify(_("That is not the host code."));
  if (sessionStorage.getItem("notice")) notify(sessionStorage.getItem("notice"));
  sessionStorage.removeItem("notice");
  // Again in another language, because choosing one is its first step and closes it.
  if (view === "host" && canShutDown && greetedIn !== (greetedIn = language))
    import("./setup/first-visit.js").then((visit) => visit.offer(table)).catch(() => {});
}

function showState(latest) {
  // Sheets are about the game that they were opened in.
  if (live && live.number !== latest.number) closeDialogs();
  live = latest;
  const state = (table.state = rerun?.seq === live.seq ? { ...rerun, rerun: true } : live);
  if (builtFor === edition(state)) {
    shownSeq = state.seq;
    frame.update(state);
    refreshControls();
    return refreshDialogs();
  }
  building ??= build(state)
    .catch(() => new Promise((resolve) => setTimeout(resolve, RETRY_MS)))
    .then(() => {
      building = null;
      showState(live);
    });
}

// With no line, the last one was of another game or in another language.
function caption(line) {
  line ??= { shown: "" };
  if (line.number !== lastCaption?.number || line.shown !== lastCaption?.shown) frame?.showCaption(line);
  lastCaption = line;
}

addEventListener("sheets", () => frame?.showBars());
document.body.dataset.view = view;
if (view === "host") listenToKeyboard(table);
connect({
  phone,
  isNeededWhileHidden: () => voice.on,
  onStatus(connected) {
    if (connected) voice.answer();
    if (connected === table.connected) return;
    table.connected = connected;
    streamSeq = undefined;
    frame?.showHealth();
  },
  handlers: {
    state(state) {
      // An answer may have overtaken the stream. Only a new stream may go back, as it does after a restore.
      if (streamSeq === undefined || state.seq >= live.seq) showState(state);
      streamSeq = state.seq;
      outbox.recheck();
    },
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
    caption,
    sound: voice.play,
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
