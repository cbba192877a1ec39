"""Calls 200 races at each pace with espeak-ng's real durations, or prints one race's transcript."""

import argparse
import random
import tempfile
from pathlib import Path
from statistics import quantiles

from companion.games.speech import Phrase
from companion.languages import languages
from companion.sound.clips import Clips, choose_engine
from tools.rehearsal import Rehearsal

RACES = 200
PACES = (1.0, 2.5)
# Allowed for starting the player on each line. It is an allowance, not a measurement.
PLAYER_START = 0.05


def rehearsal_in(language: str, folder: Path) -> Rehearsal:
    """The director plans by its estimate, as it must for a sentence that it has never heard."""
    clips = Clips(choose_engine("espeak-ng", language, folder), folder)

    def actual(phrases: tuple[Phrase, ...]) -> float:
        for phrase in phrases:
            if phrase.spoken not in clips.seconds:
                clips.get(phrase.spoken)
        return PLAYER_START + sum(clips.seconds[phrase.spoken] for phrase in phrases)

    rehearsal = Rehearsal(actual)
    rehearsal.command("set", language=language)
    return rehearsal


def measure(rehearsal: Rehearsal, pace: float) -> str:
    dice = random.Random(1)
    totals, closings, lost, repeated, colour, cut = [], [], 0, 0, 0, 0
    for _ in range(RACES):
        rehearsal.race(dice, pace)
        totals += [PLAYER_START + delay for delay in rehearsal.delays("roll")]
        closings += [PLAYER_START + delay for delay in rehearsal.delays("alert")]
        lines = [said.line.shown for said in rehearsal.colour()]
        lost += len(rehearsal.lost())
        repeated += len(lines) - len(set(lines))
        colour += len(lines)
        cut += sum(not said.whole for said in rehearsal.colour())
    prompt = sum(delay <= 1 for delay in totals) / len(totals)
    return (
        f"{pace} s | {lost} | {prompt:.1%} | {quantiles(totals, n=20)[-1]:.2f} s | {max(closings):.2f} s"
        f" | {colour / RACES:.1f} | {repeated} | {cut / colour:.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=list(languages()), action="append")
    parser.add_argument("--transcript", nargs=2, type=float, metavar=("PACE", "SEED"))
    options = parser.parse_args()
    if not options.transcript:
        print("language | pace | calls lost | totals within 1 s | 95th percentile | slowest no more bets", end="")
        print(" | colour lines a race | repeated | cut short")
    for language in options.language or languages():
        with tempfile.TemporaryDirectory() as folder:
            rehearsal = rehearsal_in(language, Path(folder))
            if options.transcript:
                rehearsal.race(random.Random(options.transcript[1]), options.transcript[0])
                for said in rehearsal.said:
                    print(f"{said.at - rehearsal.said[0].at:5.1f}  {said.line.shown}{'' if said.whole else ' (cut)'}")
            else:
                for pace in PACES:
                    print(f"{language} | {measure(rehearsal, pace)}", flush=True)


if __name__ == "__main__":
    main()
