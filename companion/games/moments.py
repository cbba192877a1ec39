"""Moments: what a command has brought about that is worth showing or saying."""

from enum import StrEnum

import msgspec


class Kind(StrEnum):
    """The kinds of moment that shared code acts on. A game may add its own, as plain text."""

    LINE_UP = "line-up"  # a new race, or a step between races
    START = "start"
    ROLL = "roll"
    QUESTION = "question"  # this and the next four name their `roll`
    ANSWERED = "answered"
    CORRECTED = "corrected"
    STRUCK = "struck"
    INSERTED = "inserted"
    MERGED = "merged"  # two entries were taken for one throw
    UNDO = "undo"  # this and the next have the `total`, if it was a throw
    REDO = "redo"
    MOVE = "move"
    CROSSING = "crossing"  # a horse has passed the track's mark
    ALERT = "alert"  # the track's alert has begun
    HOME = "home"
    FINISH = "finish"
    GAME_OVER = "game-over"


class Moment(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: Kind | str
    horse: str | None = None
    origin: int | None = None
    to: int | None = None
    bonus: int = 0
    roll: int | None = None
    total: int | None = None


Moments = tuple[Moment, ...]
