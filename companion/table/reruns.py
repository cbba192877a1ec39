"""Runs a past race again on the page and the strip. Nothing is journalled, and any real command ends it."""

import threading
from collections import deque
from dataclasses import replace
from typing import Any

from companion.errors import N_, Refused
from companion.feed import Feed
from companion.games.moments import Moments
from companion.health import Report, working
from companion.table.play import Happening, Play
from companion.table.snapshot import RECENT, Snapshot
from companion.table.table import Table

# Seconds for each throw, and for the finish to be looked at.
PACE = 0.6
LINGER = 7.0
_POLL = 0.1


class Reruns:
    def __init__(self, table: Table) -> None:
        self.steps: Feed[Snapshot | None] = Feed(None)
        self._table = table
        self._lock = threading.Lock()
        self._reel: deque[tuple[Any, Moments]] = deque()
        self._due = 0.0

    @property
    def shown(self) -> Snapshot:
        """What the lights and the display draw: the live game, unless a past race is being run again."""
        rerun, live = self.steps.value, self._table.snapshot
        return rerun if rerun and rerun.seq == live.seq else live

    def show(self, play: Play, race: int) -> None:
        views, live = play.game.views, self._table.snapshot
        if not 1 <= race <= len(views.record(play.state).winners):
            raise Refused(N_("That game has no race {number}."), number=race)
        if live.status == "running":
            raise Refused(N_("A rerun must wait until this race is finished."))
        with self._lock:
            self._reel = deque(views.rerun(play.state, race))
            self._advance(Snapshot(live.seq, play, live.preferences, (), live.entry_id))

    def end(self) -> None:
        with self._lock:
            self.steps.publish(None)

    def run(self, stop: threading.Event, report: Report) -> None:
        report(working())
        while not stop.wait(_POLL):
            self.tick()

    def tick(self) -> None:
        with self._lock:
            shown = self.steps.value
            if shown and (shown.seq != self._table.snapshot.seq or self._table.clock() >= self._due):
                self._advance(shown)

    def _advance(self, shown: Snapshot) -> None:
        if shown.seq != self._table.snapshot.seq or not self._reel:
            return self.steps.publish(None)
        (state, moments), now = self._reel.popleft(), self._table.clock()
        recent = (*shown.recent[1 - RECENT :], Happening(-len(self._reel), now, moments))
        self._due = now + (PACE if self._reel else LINGER)
        return self.steps.publish(replace(shown, play=Play(shown.play.number, shown.game, state), recent=recent))
