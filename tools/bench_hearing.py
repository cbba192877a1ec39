"""How many totals whisper hears right at each level, over the racecourse. It needs an environment of its own:

python3 -m venv .tools/hearing && .tools/hearing/bin/pip install -e . torch transformers
.tools/hearing/bin/python -m tools.bench_hearing DATA_FOLDER
"""

import argparse
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from companion.caller.delivery import Level
from companion.caller.director import Line
from companion.caller.racecourse import Effect, racing
from companion.games.ready_set_bet.race.horses import HORSES, LANE_OF_TOTAL
from companion.games.ready_set_bet.speech.names import total_call
from companion.games.speech import Wording
from companion.sound.engines import choose_engine
from companion.sound.library import Library
from companion.sound.places import Places
from companion.sound.playback import Playback
from companion.sound.samples import RATE, Sound, limited

MODEL, MODEL_RATE = "openai/whisper-base", 16000
# With the words that sound the same.
_WORDS = (
    "one won",
    "two to too",
    "three",
    "four for fore",
    "five",
    "six",
    "seven",
    "eight ate",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
# For each level: the greatest tension at which it is used, and the effect that can come with a plain total there.
_SCENES: dict[Level, tuple[float, tuple[Effect, ...]]] = {
    "calm": (0.29, ()),
    "lively": (0.65, ("bets-closed",)),
    "shouting": (1, ("roar",)),
}


def listener() -> Callable[[Sound], str]:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read on import
    from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

    logging.set_verbosity_error()
    processor, model = WhisperProcessor.from_pretrained(MODEL), WhisperForConditionalGeneration.from_pretrained(MODEL)

    def hear(sound: Sound) -> str:
        samples = np.fft.irfft(np.fft.rfft(sound), len(sound) * MODEL_RATE // RATE) * MODEL_RATE / RATE
        features = processor(samples, sampling_rate=MODEL_RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", task="transcribe", max_new_tokens=16)
        return str(processor.batch_decode(tokens, skip_special_tokens=True)[0])

    return hear


def mixes(library: Library, level: Level, takes: int) -> Iterator[tuple[int, int, Sound]]:
    """Each total and its bonus by itself, with no others to give a hint, and each at another place in the loops."""
    playback, (tension, effects) = Playback(library, lambda number: None), _SCENES[level]
    scene = racing(tension, "gallop")

    def play(seconds: float) -> list[Sound]:
        return [playback.render(1024) for _ in range(round(seconds * RATE / 1024))]

    plain = [(total, 0, effects if take % 2 else ()) for take in range(takes) for total in LANE_OF_TOTAL]
    bonuses = ((total, HORSES[lane].bonus) for total, lane in LANE_OF_TOTAL.items())
    gasp: tuple[Effect, ...] = ("gasp",)
    for total, bonus, over in [*plain, *((total, bonus, gasp) for total, bonus in bonuses if bonus)]:
        playback.stage(scene)
        before = play(7.3)[-10:]
        playback.stage(scene, over)
        playback.begin(total, Line((total_call(total, Wording(), bonus=bool(bonus)),), level=level))
        while not playback.ready():
            library.make_next(lambda: False)
        yield total, bonus, limited(np.concatenate([*before, *play(1.8)]))


def is_right(text: str, total: int, bonus: int) -> bool:
    """It begins with the total, and has "plus" and the bonus next if there is one."""
    words = re.findall(r"[^\W_]+", text.lower().replace("+", " plus "))
    wanted = [{str(number), *_WORDS[number - 1].split()} for number in (total, bonus)]
    expected = [wanted[0], {"plus"}, wanted[1]] if bonus else wanted[:1]
    return len(words) >= len(expected) and all(word in ways for word, ways in zip(words, expected, strict=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="a data folder in which `companion voice` has been run")
    parser.add_argument("--engine", default="piper", choices=("piper", "espeak-ng"))
    parser.add_argument("--voices", help="another folder of voices")
    parser.add_argument("--takes", type=int, default=2)
    parser.add_argument("--level", choices=list(_SCENES), action="append")
    options, hear = parser.parse_args(), listener()
    engine = choose_engine(options.engine, "en", Places.of(options.folder, options.voices))
    with tempfile.TemporaryDirectory() as clips, closing(engine):
        library = Library(Path(clips))
        library.use(engine)
        for level in options.level or _SCENES:
            heard = [(total, bonus, hear(sound)) for total, bonus, sound in mixes(library, level, options.takes)]
            wrong = [(total, bonus, text) for total, bonus, text in heard if not is_right(text, total, bonus)]
            print(f"{level}: {len(heard) - len(wrong)} of {len(heard)} right. Wrong: {wrong}", flush=True)


if __name__ == "__main__":
    main()
