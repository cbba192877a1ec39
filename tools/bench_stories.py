"""Counts how often the caller names a player, and how many of V65's lines are bare. `python -m tools.bench_stories`."""

import random
import re
from collections import Counter

from companion.caller.wording import natural_estimate
from tools.rehearsal import Rehearsal
from tools.rehearsed_evening import FRIENDS, play_evening
from tools.rehearsed_trotting import bare_share, play_trotting

EVENINGS = 3


def named(stages: list[Rehearsal]) -> str:
    """Lines that were heard to their end, on average in an evening."""
    lines, least = Counter[bool](), []
    for stage in stages:
        own = Counter[str]()
        for said in stage.said:
            names = [name for name in FRIENDS if said.whole and re.search(rf"\b{name}\b", said.line.shown)]
            lines[said.snapshot.status == "running"] += bool(names)
            own.update(names)
        least.append(min(own[name] for name in FRIENDS))
    racing, between = (lines[running] / len(stages) for running in (True, False))
    return (
        f"players named in {racing:.0f} lines in the races and {between:.0f} between; each at least {min(least)} times"
    )


def _stages() -> list[Rehearsal]:
    return [Rehearsal(natural_estimate, natural_estimate) for _ in range(EVENINGS)]


def main() -> None:
    for pace, automatic in ((1, False), (2.5, False), (1, True)):
        for tokens_first in (False, True):
            for seed, stage in enumerate(stages := _stages()):
                play_evening(stage, random.Random(seed), pace, automatic=automatic, tokens_first=tokens_first)
            dice, tokens = "automatic" if automatic else "real", "before" if tokens_first else "after"
            print(f"Ready Set Bet, {dice} dice at {pace} s, tokens entered {tokens} each race: {named(stages)}")
    for pace in (2.5, 6):
        for seed, stage in enumerate(stages := _stages()):
            play_trotting(stage, random.Random(seed), pace)
        print(f"V65 at {pace} s: {sum(map(bare_share, stages)) / EVENINGS:.0%} bare; {named(stages)}")


if __name__ == "__main__":
    main()
