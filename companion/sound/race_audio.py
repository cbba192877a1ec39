"""Plays commands at a table of its own, on a clock that is turned, and gives what the speaker would play."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from companion.caller.announcer import Announcer
from companion.caller.director import Line
from companion.caller.wording import estimate
from companion.games.speech import Phrase
from companion.sound.library import Library
from companion.sound.playback import Playback
from companion.sound.samples import RATE, Sound
from companion.storage.journal import Journal
from companion.table.table import Table, fresh_id

_BLOCK = 256
# A natural voice takes this much longer than `estimate` allows.
_SLOWNESS = 1.25
_LONGEST_PAUSE = 90.0


class _Patient(Playback):
    """Time stands still while a sentence is made, so only what is said need be made."""

    def duration(self, phrases: tuple[Phrase, ...]) -> float:
        known = super().duration(phrases)
        return known if known < math.inf else _SLOWNESS * estimate(phrases)

    def begin(self, number: int, line: Line) -> float:
        patience = super().begin(number, line)
        while not self.ready() and self.library.make_next(lambda: False):
            pass
        return patience


class RaceAudio:
    def __init__(self, library: Library) -> None:
        self.now = 0.0
        self.table = Table(Journal(Path(":memory:")), lambda: self.now)
        self._due = 0.0
        self._playback = _Patient(library, self._finished)
        self.announcer = Announcer(self.table.snapshot, lambda: self._playback)

    def command(self, fields: Mapping[str, Any]) -> None:
        self.announcer.hear(self.table.submit({"id": fresh_id(), **fields}))
        self._due = self.now

    def wait(self, seconds: float) -> Iterator[Sound]:
        until = self.now + seconds
        while self.now < until:
            if self.now >= self._due:
                self._due = self.announcer.tick(self.now)
            yield self._playback.render(_BLOCK)
            self.now += _BLOCK / RATE
            self._playback.end_if_said()

    def wait_for_quiet(self, seconds: float) -> Iterator[Sound]:
        """Until no line and no effect has been heard for so long."""
        began = heard = self.now
        while self.now - heard < seconds and self.now - began < _LONGEST_PAUSE:
            yield from self.wait(0.1)
            if self.announcer.speaking or self._playback.mixer.has_effects:
                heard = self.now

    def _finished(self, number: int) -> None:
        self.announcer.finished(number)
        self._due = self.now
