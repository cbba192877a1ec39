"""A companion with no devices, and the made-up table that the TV's tools put in front of it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from companion.daemon import Daemon, companion
from companion.settings_file import SettingsFile
from companion.table.snapshot import Snapshot
from companion.table.table import fresh_id
from tools.install_test_tools import CHROMIUM_FLAGS, find_chromium

# A race whose last rolls have the third crossing, a bonus and a close finish.
EARLY = (7, 6, 6, 8, 5, 7, 9, 9, 8, 8, 4, 7, 6, 10, 7, 5, 5, 8, 6, 6, 7, 3, 9, 8, 8, 7, 12, 6, 7, 4, 8, 7, 6, 9, 7)
LATE = (8, 6, 7, 6, 7, 8, 8, 7, 7, 8, 8)
# Each player's tokens: value, bet and square.
TOKENS = {
    "Ada": ((5, "win:8", 2), (3, "show:9", 0), (2, "win:4", 2)),
    "Bo": ((5, "place:7", 1), (4, "win:7", 2), (3, "win:5", 1)),
    "Cy": ((5, "show:6", 1), (3, "win:6", 2), (2, "place:8", 0)),
    "Dag": ((4, "win:9", 2), (3, "place:5", 1), (2, "win:11/12", 2)),
}
_NO_DEVICES = """box.port = "off"
camera.source = "off"
numpad.device = "off"
speaker.engine = "off"
display.controller = "off"
"""


@contextmanager
def bare_companion() -> Iterator[Daemon]:
    with tempfile.TemporaryDirectory() as name:
        (settings := Path(name) / "settings.toml").write_text(_NO_DEVICES)
        with companion(SettingsFile(settings), Path(name) / "data", "127.0.0.1", 0) as daemon:
            yield daemon


@contextmanager
def chromium() -> Iterator[Browser]:
    """It draws in software, and not through an imitation of a graphics card, which is slower still."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=[*CHROMIUM_FLAGS, "--disable-gpu"]) as browser,
    ):
        yield browser


def address(daemon: Daemon, query: str = "view=tv") -> str:
    return f"http://race.local:{daemon.address.port}/?{query}"


def give(daemon: Daemon, kind: str, **fields: object) -> Snapshot:
    return daemon.table.submit({"id": fresh_id(), "type": kind, **fields})


def roll(daemon: Daemon, *totals: int) -> None:
    for total in totals:
        give(daemon, "roll", total=total)


def seat_and_bet(daemon: Daemon) -> None:
    for name in TOKENS:
        give(daemon, "join", name=name)
    for name, tokens in TOKENS.items():
        for value, bet, square in tokens:
            give(daemon, "place", player=name, value=value, bet=bet, square=square)
        give(daemon, "done", player=name)
