"""Measures the watcher on rendered play: python -m tools.dice.bench_throws [--throws N]."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from companion.vision.files import as_judged
from companion.vision.reader import MODELS, Reader
from companion.vision.reading import DiceAtRest
from companion.vision.throws import ThrowWatcher
from tools.dice.footage import Frame, Landing, Rig

THROWS_A_RIG = 20


def play(rig: Rig, seed: int) -> Iterator[Frame]:
    """Throws with rests of 0.3 s. A fifth repeat the faces; a third are disturbed afterwards."""
    rng = np.random.default_rng([seed, 1])
    rig.flicker, rig.sway = rng.choice([0, 0.05, 0.1]), rng.choice([0, 0.7, 1.5])
    faces = [3, 4]
    yield from rig.wait(0.2)
    for _ in range(THROWS_A_RIG):
        if rng.random() > 0.2:
            faces = rng.integers(1, 7, 2).tolist()
        yield from rig.throw(faces, rest=0.3)
        mishap = rng.random()
        if mishap < 0.12:
            yield from rig.pass_hand(hover=rng.choice([0, 0.3]))
        elif mishap < 0.24:
            yield from rig.nudge(int(rng.integers(2)), rng.uniform(0.2, 1.2))
        elif mishap < 0.29:
            rig.brightness = rng.uniform(0.55, 1.15)
        elif mishap < 0.33:
            yield from rig.push_tray(*rng.normal(0, 6, 2))
        if mishap < 0.33:
            yield from rig.wait(0.4)
    yield from rig.take()
    yield from rig.wait(0.2)


def score(landings: list[Landing], reports: list[DiceAtRest]) -> tuple[Counter[str], list[int]]:
    """Each report belongs to the last landing, or to one that is within three frames of rest."""
    tally: Counter[str] = Counter(throws=len(landings))
    delays = []
    starts = [landing.frame - 3 for landing in landings]
    owners = np.searchsorted(starts, [report.frame for report in reports], side="right") - 1
    tally["questions"] = sum(not report.sure for report in reports)
    tally["false"] = sum(r.sure for r, owner in zip(reports, owners, strict=True) if owner < 0)
    for number, landing in enumerate(landings):
        own = [report for report, owner in zip(reports, owners, strict=True) if owner == number]
        sure = [report for report in own if report.sure]
        right = [report for report in sure if report.faces == tuple(sorted(landing.faces))]
        tally["missed"] += not own
        tally["wrong"] += len(sure) - len(right)
        tally["doubled"] += sum(report.sure and not report.partial for report in own[1:])
        delays += [report.frame - landing.frame for report in right[:1]]
    return tally, delays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=6000, help="of the first rig")
    parser.add_argument("--fps", type=float, default=30)
    parser.add_argument("--models", type=Path, default=MODELS)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader = Reader(options.models)
    total: Counter[str] = Counter()
    delays: list[int] = []
    costs = []
    for seed in range(options.seed, options.seed + options.throws // THROWS_A_RIG):
        rig = Rig(seed, fps=options.fps)
        watcher, reports = ThrowWatcher(reader, dice=2), []
        for frame in play(rig, seed):
            started = time.process_time()
            if throw := watcher.feed(*frame):
                reports.append(throw)
            costs.append(time.process_time() - started)
        tally, late = score(rig.landings, list(as_judged(reports)))
        if faults := {name: count for name, count in tally.items() if count and name != "throws"}:
            print(f"rig {seed}: {faults}", flush=True)
        total.update(tally)
        delays += late
    print(f"Synthetic, {options.fps:g} frames a second:", dict(total))
    print(f"Frames from rest to report: median {np.median(delays):g}, most {max(delays)},", end=" ")
    print(f"over six in {sum(delay > 6 for delay in delays)} throws")
    print(f"CPU in play, readings included: {np.mean(costs) * 1000:.2f} ms a frame")


if __name__ == "__main__":
    main()
