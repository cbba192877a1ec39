"""What a host's page opens by itself: the walk through the devices, and the first screen."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from companion.storage.data_folder import mark, write_durably
from companion.table.table import Table

_TOURED, _DISMISSED = "toured", "dismissed"
# Seconds after a game's end. Whoever opens the page sooner has come for its result.
_ANOTHER_EVENING = 3600.0


class GreetingsDue(Struct, frozen=True):
    devices: bool
    game: bool


class Greetings:
    """Each is given until a host has closed it, and never to a table that is playing."""

    def __init__(self, table: Table, folder: Path, *, appliance: bool) -> None:
        self._table, self._folder, self._appliance = table, folder, appliance
        self._toured, self._dismissed = (folder / _TOURED).exists(), ""
        with suppress(OSError, ValueError):
            self._dismissed = (folder / _DISMISSED).read_text()

    @property
    def due(self) -> GreetingsDue:
        snapshot = self._table.snapshot
        new = snapshot.play.number == 1 and snapshot.play.untouched
        left = self._table.clock() - snapshot.recent[-1].at >= _ANOTHER_EVENING
        choosing = new or (left and snapshot.game.views.record(snapshot.state).over)
        # An installed companion may have been played with its keys alone before any phone came.
        walk = new or (self._appliance and snapshot.status == "waiting")
        return GreetingsDue(walk and not self._toured, choosing and self._dismissed != str(snapshot.play.number))

    def end_walk(self) -> None:
        self._toured = True
        mark(self._folder / _TOURED, True)

    def dismiss_first_screen(self) -> None:
        """For the game that is on."""
        self._dismissed = str(self._table.snapshot.play.number)
        with suppress(OSError):
            write_durably(self._folder / _DISMISSED, self._dismissed.encode())
