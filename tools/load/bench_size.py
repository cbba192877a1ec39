"""Times a start, a roll and an undo in a usual game, beside 1,000 stored games and a game ten times as long."""

import json
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from companion.games.catalogue import GAMES
from companion.storage.backup import BACKUP, JOURNAL, back_up
from companion.storage.journal import Journal
from companion.table.table import fresh_id
from tools.load.evenings import Fields, game
from tools.load.server import Server

STARTS, ROLLS = 9, 300
SETTINGS = 'speaker.engine = "off"'
# Stored games, and the length of the last.
CASES = {"usual": (1, 1), "1,000 games": (1000, 1), "ten times as long": (1, 10)}


def store(folder: Path, *games: list[Fields]) -> None:
    folder.mkdir()
    with closing(Journal(folder / JOURNAL)) as journal:
        for commands in games:
            first = journal.length + 1
            journal.add(
                (seq, fresh_id(), first, fields["type"], json.dumps(fields), "page", 0.0)
                for seq, fields in enumerate(commands, first)
            )
    back_up(folder / JOURNAL, folder / BACKUP)


def late_in(name: str, stretch: int) -> tuple[list[Fields], Fields]:
    """A game up to a roll near the end of its last race, and that roll."""
    commands = [fields for fields, _ in game(name, 1, stretch)]
    cut = [place for place, fields in enumerate(commands) if fields["type"] == "roll"][-8]
    return commands[:cut], commands[cut]


def measure(name: str, folder: Path) -> None:
    whole, rolls, sizes = [fields for fields, _ in game(name, 2)], {}, {}
    for case, (games, stretch) in CASES.items():
        commands, rolls[case] = late_in(name, stretch)
        store(folder / case, *[whole] * (games - 1), commands)
        sizes[case] = len(commands)
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(STARTS):
        for case in CASES:
            with Server(folder / case, SETTINGS) as server:
                times[case, "start"].append(server.started_in)
    with ExitStack() as stack:
        servers = {case: stack.enter_context(Server(folder / case, SETTINGS)) for case in CASES}
        time.sleep(20)  # each checks its whole journal once, soon after starting
        for _ in range(ROLLS):
            for case, server in servers.items():
                for fields in (rolls[case], {"type": "undo"}):
                    time.sleep(0.01)
                    began = time.perf_counter()
                    server.fetch("/api/commands", {"id": fresh_id(), **fields})
                    times[case, fields["type"]].append(time.perf_counter() - began)
    middle = {key: median(seconds) for key, seconds in times.items()}
    for case in CASES:
        cells = [
            f"{act} {1000 * middle[case, act]:6.1f} ms ({middle[case, act] / middle['usual', act]:.2f}x)"
            for act in ("start", "roll", "undo")
        ]
        print(f"{name:<15}{case:<19}{sizes[case]:5} commands   {'   '.join(cells)}", flush=True)


def main() -> None:
    for name in GAMES:
        with tempfile.TemporaryDirectory() as folder:
            measure(name, Path(folder))


if __name__ == "__main__":
    main()
