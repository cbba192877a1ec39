"""Watches frames, and reports each throw once, as soon as its dice lie still. `tray_states` decides what is one."""

from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from companion.games.commands import Reason
from companion.vision.lying_dice import BESIDE, NUDGE, DiePatch, Sight, compare, pairs
from companion.vision.pictures import Picture
from companion.vision.reading import DiceAtRest, Reading
from companion.vision.thumbnail import Thumbnail
from companion.vision.tray_states import Act, Sign, State, upon

# Seconds. The first three are a little under a whole number of frames at 10, 30 and 60 a second.
_FRAME = 0.03
_REST = 0.09  # a third of the shortest rest in fast play
_BESIDE_MOTION = 0.39  # for more dice to come, where their number is not known
_PATIENCE = 0.69  # for a doubt to clear up
_IN_HAND = 2.0
_STALL = 0.15
_BLIND = 0.3  # a gap between frames that a whole rest fits into
# Dice at rest keep their look, and sway no faster than so many sides a second.
_AT_REST, _SWAY = 0.9, 0.7


class ReadsDice(Protocol):
    def read(self, picture: Picture, *, hurry: bool = False) -> Reading: ...


class _Frame(NamedTuple):
    picture: Picture
    at: float
    thumbnail: Thumbnail


@dataclass(frozen=True)
class _Held:
    """A throw held back in case it clears up, and owed to the table if its dice are taken first."""

    throw: DiceAtRest
    seen: list[DiePatch]
    thumbnail: Thumbnail
    since: float


