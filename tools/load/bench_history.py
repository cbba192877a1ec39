"""Times a roll while 20 phones open History, and a restore; weighs V65 races of growing length."""

import http.client
import tempfile
import time
from pathlib import Path
from statistics import median

from tools.load.bench_size import SETTINGS, late_in, store
from tools.load.evenings import game
from tools.load.server import Server

PHONES, ROUNDS = 20, 9


def _roll(server: Server, roll: dict[str, object]) -> float:
    began = time.perf_counter()
    server.fetch("/api/commands", {"id": str(time.time_ns()), **roll})
    seconds = time.perf_counter() - began
    server.fetch("/api/commands", {"id": str(time.time_ns()), "type": "undo"})
    return seconds


def crowd(folder: Path) -> None:
    """Each round is a fresh start, so that no game has been read before."""
    commands, roll = late_in("ready-set-bet", 1)
    past = [[fields for fields, _ in game(name, seed)] for seed in range(5) for name in ("v65", "ready-set-bet")]
    store(folder, *past, commands)
    usual, first, later = [], [], []
    for _ in range(ROUNDS):
        with Server(folder, SETTINGS) as server:
            phones = [http.client.HTTPConnection("127.0.0.1", server.port) for _ in range(PHONES)]
            for phone in phones:
                phone.request("GET", "/api/state")
                phone.getresponse().read()
            usual += [time.sleep(0.02) or _roll(server, roll) for _ in range(20)]
            for phone in phones:
                phone.request("GET", "/api/games")
            first.append(_roll(server, roll))
            later += [time.sleep(0.01) or _roll(server, roll) for _ in range(3)]
            assert all(phone.getresponse().status == 200 for phone in phones)
    base = median(usual)
    for label, times in (("Usual roll", usual), ("Roll right behind the requests", first), ("The next three", later)):
        middle, worst = 1000 * median(times), 1000 * max(times)
        print(f"{label:<32}median {middle:5.1f} ms ({median(times) / base:.1f}x), worst {worst:.0f} ms")


def long_races(folder: Path) -> None:
    quick = {"length": 999, "horses": [{"name": name, "form": "0"} for name in "ABCDEF"]}
    turns = [
        fields
        for name in "ABCDEF"
        for fields in ({"type": "roll", "trot": 2}, {"type": "adjust", "horse": name, "by": -2})
    ]
    for entries in (0, 1250, 2500, 5000):
        store(folder / str(entries), [{"type": "new-game", "game": "v65", "quick": quick}, *(turns * 500)[:entries]])
        with Server(folder / str(entries), SETTINGS) as server:
            print(f"V65 race of {entries:>4} entries{'':8}{server.megabytes:.0f} MB")


def restore(folder: Path) -> None:
    store(folder, *[[fields for fields, _ in game("ready-set-bet", 2)]] * 1000)
    with (folder / "journal.sqlite").open("r+b") as journal:
        journal.write(bytes(4096))
    with Server(folder, SETTINGS) as server:
        print(f"Start that restores 1,000 games {server.started_in:.1f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        crowd(Path(folder, "crowd"))
        long_races(Path(folder))
        restore(Path(folder, "restore"))


if __name__ == "__main__":
    main()
