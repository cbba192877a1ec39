"""Measures the caller's words over whole evenings of Ready Set Bet, or prints one evening's transcript."""

import argparse
import random
from collections import Counter
from itertools import pairwise

from companion.caller.wording import natural_estimate
from companion.games.ready_set_bet.race.horses import LANE_OF_TOTAL, RACES
from companion.games.ready_set_bet.speech.names import total_call
from companion.games.ready_set_bet.speech.race_phrasings import PHRASINGS
from companion.games.ready_set_bet.speech.race_stories import STAGES
from companion.games.ready_set_bet.speech.tags import TAGS
from companion.games.speech import Wording
from companion.languages import languages, translations
from tools.rehearsal import Rehearsal
from tools.rehearsed_evening import SlowRehearsal, in_the_race, play_evening

# Seconds a roll, and seconds that the voice takes to make a new sentence.
CASES = ((1.0, 0.0), (2.5, 0.0), (2.5, 1.5))
_STAGE_CALLS = {
    text
    for stage in STAGES
    for form in ("three", "two", "level", "one", "short")
    for text in PHRASINGS[f"{stage}-{form}"]
}
_TAGS = {text for texts in TAGS.values() for text in texts}
_HEADINGS = (
    "language | pace | making | calls lost | totals within 1 s | talk in race 1 | in race 4 | remarks in race 1"
    " | in race 4 | heard twice | same words, other names | cut short | opening, middle and closing orders called"
)
_AUTOMATIC_HEADINGS = (
    "language | pace | making | seconds a roll | talk | lines a race | words a line | bare totals | heard twice | cut"
)


def evening(language: str, pace: float, making: float, seed: int, *, automatic: bool = False) -> Rehearsal:
    """Each has a fresh voice, which is the worst case."""
    lengths = (natural_estimate, natural_estimate)
    stage = SlowRehearsal(*lengths, making=making) if making else Rehearsal(*lengths)
    stage.command("set", language=language)
    play_evening(stage, random.Random(seed), pace, automatic=automatic)
    return stage


def measure(language: str, pace: float, making: float, evenings: int) -> str:
    count: Counter[str] = Counter()
    talk, length, lines = ([0.0] * RACES for _ in range(3))
    for seed in range(evenings):
        stage = evening(language, pace, making, seed)
        remarks, totals = stage.remarks(), stage.delays("roll")
        remarks = [said for said in remarks if said.line.phrases[0].template not in _TAGS]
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
            talk[race] += sum(min(natural_estimate(a.line.phrases), b.at - a.at) for a, b in pairwise(spoken))
            length[race] += spoken[-1].at - spoken[0].at
            lines[race] += sum(not said.line.cue for said in spoken) / evenings
    return (
        f"{language} | {pace} s | {making} s | {count['lost']} | {count['prompt'] / count['totals']:.1%}"
        f" | {talk[0] / length[0]:.0%} | {talk[-1] / length[-1]:.0%} | {lines[0]:.1f} | {lines[-1]:.1f}"
        f" | {count['twice']} | {count['alike'] / count['remarks']:.1%} | {count['cut'] / count['remarks']:.1%}"
        f" | {count['stages'] / (evenings * RACES * len(STAGES)):.0%}"
    )


def measure_automatic(language: str, pace: float, making: float, evenings: int) -> str:
    count: Counter[str] = Counter()
    wording, seconds, talk = Wording(translations(language)), 0.0, 0.0
    totals = {total_call(total, wording).shown for total in LANE_OF_TOTAL}
    for seed in range(evenings):
        stage = evening(language, pace, making, seed, automatic=True)
        remarks = [said.line.shown for said in stage.remarks()]
        count.update(twice=len(remarks) - len(set(remarks)))
        for race in range(RACES):
            spoken = in_the_race(stage.said, race + 1)
            seconds += spoken[-1].at - spoken[0].at
            talk += sum(min(natural_estimate(a.line.phrases), b.at - a.at) for a, b in pairwise(spoken))
            count.update(
                rolls=spoken[-1].snapshot.state.throws,
                lines=len(spoken),
                words=sum(len(said.line.shown.split()) for said in spoken),
                bare=sum(said.line.phrases[0].shown in totals for said in spoken),
                cut=sum(not said.whole for said in spoken),
            )
    return (
        f"{language} | {pace} s | {making} s | {seconds / count['rolls']:.2f} s | {talk / seconds:.0%}"
        f" | {count['lines'] / evenings / RACES:.1f} | {count['words'] / count['lines']:.1f}"
        f" | {count['bare'] / count['lines']:.1%} | {count['twice']} | {count['cut']}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=list(languages()), action="append")
    parser.add_argument("--evenings", type=int, default=5)
    parser.add_argument("--transcript", nargs=2, type=float, metavar=("PACE", "SEED"))
    parser.add_argument("--automatic", action="store_true", help="with automatic dice and a screen")
    options = parser.parse_args()
    automatic = options.automatic
    if not options.transcript:
        print(_AUTOMATIC_HEADINGS if automatic else _HEADINGS)
    for language in options.language or languages():
        if options.transcript:
            for said in evening(
                language, options.transcript[0], 0, int(options.transcript[1]), automatic=automatic
            ).said:
                print(f"{said.at:6.1f}  {said.line.shown}{'' if said.whole else ' (cut)'}")
        else:
            for pace, making in CASES:
                print(
                    (measure_automatic if automatic else measure)(language, pace, making, options.evenings), flush=True
                )


if __name__ == "__main__":
    main()
