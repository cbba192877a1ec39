// Starts the page, and keeps it in step with the table.

/** @import { Command, State, Table } from "./types.js" */
import "./fill-ins.js";
import { connect } from "./connection.js";
import { closeDialogs } from "./dialog.js";
import { randomId } from "./dom.js";
import { createFrame } from "./frame.js";
import { applyStyles } from "./game-styles.js";
import { loadPage } from "./games.js";
import { newTroubles } from "./health.js";
import { listenToKeyboard } from "./keyboard.js";
import { reloadIfStuck } from "./lost-modules.js";
import { notify } from "./notices.js";
import { createOutbox } from "./outbox.js";
import { seatIn } from "./players/seat.js";
import { redraw } from "./redraw.js";
import { createReports } from "./reports.js";
import { request } from "./requests.js";
import { watchForUpgrades } from "./upgrades.js";
import { createVoice } from "./voice.js";
import { _, loadWords, words } from "./words.js";

const RETRY_MS = 1000;

const phone = randomId();
const isHost = document.body.dataset.role === "host";
const query = new URLSearchParams(location.search);
const view = query.get("view") === "tv" ? "tv" : isHost ? "host" : "watcher";
const { appliance } = document.body.dataset;
const outbox = createOutbox({ shown: () => shown, onAnswer });
const voice = createVoice(phone, isHost, () => table.state.preferences);
const upgrades = watchForUpgrades(outbox, () => voice.on);

// The table's latest snapshot, a step of a rerun, and whichever of them is on the screen. The last lags while the
// page of another game or language is being fetched.
/** @type {State} */
let latest;
/** @type {State | null} */
let rerun = null;
/** @type {State} */
let shown;
let [streamSeq, isNewStream] = [0, true];
/** @type {ReturnType<typeof createFrame> | undefined} */
let frame;
/** @type {Table.Utterance | null} */
let lastCaption = null;
/** @type {Table.Preview | undefined} */
let lastPixels;
// The page is outdated by a change of seat, and by a restore: what its parts remember is about entries that are gone.
let [building, outdated, greetedIn] = [false, false, ""];

/** @type {{ -readonly [Field in keyof Table]: Table[Field] }} */
const table = {
  get state() {
    return shown;
  },
  get caption() {
    return lastCaption;
  },
  devices: {},
  connected: true,
  goingDown: false,
  isHost,
  view,
  seat: "",
  seating: {
    game: 0,
    players: [],
    colours: [],
    spare_colours: [],
    under_way: false,
    locked: false,
    waiting: [],
    refused: [],
  },
  photos: { can_read: true, drafts: [] },
  canShutDown: Boolean(appliance),
  outbox,
  send: outbox.send,
  report: createReports(() => shown),
};

/** @param {State} state @param {Command} command */
function onAnswer(state, command) {
  if (state.seq > latest.seq) showState(state);
  // Its bar has gone, as after a restart.
  // A throw that named its horse cannot have been another.
  if (state.echoed && !state.merged && ["roll", "press"].includes(command.type) && !("horse" in command))
    notify(_("That throw is counted already. Press again if it was another."));
}

/** @returns {State} */
const wanted = () => (rerun?.seq === latest.seq ? { ...rerun, rerun: true } : latest);

/** @param {State} state */
const edition = (state) => `${state.game} ${state.preferences.language}`;

/** @param {string} game */
const load = (game) => (view === "tv" ? import("./tv/index.js").then((tv) => tv.loadTv(game)) : loadPage(game));

// What the phone that is the camera, or the Pi's own HDMI, has beside the game.
async function loadExtra() {
  if (!query.has("camera") && !query.has("hdmi")) return null;
  const extra = await (query.has("camera") ? import("./camera/index.js") : import("./hdmi/index.js"));
  await extra.styles();
  return extra;
}

