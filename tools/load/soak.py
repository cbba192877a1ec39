"""A ten-hour evening at a command a second, sped up. Fails if memory, threads or open files grow."""

import argparse
import itertools
import socket
import sys
import tempfile
from pathlib import Path

from companion.storage.backup import JOURNAL
from tools.load.crowd import Box, Crowd, Phone
from tools.load.evenings import night
from tools.load.server import Server

HOUR, PHONES = 3600, 6
# The first hours fill caches. After them, the allocator alone moves memory by about this much.
WARM_UP, LEEWAY = 3, 1.03
# The table's, History's and the backup's. Closing a file drops a process's locks on it, so SQLite keeps a closed
# reader's descriptor for the next reader. The third thus comes in whichever hour History and the backup first overlap.
MOST_ON_THE_JOURNAL = 3


def evening(folder: Path, hours: int) -> list[tuple[float, int, int, int]]:
    """Every minute a phone reloads and reads the odds. Every hour the box is replugged and the language changes."""
    cable, wled = folder / "box", socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    wled.bind(("127.0.0.1", 0))
    settings = (
        f'box.port = "{cable}"\nspeaker.player = ["true"]\n'
        f'wled = {{host = "127.0.0.1", port = {wled.getsockname()[1]}}}'
    )
    samples, commands = [], night(0)
    with Server(folder, settings) as server:
        phones = [Phone(server.phone(number)) for number in range(PHONES)]
        crowd = Crowd(*phones)
        for hour, language in zip(range(1, hours + 1), itertools.cycle(("da", "pl", "sv", "en")), strict=False):
            crowd.join(box := Box())
            cable.symlink_to(box.port)
            crowd.listen(10, lambda: box.session)
            server.fetch(
                "/api/commands", {"id": f"hour-{hour}", "type": "set", "language": language, "show_odds": True}
            )
            for second, (command, play) in zip(range(HOUR), commands, strict=False):
                server.send("/api/commands", command)
                crowd.listen(0.002)
                server.answer()
                if second % 60 == 0:
                    crowd.leave(gone := phones.pop(0))
                    gone.link.close()
                    phones.append(Phone(server.phone(second)))
                    crowd.join(phones[-1])
                    odds = ["/page/reports/odds"] * (play.game.name == "ready-set-bet")
                    for path in ("/", f"/page/words/{language}", "/page/display.png", *odds):
                        server.fetch(path)
            server.rush()
            crowd.listen(5)
            readings = []
            for _ in range(20):  # the least of several, as a voice or a backup may be at work
                crowd.listen(0.1)
                on_journal = (files := server.open_files).count(JOURNAL)
                readings.append((server.megabytes, server.threads, len(files) - on_journal, on_journal))
            samples.append(tuple(map(min, zip(*readings, strict=True))))
            line = "Hour {:2}: {:.1f} MB, {} threads, {} open files and {} on the journal"
            print(line.format(hour, *samples[-1]), flush=True)
            crowd.leave(box)
            cable.unlink()
            box.close()
    if "Traceback" in (log := (folder / "log").read_text()):
        sys.exit(log)
    return samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=int, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        samples = evening(Path(folder), options.hours)
    megabytes, threads, files, _ = map(max, zip(*samples[: WARM_UP + 1], strict=True))
    allowed = (LEEWAY * megabytes, threads, files, MOST_ON_THE_JOURNAL)
    if any(last > most for last, most in zip(samples[-1], allowed, strict=True)):
        sys.exit("It grew.")


if __name__ == "__main__":
    main()