class ThrowWatcher:
    """Feed it frames in order. `dice` is how many make a throw, or None for any number.

    Dice that lie in view when watching starts, or when the frame size changes, are no throw.
    """

    def __init__(self, reader: ReadsDice, *, dice: int | None = None) -> None:
        self._reader, self._expected, self._number = reader, dice, -1
        self._gaps: deque[float] = deque(maxlen=30)
        self._start_over()

    def _start_over(self) -> None:
        self.state = State.EMPTY
        self.reading = Reading(())
        """The latest reading, for a live picture. A view that does not change is not read again."""
        self.moving = False
        self._frames: deque[_Frame] = deque(maxlen=16)
        self._lying: list[DiePatch] = []
        self._former: list[DiePatch] = []  # those before a doubtful throw, which may only have been hidden
        self._table: Thumbnail | None = None  # the view when the dice were last seen lying
        self._held: _Held | None = None
        self._under_way: list[DiePatch] = []  # new dice, not yet seen at rest
        self._looked: tuple[float, Thumbnail, bool] | None = None
        self._due, self._noisy, self._unsettled = 0.0, False, False

    @property
    def lagging(self) -> bool:
        """Whether frames come so seldom that a quick throw can pass unseen."""
        return sum(gap > _BLIND / 2 for gap in self._gaps) > len(self._gaps) / 3 > 3

    def feed(self, picture: Picture, at_seconds: float) -> DiceAtRest | None:
        self._number += 1
        frames, now = self._frames, _Frame(picture, at_seconds, Thumbnail(picture))
        if frames and (picture.shape != frames[-1].picture.shape or at_seconds < frames[-1].at):
            self._start_over()
            frames = self._frames
        if now.thumbnail.blank or self._stalled(now):
            return None
        self._gaps.extend([at_seconds - frames[-1].at] if frames else [])
        frames.append(now)
        while len(frames) > 2 and at_seconds - frames[1].at >= _REST:
            frames.popleft()
        before = next((frame for frame in reversed(frames) if at_seconds - frame.at >= _FRAME), frames[0])
        self.moving = not now.thumbnail.still_since(before.thumbnail)
        self._noisy |= not self.moving and not now.thumbnail.repeats(before.thumbnail)
        return self._look(now) if self._worth_a_look(now) else None

    def _stalled(self, now: _Frame) -> bool:
        """A camera that repeats a frame in mid-throw shows no rest: true rest has fresh noise."""
        last = self._frames[-1] if self._noisy and self.moving else None
        return last is not None and now.at - last.at < _STALL and now.thumbnail.repeats(last.thumbnail)

    def _worth_a_look(self, now: _Frame) -> bool:
        if self._looked is None:
            return True
        then, thumbnail, was_moving = self._looked
        if was_moving and not self.moving:
            return True
        if now.at < self._due:
            return False
        if self._held or self._under_way or (not self.moving and self.state is not State.LYING and now.at - then < 1):
            return True
        # A hand may wave as it likes while the whole throw lies in view.
        whole = self.moving and len(self._lying) == self._expected and self.state is State.LYING
        if whole and all(DiePatch.of(old.die, now.picture).found_in(old)[0] > _AT_REST for old in self._lying):
            return False
        return not now.thumbnail.still_since(thumbnail)

    def _look(self, now: _Frame) -> DiceAtRest | None:
        """A glance at the frame, and a close reading if the dice in it are at rest."""
        self._looked, self._due = (now.at, now.thumbnail, self.moving), now.at + _REST
        if self._table is None:
            self.reading = self._reader.read(now.picture)
            self._lay([DiePatch.of(die, now.picture) for die in self.reading.dice if not die.doubt], now.thumbnail)
            return None
        calm = self._at_rest_since(now) is not None and now.thumbnail.still_since(self._frames[0].thumbnail)
        seen = self._dice(now, self._table, hurry=not calm)
        resting = seen if calm else self._resting(seen, now)
        new = [patch for patch in seen if not any(patch.has_stayed(old) for old in self._lying)]
        if owed := self._owed(seen, new):
            return owed
        self._under_way = [patch for patch in new if patch not in resting]
        if self._under_way and all(self._has_stopped(patch) for patch in self._under_way):
            self._due = now.at + _FRAME
        if resting and not calm and (any(patch in new for patch in resting) or self.state is not State.LYING):
            seen = self._dice(now, self._table, hurry=False)
            resting = self._resting(seen, now)
        # What moves and is no plain die is a finger, once the throw is whole without it.
        others = [patch for patch in seen if patch not in resting]
        if resting and (not others or (len(resting) == self._expected and all(it.die.doubt for it in others))):
            return self._judge(resting, now, self._table, calm=calm)
        self._note_signs(seen, now, self._table, calm=calm)
        return None

    def _dice(self, now: _Frame, table: Thumbnail, *, hurry: bool) -> list[DiePatch]:
        """Without what was there all along: a pattern on the table, or a die that was too blurred to be found."""
        self.reading, seen = self._reader.read(now.picture, hurry=hurry), []
        for patch in (DiePatch.of(die, now.picture) for die in self.reading.dice):
            if any(patch.distance(old) < NUDGE for old in self._lying) or not now.thumbnail.same_around(
                patch.die, table
            ):
                seen.append(patch)
            elif not patch.die.doubt and not hurry:
                self._lying, self.state = [*self._lying, patch], State.LYING
                seen.append(patch)
        if len(seen) == self._expected:
            # What has a clear face, was not there before and completes the throw is a die.
            legible = (
                replace(it.die, doubt=None) if it.die.doubt == "face" and it.die.legible else it.die for it in seen
            )
            seen = [DiePatch(die, patch.patch) for die, patch in zip(legible, seen, strict=True)]
        return seen

    def _at_rest_since(self, now: _Frame) -> _Frame | None:
        return self._frames[0] if now.at - self._frames[0].at >= _REST else None

    def _has_stopped(self, patch: DiePatch) -> bool:
        """Since the last frame, so that it is worth another look soon."""
        return patch.found_in(DiePatch.of(patch.die, self._frames[-2].picture))[0] > _AT_REST

    def _resting(self, seen: list[DiePatch], now: _Frame) -> list[DiePatch]:
        """Those that have kept their look for a tenth of a second, and moved only as the whole view has."""
        if not (then := self._at_rest_since(now)):
            return []
        traced = [(patch, *patch.found_in(DiePatch.of(patch.die, then.picture))) for patch in seen]
        shifts = {patch: shift for patch, likeness, shift in traced if likeness > _AT_REST}
        drift = sum(shifts.values()) / len(shifts) if len(shifts) == len(seen) > 1 else 0
        slack = 0.06 + _SWAY * (now.at - then.at)
        return [patch for patch, shift in shifts.items() if min(abs(shift), abs(shift - drift) * 2) < slack]

    def _owed(self, seen: list[DiePatch], new: list[DiePatch]) -> DiceAtRest | None:
        """A question about dice that were taken before they could be read, or may have rested between two frames."""
        if held := self._held:
            own = [patch for patch in held.seen if not any(patch.has_stayed(old) for old in self._lying)]
            gone = not any(old.distance(patch) < NUDGE for old in own for patch in seen)
            return self._report(held.throw, held.seen, held.thumbnail) if gone else None
        glimpsed, flat = self._under_way, not any(patch.die.doubt for patch in self._under_way)
        unseen = sum(list(self._gaps)[-1 - flat :])
        if glimpsed and unseen > _BLIND and not new and self._table:
            return self._report(DiceAtRest(tuple(patch.die for patch in glimpsed), 0, "face"), glimpsed, self._table)
        return None

    def _note_signs(self, seen: list[DiePatch], now: _Frame, table: Thumbnail, *, calm: bool) -> None:
        lying, sign = [old.die for old in self._lying], None
        away = [old for old in self._lying if all(old.distance(patch) > BESIDE for patch in seen)]
        if not seen and now.thumbnail.same_apart_from(lying, table) and calm and not lying:
            self._table = now.thumbnail
        elif len(away) == len(lying) > 0:
            bare = all(now.thumbnail.shows_table_under(die, lying, table) for die in lying)
            turned_over = any(not it.die.doubt and all(it.die.face != die.face for die in lying) for it in seen)
            sign = Sign.LEFT if bare or turned_over else Sign.OUT_OF_SIGHT
            if bare and not seen and now.thumbnail.same_apart_from(lying, table):
                sign, self._lying, self._former, self._table = Sign.ALL_CLEAR, [], [], now.thumbnail
        if sign and isinstance(state := upon(sign, self.state), State):
            self.state = state

    def _judge(self, seen: list[DiePatch], now: _Frame, table: Thumbnail, *, calm: bool) -> DiceAtRest | None:
        back = len(seen) == len(self._former) and compare(seen, self._former) is Sight.UNMOVED
        sight = Sight.UNMOVED if back and not any(patch.die.doubt for patch in seen) else compare(seen, self._lying)
        act = upon(sight, self.state)
        if act is Act.FOLLOW:
            # With a die still under the hand, it is too soon to say that nothing happened.
            if back or len(same := pairs(seen, self._lying)) == len(self._lying):
                clearest = seen if back else [old if new.die.doubt and not old.die.doubt else new for new, old in same]
                self._lay(clearest, now.thumbnail if calm or sight is not Sight.UNMOVED else table)
            return None
        dice = tuple(patch.die for patch in seen)
        in_hand, partial = now.thumbnail.in_hand(list(dice), table), sight is Sight.PARTLY_NEW
        doubt = self._doubt(seen) or ("face" if act is Act.ASK or in_hand or self.reading.stray else None)
        throw = DiceAtRest(dice, 0, doubt, partial, change=self.reading.change, stray=self.reading.stray)
        same_throw = self._held and len(self._held.seen) >= len(seen)
        since = self._held.since if self._held and same_throw else now.at - _REST
        if now.at - since >= (_IN_HAND if in_hand else self._patience(throw, now, calm=calm)):
            return self._report(throw, seen, now.thumbnail)
        if not self._held or len(seen) >= len(self._held.seen):
            self._held = _Held(throw, seen, now.thumbnail, since)
        return None

    def _doubt(self, seen: list[DiePatch]) -> Reason | None:
        if self._expected is not None and len(seen) != self._expected:
            return "extra-die" if len(seen) > self._expected else "out-of-view"
        return next((patch.die.doubt for patch in seen if patch.die.doubt), None)

    def _patience(self, throw: DiceAtRest, now: _Frame, *, calm: bool) -> float:
        """One die of a settled pair has moved, so the other may be about to. Or more dice may be on their way."""
        if not throw.sure or (throw.partial and not self._unsettled):
            return _PATIENCE
        if calm or self._expected:
            return 0
        beside = now.thumbnail.motion_beside(throw.dice, self._frames[0].thumbnail)
        return {None: 0, "arm": _BESIDE_MOTION, "die": _IN_HAND}[beside]

    def _lay(self, seen: list[DiePatch], table: Thumbnail) -> None:
        self._lying, self._table, self._held, self._under_way = seen, table, None, []
        self.state = State.LYING if seen else State.EMPTY

    def _report(self, throw: DiceAtRest, seen: list[DiePatch], thumbnail: Thumbnail) -> DiceAtRest:
        self._unsettled = not throw.sure or (throw.partial and not self._unsettled)
        self._former = self._lying if self._unsettled else []
        self._lay(seen, thumbnail)
        return replace(throw, frame=self._number)
