// Makes this phone the table's voice when its owner asks, or has it stand by while another is.

import { stayAwake } from "./awake.js";
import { createMixer } from "./mixer.js";
import { notify } from "./notices.js";
import { redraw } from "./redraw.js";
import { request } from "./requests.js";
import { canSpeak, hush, lacksVoice, speak } from "./speech.js";
import { markActed } from "./taps.js";
import { _, words } from "./words.js";

/** @typedef {ReturnType<typeof createVoice>} Voice */

const TEST_SECONDS = 3;
const ANSWER_GAP_MS = 250;

// As `gain` in companion/caller/racecourse.py.
/** @param {number} percent */
const gain = (percent) => (percent / 100) ** 2;

const onDuty = () => _("This device calls the race. Keep its screen on.");
const lapseNews = () => ({
  phone: _("The speaking phone stopped answering. Another phone calls the race now."),
  speaker: _("The speaking phone stopped answering. The speaker calls the race now."),
  nobody: _("The speaking phone stopped answering, and nobody calls the race. Tap Sound on."),
});

/** @param {string} phone @param {boolean} isHost @param {() => Table.Preferences} preferences */
export function createVoice(phone, isHost, preferences) {
  let [on, speaking, natural, complained] = [false, false, false, false];
  let [answered, waiting, current] = [0, 0, 0];
  let lapses = Infinity;
  /** @type {ReturnType<typeof createMixer> | null} */
  let mixer = null;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  /** @param {string} does @param {number} [number] */
  const post = (does, number) => request("/page/voice", { phone, does, number }).catch(() => {});

  // In order, so that a late answer cannot turn a muted phone on again.
  /** @param {string} does */
  function tell(does) {
    waiting += 1;
    queue = queue.then(() => post(does)).then(() => (waiting -= 1));
  }

  function arm() {
    if (window.AudioContext) (mixer ??= createMixer()).resume();
  }

  function fallSilent() {
    current = 0;
    hush();
    mixer?.hush();
  }

  function complain() {
    if (!complained) notify(_("This browser cannot speak. The calls still show as captions."));
    complained = true;
  }

  // iOS plays and speaks only once each has been begun inside a tap.
  /** @param {string} sample @param {string} text */
  function tryOut(sample, text) {
    arm();
    complained = false;
    const volume = gain(preferences().voice_volume);
    mixer?.setVolumes({ voice: volume, racecourse: gain(preferences().racecourse_volume) });
    if (!volume) notify(_("The voice's volume is at zero. The host can turn it up in the menu."));
    if (natural && mixer) {
      speak("", words.language, 0);
      return mixer.call([`samples/${sample}`]);
    }
    if (lacksVoice(words.language)) {
      const language = words.languages[words.language];
      notify(_("This phone has no voice for {language}. Add one in its speech settings.", { language }));
      complained = true;
    }
    return speak(text, words.language, TEST_SECONDS, { volume }).then((how) => how === "failed" && complain());
  }

  /** @param {Table.Say} line @param {Table.Ambience} ambience */
  async function say({ number, spoken, seconds, clips, delivery: { pace, pitch, loudness } }, { voice }) {
    const began = Date.now();
    let how = "failed";
    current = number;
    if (clips.length && mixer) {
      hush();
      how = await mixer.call(clips.map((key) => `clips/${key}`));
    } else if (voice) {
      mixer?.hush();
      mixer?.ducked(true);
      how = await speak(spoken, words.language, seconds, { pace, pitch, volume: voice * loudness });
      if (how === "failed") complain();
    }
    if (current !== number) return;
    mixer?.ducked(false);
    // What was not heard needs its time on the screen.
    if (how === "said") post("said", number);
    else setTimeout(post, 1000 * seconds - (Date.now() - began), "said", number);
  }

  function toggle() {
    markActed({ sent: false });
    if (!on && !canSpeak() && !natural) return tryOut("on", "");
    speaking = on = !on;
    tell(on ? "speak" : "hush");
    stayAwake(on);
    redraw();
    if (on) {
      notify(onDuty());
      return tryOut("on", _("Sound on."));
    }
    fallSilent();
    mixer?.close();
    mixer = null;
  }

  addEventListener("click", () => on && arm(), true);
  document.addEventListener("visibilitychange", () => on && !document.hidden && arm());
  addEventListener(
    "pagehide",
    () => on && navigator.sendBeacon("/page/voice", JSON.stringify({ phone, does: "hush" })),
  );

  return {
    get on() {
      return on;
    },
    toggle,
    test() {
      tryOut("test", _("And they're off!"));
      mixer?.play("gates");
    },
    // Called for whatever comes on the stream. A phone that is frozen, or may not play, gives no answer.
    answer() {
      if (!on || waiting || Date.now() - answered < ANSWER_GAP_MS) return;
      if (mixer && !mixer.running) return void mixer.resume();
      answered = Date.now();
      tell(speaking ? "speaks-on" : "stands-by");
    },
    /** @param {Table.Speaking} news */
    chosen(news) {
      natural = news.natural;
      const lapsed = news.lapses > lapses;
      // With no heir, a phone whose sound is on takes up the call again by itself.
      if (lapsed && on && news.heir === "nobody") notify(onDuty());
      else if (lapsed && (isHost || (on && speaking))) notify(lapseNews()[news.heir]);
      lapses = news.lapses;
      // Nobody is chosen after the companion restarts.
      if (!on || (!news.phone && !lapsed)) return;
      if (speaking && news.phone !== phone && !lapsed)
        notify(_("Another phone calls the race now. This one stands by."));
      speaking = news.phone === phone;
    },
    /** @param {Table.Order} order */
    play(order) {
      if (!on) return;
      mixer?.stage(order);
      if (order.hush) fallSilent();
      if (order.say) say(order.say, order.ambience);
    },
  };
}
