"""Tells the caller what History knows of the players, once for each game."""

import threading
from collections.abc import Callable

from companion.games.past import Past
from companion.health import Report, working
from companion.table.history import History
from companion.table.past_games import past_of
from companion.table.table import Table

_POLL = 0.5


class PastJob:
    def __init__(self, table: Table, history: History, recall: Callable[[Past], None]) -> None:
        self._table, self._history, self._recall = table, history, recall

    def run(self, stop: threading.Event, report: Report) -> None:
        report(working())
        read_for = None
        while not stop.wait(_POLL):
            snapshot = self._table.snapshot
            # Reading is slow, so it does not begin in a race.
            if snapshot.play.number != read_for and snapshot.roster.players and snapshot.status != "running":
                self._recall(past_of(snapshot.play, self._history, stop.is_set))
                read_for = snapshot.play.number
