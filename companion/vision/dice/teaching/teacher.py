"""Runs Camera set-up on the camera's frames, and tells the table each step."""

import math
from collections.abc import Callable
from statistics import mean
from typing import Any

from companion.errors import Message, joined
from companion.games.interface import GameDice
from companion.vision.dice.advice import advise
from companion.vision.dice.finding.reader import Reader
from companion.vision.dice.pictures import Picture
from companion.vision.dice.teaching import set_up
from companion.vision.dice.teaching.lesson import Lesson
from companion.vision.dice.teaching.memory import Memory
from companion.vision.dice.teaching.taught_reader import TaughtReader

# Seconds for one step, after which the table has gone back to playing.
PATIENCE = 120.0
# A hitch is mentioned only when it has lasted, as the dice lie still for a moment while they are being turned.
_HITCH_AFTER = 2.5


class Teacher:
    """`words` is the present step, or the verdict once it is `over`."""

    def __init__(self, reader: Reader, dice: GameDice[Any], memory: Memory, say: Callable[[Message], None]) -> None:
        self._reader, self._memory, self._say, self._dice = reader, memory, say, len(dice.faces)
        self._lesson = Lesson(reader, dice.faces, marked=bool(dice.marked))
        self._began: float | None = None
        self._hitch: tuple[Message | None, float, bool] = (None, 0, False)  # since when, and whether it has been said
        self.over = self.learnt = False
        self._tell(set_up.prompt((), self._dice))

    @property
    def progress(self) -> tuple[int, int]:
        return len(self._lesson.showings), len(self._lesson.steps)

    def confirm(self) -> None:
        """If the step still cannot be taken, the reason is given at once, and again."""
        self._lesson.confirm()
        self._hitch = self._hitch[0], -math.inf, False

    def cancel(self) -> None:
        self._tell(set_up.CANCELLED, last=True)

    def look(self, picture: Picture, at: float) -> None:
        lesson, step = self._lesson, len(self._lesson.showings)
        lesson.feed(picture, at)
        if self._began is None or len(lesson.showings) > step:
            self._began = at
        if (wanted := lesson.wanted) is None:
            self._finish(picture)
        elif len(lesson.showings) > step:
            self._tell(set_up.prompt(wanted, self._dice))
        elif at - self._began > PATIENCE:
            self.cancel()
        elif lesson.hitch != self._hitch[0]:
            self._hitch = lesson.hitch, at, False
        elif lesson.hitch and not self._hitch[2] and at - self._hitch[1] > _HITCH_AFTER and lesson.touched:
            self._hitch = lesson.hitch, at, True
            advice = advise(picture, self._reader.read(picture))
            self._tell(joined(set_up.prompt(wanted, self._dice), lesson.hitch, *advice))

    def _finish(self, picture: Picture) -> None:
        knowledge, words = self._lesson.knowledge(), set_up.NO_DICE
        if self.over:  # cancelled meanwhile, as learning takes a Pi some seconds
            return
        if knowledge:
            faults = advise(picture, TaughtReader(self._reader, knowledge).read(picture))
            misread = mean(sample.misread for sample in knowledge.samples)
            words = set_up.verdict(faults, knowledge.twins, self._lesson.mistaken, misread)
            try:
                self._memory.taught(knowledge, self._lesson.showings)
            except OSError:
                words = joined(words, set_up.NOT_KEPT)
        self.learnt = bool(knowledge)
        self._tell(words, last=True)

    def _tell(self, words: Message, *, last: bool = False) -> None:
        if self.learnt or not self.over:
            self.words, self.over = words, self.over or last
            self._say(words)
