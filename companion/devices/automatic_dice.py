"""Fair dice that throw themselves, so that the host can play too."""

import contextlib
import math
import random
import threading

from companion.errors import Refused
from companion.feed import Inbox
from companion.health import Report, working
from companion.table.recent_throws import AUTOMATIC
from companion.table.table import Table
from companion.table.throws import Sighting

_LONGEST_NAP = 0.25


class AutomaticDice:
    def __init__(self, table: Table, dice: random.Random | None = None) -> None:
        self._table, self._dice = table, dice or random.SystemRandom()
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
        if now >= self._since + snapshot.preferences.pace:
            self._since = now
            faces = tuple(self._dice.choice(die) for die in snapshot.game.dice.faces)
            with contextlib.suppress(Refused):  # a key press has just finished the race
                self._table.see(Sighting(faces), AUTOMATIC)
        return self._since + snapshot.preferences.pace - now
