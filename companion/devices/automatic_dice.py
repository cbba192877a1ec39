"""Fair dice that throw themselves, so that the host can play too."""

import contextlib
import math
import random
import threading
from collections.abc import Callable

from companion.caller.dice_timing import throw_due
from companion.errors import Refused
from companion.feed import Inbox
from companion.health import Report, working
from companion.table.recent_throws import AUTOMATIC
from companion.table.table import Table
from companion.table.throws import Sighting

_LONGEST_NAP = 0.25
# Seconds between looks at a caller who is speaking.
_LISTENING = 0.1


class AutomaticDice:
    """`quiet_since` tells when the caller last ended a line, as `throw_due` takes it."""

    def __init__(
        self, table: Table, dice: random.Random | None = None, quiet_since: Callable[[], float] = lambda: -math.inf
    ) -> None:
        self._table, self._dice, self._quiet_since = table, dice or random.SystemRandom(), quiet_since
        self._since = math.inf

    def run(self, stop: threading.Event, report: Report) -> None:
        report(working())
        inbox = Inbox()
        with self._table.snapshots.deliver_to(inbox):
            while not stop.is_set():
                inbox.take(min(_LONGEST_NAP, self.tick()))

    def tick(self) -> float:
        """Throws if it is time. Returns the seconds until it may be."""
        snapshot, now = self._table.snapshot, self._table.clock()
        if not snapshot.rolling or snapshot.game.dice.held_up(snapshot.state):
            self._since = math.inf
            return math.inf
        self._since = min(self._since, now)
        if now >= (due := throw_due(snapshot, self._since, quiet_since := self._quiet_since())):
            self._since = now
            # Drawn only now, so that nothing before the throw can depend on it.
            faces = tuple(self._dice.choice(die) for die in snapshot.game.dice.faces)
            with contextlib.suppress(Refused):  # a key press has just finished the race
                self._table.see(Sighting(faces), AUTOMATIC)
            return snapshot.preferences.pace
        return _LISTENING if quiet_since == math.inf else due - now
