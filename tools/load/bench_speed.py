"""Times a key press, a start and a stop, and weighs the daemon, each beside the bare baseline."""

import argparse
import random
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles

from companion.controls.controls import DOUBLE_PRESS
from tools.load.bench_size import late_in, store
from tools.load.crowd import Box, Crowd, Phone
from tools.load.evenings import game
from tools.load.server import Server

PHONES, STARTS = 20, 7
# Seconds between presses: short, so that the strip is always in mid-animation.
GAP = 0.06
IDLE = 30
SILENT = 'speaker.engine = "off"\n'


def presses(folder: Path, most: int) -> None:
    box, chance, times = Box(), random.Random(1), defaultdict(list)
    with Server(folder / "bare", None) as bare, Server(folder / "ours", f'{SILENT}box.port = "{box.port}"') as ours:
        phones = {server: [Phone(server.phone(number)) for number in range(PHONES)] for server in (bare, ours)}
        crowd = Crowd(box, *phones[bare], *phones[ours])
        crowd.listen(2)

        def timed(server: Server, label: str, command: dict[str, object] | None, key: str = "") -> None:
            seq, began = phones[server][0].seq, time.perf_counter()
            server.send("/api/commands", command) if command else box.press(key)
            crowd.listen(5, lambda: all(phone.seq > seq for phone in phones[server]) and (command or box.lit_at))
            times[f"{label} to the last of {PHONES} phones"].append(max(phone.at for phone in phones[server]) - began)
            if command:
                server.answer()
            elif box.lit_at:
                times["Key press to LED frame"].append(box.lit_at - began)
            crowd.listen(GAP * chance.uniform(0.5, 1.5))

        # Keys and POSTs take turns by the game, as the same total from both in quick succession counts once.
        rolls, last_total = 0, None
        for seed, fields in ((one, move[0]) for one in range(10**6) for move in game("ready-set-bet", one)):
            command = {"id": str(chance.random()), **fields}
            if fields["type"] != "roll":
                ours.fetch("/api/commands", command)
                crowd.listen(GAP / 2)
                continue
            rolls += 1
            timed(bare, "Baseline: POST", command)
            if seed % 2:
                crowd.listen(DOUBLE_PRESS if fields["total"] == last_total else 0)  # or it would count once
                last_total = fields["total"]
                timed(ours, "Key press", None, str(fields["total"]))
            else:
                timed(ours, "POST", command)
            if rolls == most:
                break

        base = median(times[f"Baseline: POST to the last of {PHONES} phones"])
        for label, seconds in times.items():
            middle, worst = median(seconds), quantiles(seconds, n=100)[98]
            print(f"{label:<44}median {1000 * middle:5.2f} ms ({middle / base:.2f}x)   99th {1000 * worst:5.2f} ms")

        crowd.listen(20)
        before = {server: server.cpu_seconds for server in phones}
        crowd.listen(IDLE)
        for label, server in (("Baseline", bare), (f"With the box and {PHONES} phones", ours)):
            print(f"{label:<44}{server.megabytes:.0f} MB, idle at {(server.cpu_seconds - before[server]) / IDLE:.1%}")
        print(f"{f'Stop with {PHONES} phones':<44}{ours.stop():.2f} s")


def starts(folder: Path) -> None:
    in_polish = {"type": "set", "preferences": {"language": "pl"}}
    store(folder / "resumed", [*late_in("ready-set-bet", 1)[0], in_polish])
    times = defaultdict(list)
    for _ in range(STARTS):
        for label, name, settings in (("Baseline: start", "bare", None), ("Start, resuming race 4", "resumed", SILENT)):
            with Server(folder / name, settings) as server:
                times[label].append(server.started_in)
    for label, seconds in times.items():
        print(f"{label:<44}median {median(seconds):.2f} s ({median(seconds) / median(times['Baseline: start']):.1f}x)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=2000, help="at least 400, as the first game has no key presses")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        presses(Path(folder), options.rolls)
        starts(Path(folder))


if __name__ == "__main__":
    main()
