"""How many totals whisper hears right over the racecourse at its loudest. It needs an environment of its own:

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

from companion.caller.director import Line
from companion.caller.racecourse import Ambience, Effect, racing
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
_LOUDEST: Ambience = racing(1, "gallop")
# Each total can come with a bonus, or end the race.
_OVER: dict[str, tuple[Effect, ...]] = {"a dead heat": (), "and a gasp": ("gasp",), "and the roar": ("roar",)}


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


def mixes(library: Library, effects: tuple[Effect, ...], takes: int) -> Iterator[tuple[int, Sound]]:
    """Each total by itself, with no others to give a hint, and each take at another place in the loops."""
    playback = Playback(library, lambda number: None)

    def play(seconds: float) -> list[Sound]:
        return [playback.render(256) for _ in range(round(seconds * RATE / 256))]

    for total in [*range(2, 13)] * takes:
        playback.stage(_LOUDEST)
        before = play(7.3)[-40:]
        playback.stage(_LOUDEST, effects)
        playback.begin(total, Line((total_call(total, Wording()),)))
        while not playback.ready():
            library.make_next(lambda: False)
        yield total, limited(np.concatenate([*before, *play(1.8)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="a data folder in which `companion voice` has been run")
    parser.add_argument("--engine", default="piper", choices=("piper", "espeak-ng"))
    parser.add_argument("--voices", help="another folder of voices")
    parser.add_argument("--takes", type=int, default=3)
    options, hear = parser.parse_args(), listener()
    engine = choose_engine(options.engine, "en", Places.of(options.folder, options.voices))
    with tempfile.TemporaryDirectory() as clips, closing(engine):
        library = Library(Path(clips))
        library.use(engine)
        for name, effects in _OVER.items():
            heard = [(total, hear(sound)) for total, sound in mixes(library, effects, options.takes)]
            wrong = [
                (total, text)
                for total, text in heard
                if not {str(total), *_WORDS[total - 2].split()} & set(re.findall(r"\w+", text.lower())[:1])
            ]
            print(f"Over {name}: {len(heard) - len(wrong)} of {len(heard)} right. Wrong: {wrong}", flush=True)


if __name__ == "__main__":
    main()
