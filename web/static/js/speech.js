// The browser's speech, with its quirks handled.

/** @typedef {"said" | "cut" | "failed"} Outcome */

// Chrome can lose an utterance that follows cancel() at once.
const AFTER_CANCEL_MS = 60;
const RATE = 1.1;

const synthesis = window.speechSynthesis;
synthesis?.getVoices(); // Chrome begins to list them when it is first asked
/** @type {{ utterance: SpeechSynthesisUtterance, end(how: Outcome): void } | null} */
let current = null;

/** @param {string} tag */
const base = (tag) => tag.toLowerCase().split(/[-_]/)[0];

// A voice that is not local would send the calls, with the players' names, to the browser's maker.
/** @param {string} language */
function voiceFor(language) {
  const local = synthesis.getVoices().filter((voice) => voice.localService && base(voice.lang) === base(language));
  return local.find((voice) => voice.default) ?? local.at(0);
}

// Given no voice, the browser chooses among all that it has.
/** @param {string} language */
const staysLocal = (language) => voiceFor(language) || synthesis.getVoices().every((voice) => voice.localService);

// WebKit calls every voice the default, its novelty voices too. Given only the language, it picks a sensible one.
const allDefault = () => synthesis.getVoices().every((voice) => voice.default);

export const canSpeak = () => Boolean(synthesis);

// Some browsers list no voices and speak all the same, so an empty list proves nothing.
/** @param {string} language */
export const lacksVoice = (language) => canSpeak() && synthesis.getVoices().length > 0 && !voiceFor(language);

export function hush() {
  const spoken = current;
  current = null;
  spoken?.end("cut");
  if (spoken) synthesis.cancel();
  return Boolean(spoken);
}

// It always resolves, though the browser may never report an end.
/** @param {string} text @param {string} language @param {number} seconds @returns {Promise<Outcome>} */
export function speak(text, language, seconds, { pace = 1, pitch = 1, volume = 1 } = {}) {
  if (!canSpeak() || !staysLocal(language)) return Promise.resolve("failed");
  const interrupted = hush();
  return new Promise((resolve) => {
    const utterance = new SpeechSynthesisUtterance(text);
    const voice = voiceFor(language);
    utterance.lang = voice?.lang.replace("_", "-") ?? language.replace("_", "-");
    utterance.rate = RATE * pace;
    utterance.pitch = pitch;
    utterance.volume = volume;
    if (voice && !allDefault()) utterance.voice = voice;
    let timer = 0;
    const mine = {
      // Held here, or Chrome may collect the utterance before its end event.
      utterance,
      /** @param {Outcome} how */
      end(how) {
        clearTimeout(timer);
        if (current === mine) current = null;
        resolve(how);
      },
    };
    current = mine;
    utterance.onend = () => mine.end("said");
    utterance.onerror = () => mine.end("failed");
    function begin() {
      // Left as the current one, so that the next line cancels it if it is stuck.
      timer = setTimeout(() => resolve("said"), 1500 * seconds + 400);
      synthesis.speak(utterance);
    }
    if (interrupted) timer = setTimeout(begin, AFTER_CANCEL_MS);
    else begin();
  });
}
