"""Watches frames, and reports each throw once, as soon as its dice lie still."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Protocol

from companion.games.commands import Reason
from companion.vision.pictures import Picture
from companion.vision.reading import DiceAtRest, Die, Reading
from companion.vision.resting_dice import Change, DiePatch, RestingDice
from companion.vision.thumbnail import Thumbnail

# Times, in seconds. Each is a little under a whole number of frames at 10, 30 and 60 a second.
_FRAME_GAP = 0.03
_READ_EVERY = 0.09
_STALL = 0.15
_REST = 0.09  # a third of the shortest rest in fast play
_REST_IN_DOUBT = 0.19
_REST_BESIDE_MOTION = 0.39
_WAIT_FOR_MORE = 0.69
_HELD = 2.0
_SWAY = 0.6  # sides of a die a second

# Dice that were hard to read once are the ones that get misread, so for a while more is asked of them.
_WARY_THROWS = 20
_PLAIN = 0.97  # confidence


class ReadsDice(Protocol):
    def read(self, picture: Picture, *, hurry: bool = False) -> Reading: ...


def _faces(seen: list[DiePatch]) -> list[int]:
    return [patch.die.face for patch in seen]


@dataclass
class _Rest:
    """Dice seen in the same places in every reading since a moment."""

    since: float
    first: list[DiePatch]
    latest: list[DiePatch]
    sure_readings: int = 0
    judged: bool = False

    def goes_on(self, seen: list[DiePatch], at: float, *, unchanged: bool) -> bool:
        if unchanged and self.sure_readings and _faces(seen) == _faces(self.latest):
            return True  # The reader's placing may waver where the picture does not.
        slack = 0.1 + _SWAY * min(at - self.since, 0.25)
        return len(seen) == len(self.first) and all(any(new.is_still(old, slack) for old in self.first) for new in seen)


@dataclass(frozen=True)
class _Waiting:
    """A throw held back in case it clears up, and owed to the table if its dice are taken first."""

    throw: DiceAtRest
    seen: list[DiePatch]
    newcomers: list[DiePatch]
    thumbnail: Thumbnail


def _taken_for_a_die(patch: DiePatch) -> DiePatch:
    """What has a clear face, was not there before and completes the throw is a die."""
    die = patch.die
    return replace(patch, die=replace(die, doubt=None)) if die.doubt == "face" and die.legible else patch


class ThrowWatcher:
    """Feed it frames in order. `dice` is how many make a throw, or None for any number.

    Dice that lie in view when watching starts, or when the frame size changes, are no throw.
    """

    def __init__(self, reader: ReadsDice, *, dice: int | None = None) -> None:
        self._reader = reader
        self._expected = dice
        self._frame = -1
        self._start_over(())

    def _start_over(self, shape: tuple[int, ...]) -> None:
        self._shape = shape
        self._recent: deque[tuple[float, Thumbnail]] = deque(maxlen=16)
        self._resting: RestingDice | None = None
        self._rest = _Rest(0, [], [], judged=True)
        self._waiting: _Waiting | None = None
        self._last_read: tuple[float, Thumbnail, bool] | None = None
        self._wary = 0
        self._sizes: list[float] = []
        self._unsettled = self._noisy = self._moving = False
        self.reading = Reading(())
        """The latest reading, for a live picture. A view that does not change is seldom read."""

    def feed(self, frame: Picture, at_seconds: float) -> DiceAtRest | None:
        self._frame += 1
        if frame.shape != self._shape or (self._recent and at_seconds < self._recent[-1][0]):
            self._start_over(frame.shape)
        thumbnail = Thumbnail(frame)
        if thumbnail.blank or self._stalled(thumbnail, at_seconds):
            return None
        self._recent.append((at_seconds, thumbnail))
        while len(self._recent) > 1 and at_seconds - self._recent[1][0] >= _FRAME_GAP:
            self._recent.popleft()
        still = thumbnail.still_since(self._recent[0][1])
        self._noisy |= still and not thumbnail.repeats(self._recent[0][1])
        self._moving = not still
        if not self._worth_reading(thumbnail, at_seconds, still):
            return None

        unchanged = self._last_read is not None and thumbnail.still_since(self._last_read[1])
        self._last_read = at_seconds, thumbnail, still
        self.reading = self._reader.read(frame, hurry=not still)
        seen = [DiePatch.of(die, frame) for die in self.reading.dice if self._may_be_a_die(die)]
        if self._resting is None:
            self._resting = RestingDice([patch for patch in seen if not patch.die.doubt], thumbnail)
        seen = [patch for patch in seen if not self._resting.explains_away(patch, thumbnail)]
        if unchanged and len(seen) < (self._expected or 0) == len(self._rest.latest):
            # A faint die comes and goes from one reading to the next, though nothing has moved.
            seen += [old for old in self._rest.latest if all(old.distance(new) > 0.6 for new in seen)]
        if len(seen) == self._expected:
            seen = [_taken_for_a_die(patch) for patch in seen]
        owed = self._owed(seen)
        if not self._rest.goes_on(seen, at_seconds, unchanged=unchanged):
            self._rest = _Rest(at_seconds, seen, seen)
        rest = self._rest
        rest.latest = seen
        self._resting.follow(seen, thumbnail, still=still, for_long=at_seconds - rest.since >= _HELD)
        rest.sure_readings = 0 if any(patch.die.doubt for patch in seen) else rest.sure_readings + 1
        return owed or self._judge(self._resting, thumbnail, at_seconds - rest.since, still)

    def _may_be_a_die(self, die: Die) -> bool:
        """Patterns on the table can pass for faint dice, but seldom of the size that was thrown last."""
        fits = not self._sizes or min(self._sizes) / 1.7 < die.size < max(self._sizes) * 1.7
        return die.size < min(self._shape[:2]) / 2 and (fits or die.confidence > _PLAIN)

    def _stalled(self, thumbnail: Thumbnail, at: float) -> bool:
        """A camera that repeats a frame in mid-throw shows no rest: true rest has fresh noise."""
        if not (self._noisy and self._moving):
            return False
        then, last = self._recent[-1]
        return at - then < _STALL and thumbnail.repeats(last)

    def _worth_reading(self, thumbnail: Thumbnail, at: float, still: bool) -> bool:
        if self._last_read is None:
            return True
        then, thumbnail_then, still_then = self._last_read
        if at - then >= _READ_EVERY:
            return not self._rest.judged or at - then >= _HELD or not thumbnail.still_since(thumbnail_then)
        just_stopped = still and not still_then
        return just_stopped or (not self._rest.judged and then - self._rest.since < _REST <= at - self._rest.since)

    def _owed(self, seen: list[DiePatch]) -> DiceAtRest | None:
        waiting = self._waiting
        if waiting is None or any(old.distance(new) < 1 for old in waiting.newcomers for new in seen):
            return None
        return self._report(replace(waiting.throw, frame=self._frame), waiting.seen, waiting.thumbnail)

    def _judge(self, resting: RestingDice, thumbnail: Thumbnail, lain: float, still: bool) -> DiceAtRest | None:
        seen = self._rest.latest
        if lain < _REST:
            return None
        newcomers = resting.newcomers(seen, thumbnail)
        change = resting.change(seen, newcomers)
        if change is Change.NUDGED:
            self._resting = RestingDice(seen, thumbnail)
        self._rest.judged = change in (Change.NONE, Change.NUDGED)
        if self._rest.judged:
            if change is Change.NUDGED or resting.all_among(seen):
                self._waiting = None
            return None

        dice = [patch.die for patch in seen]
        held = thumbnail.in_hand(dice, resting.thumbnail)
        if held and lain < _HELD:
            return None
        rolling = not still and lain < _HELD and thumbnail.die_rolls_since(self._recent[0][1], dice[0].size)
        clear = change in (Change.THROWN, Change.PARTLY) and not held
        throw = DiceAtRest(tuple(dice), self._frame, self._doubt(clear), change is Change.PARTLY)
        if not rolling and lain >= self._patience(throw, clear, still):
            return self._report(throw, seen, thumbnail)
        enough = self._expected is not None and len(seen) >= self._expected
        at_rest = still or enough or (lain >= _REST_IN_DOUBT and not rolling)
        if at_rest and (self._waiting is None or len(seen) >= len(self._waiting.seen)):
            self._waiting = _Waiting(throw, seen, newcomers, thumbnail)
        return None

    def _counted(self) -> bool:
        return len(self._rest.latest) == self._expected

    def _doubt(self, clear: bool) -> Reason | None:
        dice = [patch.die for patch in self._rest.latest]
        if self._expected is not None and not self._counted():
            return "extra-die" if len(dice) > self._expected else "out-of-view"
        doubt = next((die.doubt for die in dice if die.doubt), None)
        plain = not self._wary or all(die.confidence > _PLAIN for die in dice)
        return doubt or (None if clear and plain and self._rest.sure_readings > 1 else "face")

    def _patience(self, throw: DiceAtRest, clear: bool, still: bool) -> float:
        if not clear or len(throw.dice) < (self._expected or 0) or self._half_done(throw):
            return _WAIT_FOR_MORE
        if not still and not (throw.sure and self._counted()):
            return _REST_BESIDE_MOTION
        return _REST if throw.sure else _REST_IN_DOUBT

    def _half_done(self, throw: DiceAtRest) -> bool:
        """One die of a settled pair has moved, so the other may be about to."""
        return throw.partial and not self._unsettled

    def _report(self, throw: DiceAtRest, seen: list[DiePatch], thumbnail: Thumbnail) -> DiceAtRest:
        self._unsettled = not throw.sure or self._half_done(throw)
        self._resting = RestingDice(seen, thumbnail, unless=self._resting if self._unsettled else None)
        self._rest.judged = True
        self._waiting = None
        illegible = any(die.doubt == "face" and not die.legible for die in throw.dice)
        self._wary = _WARY_THROWS if illegible else max(0, self._wary - 1)
        if not self._unsettled:
            self._sizes = [die.size for die in throw.dice]
        return throw
