"""Times one frame of the lights, through whole races of both games, beside the cost of only making its bytes."""

import random
import tempfile
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from statistics import median, quantiles

from companion.lights.painter import FRAME_GAP, Painter
from companion.lights.timing import ORDER, PODIUM
from companion.settings import Strip
from companion.storage.journal import Journal
from companion.table.reruns import Reruns
from companion.table.table import Table, fresh_id
from companion.timed_mode import TimedMode

LEDS = 256
STRIPS = {
    "line": Strip(LEDS),
    "lanes": Strip(LEDS, "lanes"),
    "panel": Strip(LEDS, "panel"),
}
_HORSES = [{"name": name, "form": "0"} for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Fay")]
OPENINGS = {"ready-set-bet": {}, "v65": {"quick": {"length": 60, "horses": _HORSES}}}


def race(table: Table, game: str) -> Iterator[float]:
    """Plays it, and gives the seconds to watch after each command."""
    dice = random.Random(1)
    table.submit({"id": fresh_id(), "type": "new-game", "game": game, **OPENINGS[game]})
    while table.snapshot.status != "finished":
        command: dict[str, object] = {"type": "roll", "total": dice.randint(1, 6) + dice.randint(1, 6)}
        if game == "v65":
            over = [runner.horse for runner in table.snapshot.track.order if runner.space >= 60 and not runner.home]
            command = {"type": "home", "horse": over[0]} if over else {"type": "roll", "trot": dice.randint(2, 5)}
        table.submit({"id": fresh_id(), **command})
        yield 1.0
    yield ORDER + PODIUM


def measure(table: Table, clock: list[float], game: str, name: str) -> None:
    strip = STRIPS[name]
    painter, frames, bare = Painter(table, Reruns(table), TimedMode(table.clock), strip), [], []
    firsts = []
    for seconds in race(table, game):
        firsts.append(len(frames))
        for _ in range(round(seconds / FRAME_GAP)):
            began = time.thread_time()
            painter.frame(strip.milliamps)
            drawn = time.thread_time()
            bytes(chain.from_iterable(painter.picture))
            bare.append(1000 * (time.thread_time() - drawn))
            frames.append(1000 * (drawn - began))
            clock[0] += FRAME_GAP
    usual, slowest = median(frames), quantiles(frames, n=100)[-1]
    print(
        f"{f'{game}, {name}':<22} median {usual:.2f} ms, 99th percentile {slowest:.2f} ms, "
        f"first after a throw {median(frames[first] for first in firsts):.2f} ms, "
        f"{usual / median(bare):.1f}x its bytes alone"
    )


def main() -> None:
    print(f"One frame of {LEDS} LEDs, within the default current cap:")
    clock = [0.0]
    with tempfile.TemporaryDirectory() as folder:
        table = Table(Journal(Path(folder) / "journal.sqlite"), lambda: clock[0])
        for game in OPENINGS:
            for name in STRIPS:
                measure(table, clock, game, name)
        table.close()


if __name__ == "__main__":
    main()
