"""Measures rendered play through a propped phone on poor Wi-Fi: python -m tools.dice.bench_phone [--throws N]."""

import argparse
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.devices.camera.lens import Lens
from companion.devices.camera.phone_watch import PhoneWatch
from companion.devices.camera.sent_frames import SentFrames
from companion.storage.journal import Journal
from companion.table.recent_throws import CAMERA
from companion.table.table import Table
from companion.table.throws import Ruling, Sighting, doubt_of
from companion.vision.dice.counting.kept_pictures import KeptPictures
from companion.vision.dice.counting.throw_reporter import ThrowReporter
from companion.vision.dice.finding.reader import Reader
from companion.vision.dice.teaching.knowledge import Knowledge
from companion.vision.dice.teaching.memory import Memory
from tools.dice.bench_throws import THROWS_A_RIG, play, rig_for, score, set_up
from tools.dice.footage import Frame
from tools.dice.propped_phone import ProppedPhone, as_the_page_sends, over_a_link


class Told(NamedTuple):
    frame: int
    faces: tuple[int, ...]
    sure: bool
    partial: bool


class Listener(Table):
    """A table that notes what the camera tells it, on a clock that is set from outside."""

    def __init__(self, journal: Journal) -> None:
        self.now, self.told = 0.0, list[Told]()
        super().__init__(journal, lambda: self.now)

    def see(self, sighting: Sighting, source: str = CAMERA) -> Ruling:
        follows_doubt = bool(self.told) and not self.told[-1].sure
        doubt = doubt_of(sighting.doubt, partial=sighting.partial, follows_doubt=follows_doubt)
        frame = int((sighting.taken or 0) * 30)
        self.told.append(Told(frame, tuple(sorted(sighting.faces)), not doubt, sighting.partial))
        return super().see(sighting, source)


def watched(frames: list[Frame], knowledge: Knowledge | None, stalls: list[tuple[float, float]]) -> list[Told]:
    """By the daemon's own code, from the frames' queue to the table."""
    with tempfile.TemporaryDirectory() as name, closing(Listener(Journal(Path(name) / "journal"))) as table:
        folder, sent = Path(name), SentFrames(table.clock)
        if knowledge:
            Memory(folder / table.snapshot.game.name, (0, 0, 1, 1)).taught(knowledge, [])
        reporter = ThrowReporter(table, folder, KeptPictures(folder / "kept"), Lens(folder / "focus"), lambda _: None)
        watch = PhoneWatch(table, sent, reporter, print)
        for table.now, frame in over_a_link(as_the_page_sends(frames), stalls):
            sent.put(frame)
            watch.step(0)
        return table.told


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=100)
    parser.add_argument("--seed", type=int, default=40000, help="of the first rig")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, totals = Reader(), {name: Counter[str]() for name in ("taught", "untaught")}
    for seed in range(options.seed, options.seed + options.throws // THROWS_A_RIG):
        rig, rng = rig_for(seed, kind=ProppedPhone), np.random.default_rng([seed, 4])
        knowledge, frames = set_up(rig, reader), list(play(rig, seed))
        starts = frames[0].seconds + np.cumsum(rng.uniform(4, 8, 20))
        stalls = [(start, start + rng.uniform(1, 2)) for start in starts]
        for name, total in totals.items():
            tally, _ = score(rig.landings, watched(frames, knowledge if name == "taught" else None, stalls))
            tally["set-up failed"] = name == "taught" and not knowledge
            print(f"rig {seed}, {rig.slant:.0f} degrees, {name}: {dict(+tally)}", flush=True)
            total.update(tally)
    for name, total in totals.items():
        print(f"Synthetic, {name}: {dict(total)}")


if __name__ == "__main__":
    main()
