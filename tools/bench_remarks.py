"""Measures the caller's words over whole evenings of Ready Set Bet, or prints one evening's transcript."""

import argparse
import random
from collections import Counter
from itertools import pairwise

from companion.games.ready_set_bet.race.horses import RACES
from companion.games.ready_set_bet.speech.race_phrasings import PHRASINGS
from companion.games.ready_set_bet.speech.race_stories import STAGES
from companion.languages import languages
from tools.rehearsal import Rehearsal
from tools.rehearsed_evening import SlowRehearsal, in_the_race, natural_seconds, play_evening

# Seconds a roll, and seconds that the voice takes to make a new sentence.
CASES = ((1.0, 0.0), (2.5, 0.0), (2.5, 1.5))
_STAGE_CALLS = {
    text
    for stage in STAGES
    for form in ("three", "two", "level", "one", "short")
    for text in PHRASINGS[f"{stage}-{form}"]
}
_HEADINGS = (
    "language | pace | making | calls lost | totals within 1 s | talk in race 1 | in race 4 | remarks in race 1"
    " | in race 4 | heard twice | same words, other names | cut short | opening, middle and closing orders called"
)


def evening(language: str, pace: float, making: float, seed: int) -> Rehearsal:
    """Each has a fresh voice, which is the worst case."""
    lengths = (natural_seconds, natural_seconds)
    stage = SlowRehearsal(*lengths, making=making) if making else Rehearsal(*lengths)
    stage.command("set", language=language)
    play_evening(stage, random.Random(seed), pace)
    return stage


def measure(language: str, pace: float, making: float, evenings: int) -> str:
    count: Counter[str] = Counter()
    talk, length, lines = ([0.0] * RACES for _ in range(3))
    for seed in range(evenings):
        stage = evening(language, pace, making, seed)
        remarks, totals = stage.remarks(), stage.delays("roll")
        sentences = len({said.line.shown for said in remarks})
        count.update(
            lost=len(stage.lost()),
            totals=len(totals),
            prompt=sum(delay <= 1 for delay in totals),
            remarks=len(remarks),
            twice=len(remarks) - sentences,
            alike=sentences - len({said.line.phrases[0].template for said in remarks}),
            stages=sum(said.line.phrases[0].template in _STAGE_CALLS for said in remarks),
            cut=sum(not said.whole for said in remarks),
        )
        for race in range(RACES):
            spoken = in_the_race(stage.said, race + 1)
            talk[race] += sum(min(natural_seconds(a.line.phrases), b.at - a.at) for a, b in pairwise(spoken))
            length[race] += spoken[-1].at - spoken[0].at
            lines[race] += sum(not said.line.cue for said in spoken) / evenings
    return (
        f"{language} | {pace} s | {making} s | {count['lost']} | {count['prompt'] / count['totals']:.1%}"
        f" | {talk[0] / length[0]:.0%} | {talk[-1] / length[-1]:.0%} | {lines[0]:.1f} | {lines[-1]:.1f}"
        f" | {count['twice']} | {count['alike'] / count['remarks']:.1%} | {count['cut'] / count['remarks']:.1%}"
        f" | {count['stages'] / (evenings * RACES * len(STAGES)):.0%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=list(languages()), action="append")
    parser.add_argument("--evenings", type=int, default=5)
    parser.add_argument("--transcript", nargs=2, type=float, metavar=("PACE", "SEED"))
    options = parser.parse_args()
    if not options.transcript:
        print(_HEADINGS)
    for language in options.language or languages():
        if options.transcript:
            for said in evening(language, options.transcript[0], 0, int(options.transcript[1])).said:
                print(f"{said.at:6.1f}  {said.line.shown}{'' if said.whole else ' (cut)'}")
        else:
            for pace, making in CASES:
                print(measure(language, pace, making, options.evenings), flush=True)


if __name__ == "__main__":
    main()
