"""A table of its own, on a clock that is turned, with a note of all that the caller says there."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.caller.announcer import Announcer, Voice
from companion.caller.delivery import DELIVERIES
from companion.caller.dice_timing import throw_due
from companion.caller.director import Line
from companion.caller.racecourse import Ambience, Effect
from companion.caller.wording import natural_estimate
from companion.games.speech import Phrase
from companion.storage.journal import Journal
from companion.table.table import Table, fresh_id

# Seconds.
_GLANCE, _LONGEST_PAUSE = 0.1, 90.0


@dataclass
class Said:
    at: float
    line: Line
    roll: int  # that it is about, or else the latest
    whole: bool = False


class DryRun(Voice):
    """By itself it is a silent voice, whose lines last about as long as a natural one's."""

    def __init__(self) -> None:
        self.now = 0.0
        self.table = Table(Journal(Path(":memory:")), lambda: self.now)
        self.announcer = Announcer(self.table.snapshot, self.voice, watched=lambda: True)
        self.said: list[Said] = []
        self._due, self._ends, self._number, self._pace = 0.0, math.inf, 0, 1.0

    def voice(self) -> Voice:
        return self

    @property
    def sounding(self) -> bool:
        return self.announcer.quiet_since == math.inf

    def duration(self, phrases: tuple[Phrase, ...]) -> float:
        return natural_estimate(phrases) / self._pace

    def begin(self, number: int, line: Line) -> float:
        self._number, self._ends = number, self.now + natural_estimate(line.phrases) / DELIVERIES[line.level].pace
        return math.inf

    def hush(self) -> None:
        self._ends = math.inf

    def stage(self, ambience: Ambience, effects: tuple[Effect, ...] = ()) -> None:
        self._pace = DELIVERIES[ambience.level].pace

    def command(self, fields: Mapping[str, Any]) -> None:
        self.announcer.hear(self.table.submit({"id": fresh_id(), **fields}))
        self._tick()

    def wait(self, seconds: float) -> None:
        until = self.now + seconds
        while self.now < until:
            self.pass_time(min(until, self._due))
            if self.now >= self._due:
                self._tick()

    def wait_for_quiet(self, seconds: float) -> None:
        """Until nothing has sounded for so long."""
        began = heard = self.now
        while self.now - heard < seconds and self.now - began < _LONGEST_PAUSE:
            self.wait(_GLANCE)
            heard = self.now if self.sounding else heard

    def wait_for_the_dice(self, last_throw: float) -> None:
        while (left := throw_due(self.table.snapshot, last_throw, self.announcer.quiet_since) - self.now) > 1e-9:
            self.wait(min(left, _GLANCE))

    def pass_time(self, until: float) -> None:
        """No further than the end of the line being said."""
        self.now = max(self.now, min(until, self._ends))
        if self.now >= self._ends:
            self._ends = math.inf
            self.finished(self._number)

    def finished(self, number: int) -> None:
        if self.announcer.finished(number):
            self.said[-1].whole, self._due = True, self.now

    def _tick(self) -> None:
        before, self._due = self.announcer.speaking, self.announcer.tick(self.now)
        if (line := self.announcer.speaking) and line is not before:
            about = line.cue and line.cue.moment.roll
            self.said.append(Said(self.now, line, about or self.table.snapshot.state.throws))
