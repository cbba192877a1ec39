"""Stand-ins for the sound card and for Piper, and ways to tell what was heard."""

import shlex
import sys

import numpy as np

from companion.sound.samples import RATE, from_pcm, to_wav
from tools import stand_in_card

TONE = 5000  # hertz, well above the racecourse's crowd


def seconds(sound):
    return len(sound) / RATE


def tone(seconds, pitch=TONE, rate=RATE):
    return (0.3 * np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)).astype(np.float32)


def loudness(sound):
    return float(np.sqrt(np.mean(np.square(sound))))


def likeness(clip, mix):
    """From 0 to 1: how well the clip matches the mix, where it matches best."""
    if len(mix) < len(clip):
        return 0
    size = 1 << (len(mix) + len(clip)).bit_length()
    match = np.fft.irfft(np.fft.rfft(mix, size) * np.fft.rfft(clip, size).conj())[: len(mix) - len(clip) + 1]
    power = np.cumsum(np.square(np.append(0, mix)))
    return float(np.max(match / np.sqrt((power[len(clip) :] - power[: -len(clip)] + 1e-3) * np.square(clip).sum())))


def is_under_the_voice(effect, mix):
    """A ducked effect is faint, so it is compared with itself played backwards, which matches only by chance."""
    part = effect[: 3 * RATE]
    return likeness(part, mix) > 2 * likeness(part[::-1], mix)


class Hummer:
    """A natural voice that hums each sentence, for as long as it would take to say."""

    name, natural, identity = "Hummer", True, "hummer"

    def __init__(self):
        self.asked, self.spoil = [], lambda wav: wav

    def speak(self, text, cancelled):
        self.asked.append(text)
        return self.spoil(to_wav(tone(0.2 + 0.05 * len(text))))


class Card:
    """Takes aplay's place. While `unplugged` exists it fails as aplay does."""

    def __init__(self, programs, folder, monkeypatch):
        self._programs, self._record, self.unplugged = programs, folder / "card", folder / "unplugged"
        monkeypatch.setenv("STAND_IN_CARD", str(self._record))
        gone = f'[ -e {shlex.quote(str(self.unplugged))} ] && echo "audio open error" >&2 && exit 1'
        programs.script("aplay", f'{gone}\nexec {shlex.join([sys.executable, stand_in_card.__file__])} "$@"')
        programs.script("paplay", "exit 1")

    @property
    def opened(self):
        return self._programs.calls("aplay")

    @property
    def sound(self):
        return from_pcm(b"".join(samples for _, samples in stand_in_card.heard(self._record)))


def stand_in_piper(programs, folder, before="", languages=("en",)):
    """Speaks through espeak-ng, by Piper's protocol. `before` is run for each sentence, which is in $line."""
    programs.script(
        "piper",
        f"""echo "${{ORT_DISABLE_TELEMETRY:-reports}}" >> "$0-telemetry.calls"
        [ "$1" = --help ] && echo --model && exit
        for last; do :; done
        while read -r line; do
            {before or ":"}
            echo "$line" | espeak-ng -v en+f3 --stdin -w "$last/1.wav" && echo "INFO:__main__:Wrote $last/1.wav" >&2
        done""",
    )
    (folder / "voices").mkdir(parents=True, exist_ok=True)
    for language in languages:
        (folder / "voices" / f"{language}_XX-test-medium.onnx").write_text("model")
