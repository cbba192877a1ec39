// Makes this phone the table's voice, when its owner asks.

import { stayAwake } from "./awake.js";
import { armBell, ringBell } from "./bell.js";
import { request } from "./requests.js";
import { canSpeak, hush, lacksVoice, speak } from "./speech.js";
import { _, words } from "./words.js";

const TEST_SECONDS = 3;

export function createVoice(phone, { onChange, notify }) {
  let on = false;
  let claiming = false;
  let complained = false;
  const tell = (does, number) => request("/page/voice", { phone, does, number }).catch(() => {});

  function turn(wanted) {
    on = wanted;
    stayAwake(on);
    if (!on) hush();
    onChange(on);
  }

  function complain() {
    if (!complained) notify(_("This browser cannot speak. The calls still show as captions."));
    complained = true;
  }

  // iOS speaks only once speak() has been called inside a tap.
  function tryOut(text) {
    armBell();
    complained = false;
    if (lacksVoice(words.language)) {
      const language = words.languages[words.language];
      notify(_("This phone has no voice for {language}. Add one in its speech settings.", { language }));
      complained = true;
    }
    return speak(text, words.language, TEST_SECONDS).then((how) => how === "failed" && complain());
  }

  function claim() {
    claiming = true;
    tell("speak").then(() => (claiming = false));
  }

  return {
    get on() {
      return on;
    },
    toggle() {
      if (on) tell("hush");
      else if (!canSpeak()) return tryOut("");
      turn(!on);
      if (!on) return;
      notify(_("This phone calls the race. Turn off its auto-lock."));
      tryOut(_("Sound on."));
      claim();
    },
    test() {
      tryOut(_("And they're off!"));
      ringBell();
    },
    chosen(speaker) {
      if (!on || claiming || speaker === phone) return;
      // Nobody is chosen after the companion restarts.
      if (!speaker) return claim();
      turn(false);
      notify(_("Another phone calls the race now."));
    },
    async call(line) {
      if (!on || line.voice !== phone) return;
      if (line.bell) ringBell();
      const began = Date.now();
      const how = await speak(line.spoken, line.language, line.seconds);
      if (how === "cut") return;
      if (how === "failed") complain();
      // After a failure the caption needs its time on the screen.
      const rest = how === "failed" ? 1000 * line.seconds - (Date.now() - began) : 0;
      setTimeout(() => tell("said", line.number), rest);
    },
  };
}
