"""Calls races at each pace with a voice's real clip lengths, or prints one race's transcript."""

import argparse
import random
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import quantiles

from companion.games.speech import Phrase
from companion.languages import languages
from companion.sound.engines import choose_engine
from companion.sound.library import Library
from companion.sound.places import Places
from tools.install_test_tools import VOICE
from tools.rehearsal import Rehearsal

RACES = 20
PACES = (1.0, 2.5)


def rehearsal_with(library: Library, language: str) -> Rehearsal:
    """The clock stands still while a clip is made. bench_remarks has a voice that takes time."""

    def seconds(phrases: tuple[Phrase, ...]) -> float:
        library.need([(phrase.spoken, "calm") for phrase in phrases])
        while library.make_next(lambda: False):
            pass
        return library.duration(phrases)

    rehearsal = Rehearsal(seconds, seconds)
    rehearsal.command("set", language=language)
    return rehearsal


def measure(rehearsal: Rehearsal, pace: float) -> str:
    dice = random.Random(1)
    totals, closings, lost, repeated, remarks, cut = [], [], 0, 0, 0, 0
    for _ in range(RACES):
        rehearsal.race(dice, pace)
        totals += rehearsal.delays("roll")
        closings += rehearsal.delays("alert")
        lines = [said.line.shown for said in rehearsal.remarks()]
        lost += len(rehearsal.lost())
        repeated += len(lines) - len(set(lines))
        remarks += len(lines)
        cut += sum(not said.whole for said in rehearsal.remarks())
    prompt = sum(delay <= 1 for delay in totals) / len(totals)
    return (
        f"{pace} s | {lost} | {prompt:.1%} | {quantiles(totals, n=20)[-1]:.2f} s | {max(closings):.2f} s"
        f" | {remarks / RACES:.1f} | {repeated} | {cut / remarks:.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=list(languages()), action="append")
    parser.add_argument("--transcript", nargs=2, type=float, metavar=("PACE", "SEED"))
    parser.add_argument("--pace", type=float, action="append")
    options = parser.parse_args()
    if not options.transcript:
        print("voice | pace | calls lost | totals within 1 s | 95th percentile | slowest no more bets", end="")
        print(" | remarks a race | repeated | cut short")
    for language in options.language or languages():
        engine = choose_engine("auto", language, Places.of(VOICE))
        with tempfile.TemporaryDirectory() as folder, closing(engine):
            library = Library(Path(folder))
            library.use(engine)
            rehearsal = rehearsal_with(library, language)
            if options.transcript:
                rehearsal.race(random.Random(options.transcript[1]), options.transcript[0])
                for said in rehearsal.said:
                    print(f"{said.at - rehearsal.said[0].at:5.1f}  {said.line.shown}{'' if said.whole else ' (cut)'}")
            else:
                for pace in options.pace or PACES:
                    print(f"{language}, {engine.name} | {measure(rehearsal, pace)}", flush=True)


if __name__ == "__main__":
    main()
