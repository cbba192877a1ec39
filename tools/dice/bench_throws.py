"""Measures the camera on rendered play: python -m tools.dice.bench_throws [--throws N] [--seed N].

Every other rig is a propped phone on Wi-Fi that stalls.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import cv2
import numpy as np

from companion.vision.dice.finding.reader import Reader
from tools.dice.footage import Landing
from tools.dice.listening_table import Told, listening_table
from tools.dice.looks import TROT
from tools.dice.play import THROWS_A_RIG, play, rig_for, set_up
from tools.dice.propped_phone import ProppedPhone, as_the_page_sends, over_a_link

_EARLY, _LATE = 0.11, 0.3  # seconds from the dice's rest


def score(landings: Sequence[Landing], told: Sequence[Told], *, marked: bool = False) -> Counter[str]:
    """Each report belongs to the last landing, or to one that is all but at rest.

    A question that comes just before the next throw's own report belongs to a landing that has had none.
    """
    tally = Counter(throws=len(landings), questions=sum(not report.sure for report in told))
    starts = [landing.seconds - _EARLY for landing in landings]
    owners = np.searchsorted(starts, [report.seconds for report in told], side="right") - 1
    for at, report in enumerate(told[:-1]):
        if not report.sure and 0 < owners[at] == owners[at + 1] and owners[at] - 1 not in owners:
            owners[at] -= 1
    tally["false"] = sum(report.sure for report, owner in zip(told, owners, strict=True) if owner < 0)
    for number, landing in enumerate(landings):
        own = [report for report, owner in zip(told, owners, strict=True) if owner == number]
        sure = [report for report in own if report.sure]
        right = [it for it in sure if it.faces == (landing.faces if marked else tuple(sorted(landing.faces)))]
        tally["missed"] += not own
        tally["wrong"] += len(sure) - len(right)
        tally["doubled"] += sum(not report.partial for report in sure[1:])
        tally["late"] += any(report.seconds - landing.seconds > _LATE for report in right[:1])
    return +tally


def measure(seed: int, slower: float = 0, *, untaught: bool = True) -> dict[str, Counter[str]]:
    """The tallies of one rig, by how it was watched."""
    cv2.setNumThreads(1)
    phone = seed % 2 == 1
    rig = rig_for(seed, 15, ProppedPhone) if phone else rig_for(seed)
    knowledge, frames, marked = set_up(rig, Reader()), list(play(rig, seed)), rig.looks[0].faces == TROT
    rng = np.random.default_rng([seed, 4])
    stalls = [(start, start + rng.uniform(1, 2)) for start in frames[0].seconds + np.cumsum(rng.uniform(4, 8, 20))]
    arrivals, tallies = list(over_a_link(as_the_page_sends(frames), stalls)) if phone else [], {}
    for name, known in [("untaught", None)] * untaught + [("taught", knowledge)]:
        with listening_table("v65" if marked else "ready-set-bet", known) as table:
            table.watch_a_phone(arrivals) if phone else table.watch_a_camera(frames, slower)
        tallies[f"{'phone' if phone else 'camera'}, {name}"] = tally = score(rig.landings, table.told, marked=marked)
    tally.update(["set-up failed"] * (not knowledge))
    return tallies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=160000, help="of the first rig")
    parser.add_argument("--slower", type=float, default=0, help="times slower a machine, which drops a camera's frames")
    parser.add_argument("--untaught", action="store_true", help="watch each film untaught as well")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    seeds, totals = range(options.seed, options.seed + options.throws // THROWS_A_RIG), defaultdict(Counter[str])
    with ProcessPoolExecutor(options.jobs) as pool:
        for seed, tallies in zip(
            seeds, pool.map(partial(measure, slower=options.slower, untaught=options.untaught), seeds), strict=True
        ):
            for name, tally in tallies.items():
                totals[name].update(tally)
                if set(+tally) - {"throws", "late"}:
                    print(f"rig {seed}, {name}: {dict(+tally)}", flush=True)
    for name, total in sorted(totals.items()):
        print(f"Synthetic, {name}: {dict(+total)}")


if __name__ == "__main__":
    main()
