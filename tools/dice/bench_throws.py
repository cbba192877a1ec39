"""Measures the watcher on rendered play: python -m tools.dice.bench_throws [--throws N] [--seed N]."""

import argparse
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np

from companion.vision.dice.files import as_judged
from companion.vision.dice.finding.reader import MODELS, Reader
from companion.vision.dice.reading import DiceAtRest
from companion.vision.dice.teaching.changes import Changes
from companion.vision.dice.teaching.knowledge import Knowledge
from companion.vision.dice.teaching.lesson import Lesson
from companion.vision.dice.teaching.taught_reader import TaughtReader
from companion.vision.dice.watching.throws import ThrowWatcher
from tools.dice.footage import Frame, Landing, Rig
from tools.dice.looks import PLAIN, TROT

THROWS_A_RIG = 20
# Seconds to decode a camera's JPEG, which the daemon spends on each frame that it takes.
DECODING = 0.0012


def rig_for(seed: int, fps: float = 30, kind: type[Rig] = Rig) -> Rig:
    """A third of the rigs have a trot die with numerals, and another third two identical dice."""
    rig = kind(seed, fps=fps, trot="numerals" if seed % 3 == 0 else None)
    if seed % 3 == 1:
        rig.looks[1] = rig.looks[0]
    rng = np.random.default_rng([seed, 2])
    rig.flicker, rig.sway = rng.choice([0, 0.05, 0.1]), rng.choice([0, 0.7, 1.5])
    return rig


def set_up(rig: Rig, reader: Reader) -> Knowledge | None:
    """Lays the dice as each step asks, confirms where it is asked to, and lays them anew if that is not enough."""
    marked = rig.looks[0].faces == TROT
    lesson = Lesson(reader, (TROT if marked else PLAIN, PLAIN), marked=marked)
    for _ in range(3 * len(lesson.steps)):
        if (wanted := lesson.wanted) is None:
            return lesson.knowledge()
        for frame in rig.show(wanted):
            lesson.feed(*frame)
        if lesson.wanted == wanted:
            lesson.confirm()
            for frame in rig.wait(0.8):
                lesson.feed(*frame)
                if lesson.wanted != wanted:
                    break
    return None


def play(rig: Rig, seed: int) -> Iterator[Frame]:
    """Throws with rests of 0.3 s. A fifth repeat the faces, a tenth land flush, and a third are then disturbed."""
    rng = np.random.default_rng([seed, 1])
    faces = [3, 4]
    yield from rig.wait(0.2)
    for _ in range(THROWS_A_RIG):
        if rng.random() > 0.2:
            faces = [int(rng.choice(look.faces)) for look in rig.looks[:2]]
        yield from rig.throw(faces, rest=0.3, flush=rng.random() < 0.1)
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


@dataclass
class Machine:
    """A watcher on a machine `slower` times slower than this one, which drops the frames that come while it is busy."""

    reader: Reader | TaughtReader
    slower: float = 0
    reports: list[DiceAtRest] = field(default_factory=list)
    seconds: float = 0

    def watch(self, frames: Iterable[tuple[int, Frame]], fps: float = 30) -> None:
        free, reader, changes = 0.0, self.reader, Changes()
        watcher = ThrowWatcher(reader, dice=2)
        for number, frame in frames:
            if frame.seconds + 1 / fps <= free:
                continue
            started = time.process_time()
            if throw := watcher.feed(*frame):
                self.reports.append(replace(throw, frame=number))
                # As in the daemon, a moved tray is learnt anew. No answers are given, so no face is.
                if isinstance(reader, TaughtReader):
                    _, bare = changes.follow(throw, frame.picture, reader.knowledge.bare)
                    reader.knowledge = replace(reader.knowledge, bare=bare) if bare else reader.knowledge
            self.seconds += (spent := time.process_time() - started)
            free = max(free, frame.seconds) + (spent + DECODING) * self.slower


def score(landings: list[Landing], reports: list[DiceAtRest]) -> tuple[Counter[str], list[int]]:
    """Each report belongs to the last landing, or to one that is within three frames of rest.

    A question that comes just before the next throw's own report belongs to a landing that has had none.
    """
    tally: Counter[str] = Counter(throws=len(landings))
    delays = []
    starts = [landing.frame - 3 for landing in landings]
    owners = np.searchsorted(starts, [report.frame for report in reports], side="right") - 1
    for at, report in enumerate(reports[:-1]):
        if not report.sure and 0 < owners[at] == owners[at + 1] and owners[at] - 1 not in owners:
            owners[at] -= 1
    tally["questions"] = sum(not report.sure for report in reports)
    tally["false"] = sum(r.sure for r, owner in zip(reports, owners, strict=True) if owner < 0)
    for number, landing in enumerate(landings):
        own = [report for report, owner in zip(reports, owners, strict=True) if owner == number]
        sure = [report for report in own if report.sure]
        right = [report for report in sure if report.faces == tuple(sorted(landing.faces))]
        tally["missed"] += not own
        tally["wrong"] += len(sure) - len(right)
        tally["doubled"] += sum(not report.partial for report in sure[1:])
        delays += [report.frame - landing.frame for report in right[:1]]
    return tally, delays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=20000, help="of the first rig")
    parser.add_argument("--untaught", action="store_true")
    parser.add_argument("--slower", type=float, nargs="*", default=[0, 10], help="0 drops no frame")
    parser.add_argument("--models", type=Path, default=MODELS)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader = Reader(options.models)
    totals = {slower: Counter[str]() for slower in options.slower}
    delays: dict[float, list[int]] = {slower: [] for slower in options.slower}
    for seed in range(options.seed, options.seed + options.throws // THROWS_A_RIG):
        rig = rig_for(seed)
        knowledge = None if options.untaught else set_up(rig, reader)
        frames = [(round(frame.seconds * 30), frame) for frame in play(rig, seed)]
        for slower, total in totals.items():
            machine = Machine(TaughtReader(reader, knowledge, 2) if knowledge else reader, slower)
            machine.watch(frames)
            tally, late = score(rig.landings, list(as_judged(machine.reports)))
            tally["set-up failed"] = not (knowledge or options.untaught)
            if faults := {name: count for name, count in tally.items() if count and name != "throws"}:
                print(f"rig {seed}, {slower:g} times slower: {faults}", flush=True)
            total.update(tally, frames=len(frames), microseconds=round(machine.seconds * 1e6))
            delays[slower] += late
        if (done := sum(total["throws"] for total in totals.values()) // len(totals)) % 500 == 0:
            print(f"{done} throws so far", flush=True)
    for slower, total in totals.items():
        cost = total.pop("microseconds") / total.pop("frames") / 1000
        print(f"Synthetic, {slower:g} times slower: {dict(total)}; {cost:.2f} ms of CPU a frame")
        late = delays[slower]
        print(f"  Frames from rest to report: median {np.median(late):g}, over six in {sum(one > 6 for one in late)}")


if __name__ == "__main__":
    main()