/** @param {State} state */
async function build(state) {
  const { language } = state.preferences;
  const [page, extra] = await Promise.all([
    load(state.game),
    loadExtra(),
    words.language === language || loadWords(language),
  ]);
  if (edition(wanted()) !== edition(state)) return;
  applyStyles(extra ? [...page.folders, extra.folder] : page.folders);
  // If building fails, it is tried again.
  [frame, shown, outdated] = [undefined, wanted(), false];
  frame = createFrame(table, voice, page.createGame);
  extra?.addScreen(table, voice, frame.bars);
  if (lastCaption) frame.showCaption(lastCaption.shown);
  if (lastPixels) frame.drawStrip(lastPixels);
  if (location.hash === "#wrong-code") notify(_("That is not the host code."));
  const notice = sessionStorage.getItem("notice");
  if (notice) notify(notice);
  sessionStorage.removeItem("notice");
  // Again in another language, because choosing one is its first step and closes it.
  if (view === "host" && greetedIn !== (greetedIn = language)) greet().catch(() => {});
}

// Changes once the table has begun to play, by whatever hand.
const progress = () => JSON.stringify([shown.number, shown.race.status, shown.step, shown.can_undo]);

async function greet() {
  const since = progress();
  /** @type {Table.GreetingsDue} */
  const due = await request("/page/greetings");
  if (due.devices || due.game) (await import("./setup/greeting.js")).greet(table, due, () => progress() !== since);
}

/** @param {State} state */
function showState(state) {
  // Sheets are about the game that they were opened in.
  if (latest && latest.number !== state.number) closeDialogs();
  latest = state;
  const fits = frame && !outdated && edition(shown) === edition(wanted());
  if (fits || !frame) shown = wanted();
  if (fits) return redraw();
  if (building) return;
  building = true;
  build(wanted())
    .catch((error) => {
      reloadIfStuck(error);
      return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    })
    .then(() => {
      building = false;
      showState(latest);
    });
}

// A page is built for one seat, or for none.
/** @param {Table.SeatingView} seating */
function showSeating(seating) {
  const [before, seat] = [table.seat, view === "tv" ? "" : seatIn(seating)];
  Object.assign(table, { seating, seat });
  document.body.dataset.seat = seat;
  if (seat === before || !frame) return redraw();
  if (!before) sessionStorage.setItem("notice", _("You are in, {name}!", { name: seat }));
  if (!seat) sessionStorage.setItem("notice", _("This phone no longer plays as {name}.", { name: before }));
  outdated = true;
  return showState(latest);
}

// With no line, the last one was of another game or in another language.
/** @param {Table.Utterance | null} line */
function caption(line) {
  if (line?.number !== lastCaption?.number || line?.shown !== lastCaption?.shown) frame?.showCaption(line?.shown ?? "");
  lastCaption = line;
  if (line?.unveils && frame) redraw();
}

// Its sentence must stay on the screen.
if (document.documentElement.className === "too-old") throw new Error("This browser is too old.");
document.body.dataset.view = view;
if (view === "host") listenToKeyboard(table);
connect({
  phone,
  isNeededWhileHidden: () => voice.on,
  onNewStream() {
    isNewStream = true;
    upgrades.suspect();
  },
  onStatus(connected) {
    if (connected) {
      voice.answer();
      upgrades.check();
    }
    if (connected === table.connected) return;
    table.connected = connected;
    redraw();
  },
  handlers: {
    state(state) {
      // An answer may have overtaken the stream. Only a new stream may go back, as it does after a restore.
      outdated ||= state.seq < streamSeq;
      if (isNewStream || state.seq >= latest.seq) showState(state);
      [streamSeq, isNewStream] = [state.seq, false];
      outbox.recheck();
    },
    rerun(step) {
      if (step === null && !rerun) return;
      rerun = step;
      showState(latest);
    },
    seating: showSeating,
    photos(photos) {
      table.photos = photos;
      redraw();
    },
    outage(begun) {
      table.goingDown = begun;
      if (begun) closeDialogs();
      redraw();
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
      redraw();
    },
  },
});
