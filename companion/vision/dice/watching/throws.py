"""Watches frames, and reports each throw once, as soon as its dice lie still. `tray_states` decides what is one."""

from dataclasses import dataclass, replace
from statistics import fmean
from typing import Protocol

from companion.games.commands import Reason
from companion.vision.dice.pictures import Picture
from companion.vision.dice.reading import DiceAtRest, Die, Expected, Reading
from companion.vision.dice.watching.evidence import Evidence
from companion.vision.dice.watching.lying_dice import BESIDE, IN_PLACE, NUDGE, DiePatch, Sight, compare, pairs
from companion.vision.dice.watching.recent_frames import BLIND, REST, Frame, RecentFrames
from companion.vision.dice.watching.thumbnail import Thumbnail
from companion.vision.dice.watching.tray_states import Act, Sign, State, upon

# Seconds.
_BESIDE_MOTION = 0.39  # for more dice to come, where their number is not known
_PATIENCE = 0.69  # for a doubt to clear up
_IN_HAND = 2.0
_ROUND = 0.55  # a gap between frames that a rest and the start of the next throw fit into
_FAINT = 0.72  # confidence


class ReadsDice(Protocol):
    def read(self, picture: Picture, expected: Expected) -> Reading: ...
    def glance(self, picture: Picture, expected: Expected) -> Reading: ...


@dataclass(frozen=True)
class _Held:
    """A throw held back in case it clears up, and owed to the table if its dice are taken first."""

    throw: DiceAtRest
    seen: list[DiePatch]
    thumbnail: Thumbnail
    since: float


def _tumbles(die: Die, lying: list[Die]) -> bool:
    """A die that merely slides stays flat, and keeps its face. One that has not moved may be misread under a finger."""
    if any(die.place.distance(old.place) < BESIDE / 2 * old.size for old in lying):
        return False
    turned_over = die.doubt is None and all(die.face != old.face for old in lying)
    return turned_over or (die.doubt == "cocked" and die.confidence > 0.8 and not any(old.doubt for old in lying))


class ThrowWatcher:
    """Feed it frames in order. `dice` is how many make a throw, or None for any number.

    Dice that lie in view when watching starts, or when the frame size changes, are no throw.
    """

    def __init__(self, reader: ReadsDice, *, dice: int | None = None) -> None:
        self._reader, self._expected, self._number = reader, dice, -1
        self._frames = RecentFrames()
        self._start_over()

    def _start_over(self) -> None:
        self.state = State.EMPTY
        self.reading = Reading(())
        """The latest reading, for a live picture. A view that does not change is not read again."""
        self._frames.forget()
        self._lying: list[DiePatch] = []
        self._former: list[DiePatch] = []  # those before a doubtful throw, which may only have been hidden
        self._table: Thumbnail | None = None  # the view when the dice were last seen lying
        self._before: Thumbnail | None = None  # the one before they were thrown
        self._clear: Thumbnail | None = None  # the last view with no hand in it
        self._held: _Held | None = None
        self._under_way: list[DiePatch] = []  # new dice, not yet seen at rest
        self._unread: Frame | None = None  # one in which something new lay still, and no throw was read
        self._looked: tuple[float, Thumbnail, bool] | None = None
        self._unsettled = False
        self._vanished = False  # whether no die at all has been in view, since some last lay
        self._whole = False  # whether every die was found when they last lay
        self._evidence = Evidence()
        self._size: float | None = None  # of the last dice that were read

    @property
    def moving(self) -> bool:
        return self._frames.moving

    @property
    def lagging(self) -> bool:
        return self._frames.lagging

    def wants(self, at_seconds: float) -> bool:
        """Whether a frame of this time would be looked at."""
        return self._frames.wants(at_seconds, settling=len(self._under_way) >= (self._expected or 1))

    def feed(self, picture: Picture, at_seconds: float) -> DiceAtRest | None:
        self._number += 1
        if not self.wants(at_seconds):
            return None
        now = Frame(picture, at_seconds, Thumbnail(picture))
        if self._frames.is_broken_by(now):
            self._start_over()
        if not self._frames.add(now):
            return None
        self._note_bare_places(now)
        return self._look(now) if self._worth_a_look(now) else None

    def _note_bare_places(self, now: Frame) -> None:
        """In every frame, since a quick hand bares them for only one or two."""
        if (table := self._table) and self.moving and not all(old.gone for old in self._lying):
            left = now.thumbnail.left([old.die for old in self._lying], table, self._before or table)
            self._lying = [replace(old, gone=old.gone or bare) for old, bare in zip(self._lying, left, strict=True)]
            self.state = State.TAKEN if all(old.gone for old in self._lying) else self.state

    def _worth_a_look(self, now: Frame) -> bool:
        if self._looked is None:
            return True
        then, thumbnail, was_moving = self._looked
        if self._landed(now):
            again = [DiePatch.of(patch.die, now.picture) for patch in self._under_way]
            return len(self._frames.resting(again)) == len(again)
        if was_moving and not self.moving:
            return True
        if self._held and now.at - self._held.since < 3 * REST:
            return True  # a second reading may settle it, before the dice are taken
        if now.at - then < REST:
            return False
        if (
            self._held
            or self._under_way
            or self._unread
            or (not self.moving and self.state is not State.LYING and now.at - then < 1)
        ):
            return True
        # A hand may wave as it likes while the whole throw lies in view.
        whole = self.moving and len(self._lying) == self._expected and self.state is State.LYING
        return not (whole and all(now.still_shows(self._lying))) and not now.thumbnail.still_since(thumbnail)

    def _landed(self, now: Frame) -> bool:
        """Whether a whole throw that was just glimpsed has not moved since. Its pixels then say when it has rested."""
        return len(self._under_way) == self._expected and all(now.still_shows(self._under_way))

    def _look(self, now: Frame) -> DiceAtRest | None:
        """A glance at the frame, and a close reading if the dice in it are at rest."""
        self._looked = now.at, now.thumbnail, self.moving
        if (table := self._table) is None:
            self.reading, self._clear = self._reader.read(now.picture, Expected(self._expected)), now.thumbnail
            self._lay([DiePatch.of(die, now.picture) for die in self.reading.dice if not die.doubt], now.thumbnail)
            return None
        if (held := self._held) and not any(now.still_shows(self._plainest(held.seen))):
            return self._report(held.throw, held.seen, held.thumbnail)  # taken before they could be read
        then = self._frames.oldest
        calm = now.at - then.at >= REST and now.thumbnail.still_since(then.thumbnail)
        # A fine pattern that sways is never quite still, and hides dice from a glance.
        awaited = self.state is not State.LYING and not self._under_way
        close = calm or self._landed(now) or (awaited and now.thumbnail.untouched_since(then.thumbnail))
        seen = self._dice(now, table, hurry=not close)
        if not held and (lost := self._lost(seen, now)):
            return lost
        resting = self._settled(seen, calm=calm)
        # An unclear die where one lay may be of a new throw, whose other die the glance has not found.
        short = self.state is not State.LYING and len(resting) < len(self._lying)
        if resting and not close and (short or compare(resting, self._lying) is not Sight.UNMOVED):
            seen = self._dice(now, table, hurry=False)
            resting = self._settled(seen, calm=calm)
        self._under_way = [] if resting else self._new(seen)
        self._note_signs(seen, now, table, calm=calm, rolling=not resting)
        if not (resting or self._held or self.state is State.LYING):
            return self._never_read(now, table)
        self._unread = None
        return self._judge(resting, now, table, calm=calm) if resting else None

    def _never_read(self, now: Frame, table: Thumbnail) -> DiceAtRest | None:
        """A question about what lay still in the tray, once it has been taken or has lain long enough to be read."""
        if not self._expected:
            return None
        # A hand may have been there when the last dice were counted.
        views = [table, self._before] if self._before and self.state is State.TAKEN else [table]
        lies = not self.moving and any(now.thumbnail.has_gained_dice(view, self._size) for view in views)
        if (first := self._unread) is None:
            self._unread = now if lies else None
            return None
        if now.at - first.at > _PATIENCE if lies else self.moving and not self._under_way:
            return self._report(DiceAtRest((), 0, "face", picture=first.picture), [], now.thumbnail if lies else table)
        return None

    def _new(self, seen: list[DiePatch]) -> list[DiePatch]:
        return [patch for patch in seen if not any(patch.has_stayed(old) for old in self._lying)]

    def _plainest(self, seen: list[DiePatch]) -> list[DiePatch]:
        """Those whose going shows that a throw has been taken. An unclear one may be the table's own pattern."""
        new = self._new(seen) or seen
        return [patch for patch in new if not patch.die.doubt] or new

    def _settled(self, seen: list[DiePatch], *, calm: bool) -> list[DiePatch]:
        """Empty while one still moves. What moves and is no plain die is a finger, once the throw is whole."""
        resting = seen if calm else self._frames.resting(seen)
        # A die of a held throw that a finger now touches must not be replaced by its own side face.
        held = self._held.seen if self._held else []
        fingers = len(resting) == self._expected and all(
            patch.die.doubt and all(patch.distance(die) > IN_PLACE for die in held)
            for patch in seen
            if patch not in resting
        )
        return resting if fingers or len(resting) == len(seen) else []

    def _dice(self, now: Frame, table: Thumbnail, *, hurry: bool) -> list[DiePatch]:
        """Without what was there all along: a pattern on the table, or a die that was too blurred to be found."""
        look, seen = self._reader.glance if hurry else self._reader.read, []
        self.reading = look(now.picture, Expected(self._expected, self._size))
        # With no number to go by, a faint likeness beside plain dice is the table's pattern.
        faint = _FAINT if not self._expected and any(not die.doubt for die in self.reading.dice) else 0
        for die in (die for die in self.reading.dice if not 0 < die.confidence < faint):
            patch = DiePatch.of(die, now.picture)
            known = any(patch.distance(old) < NUDGE for old in self._lying)
            # If none was overlooked, a plain die that seems to have been there only matches a mottled cloth.
            if known or (self._whole and not die.doubt) or not now.thumbnail.same_around(die, table):
                seen.append(patch)
            elif not die.doubt and not hurry:
                self._lying, self.state = [*self._lying, patch], State.LYING
                seen.append(patch)
        return seen

    def _lost(self, seen: list[DiePatch], now: Frame) -> DiceAtRest | None:
        """A question about dice that were glimpsed, and may have rested and been taken between two frames."""
        glimpsed, (*_, before, after) = self._under_way, (0, 0, *self._frames.gaps)
        flat = len(glimpsed) >= (self._expected or 1) and not any(patch.die.doubt == "cocked" for patch in glimpsed)
        rolled_on = len(new := self._new(seen)) == self._expected and not all(patch.die.doubt for patch in new)
        unseen = after + before * flat
        if glimpsed and unseen > (_ROUND if rolled_on else BLIND) and not any(now.still_shows(glimpsed)):
            return self._report(DiceAtRest(tuple(patch.die for patch in glimpsed), 0, "face"), glimpsed, now.thumbnail)
        return None

    def _note_signs(self, seen: list[DiePatch], now: Frame, table: Thumbnail, *, calm: bool, rolling: bool) -> None:
        lying, new = [old.die for old in self._lying], self._new(seen)
        if calm and not seen and not lying and now.thumbnail.same_apart_from(lying, table):
            self._table = self._clear = now.thumbnail
        self._vanished |= not seen
        if not lying or any(it.has_plainly_stayed(old) for it in seen for old in self._lying):
            return
        bare = all(old.gone for old in self._lying)
        sign = Sign.LEFT if bare or (rolling and any(_tumbles(it.die, lying) for it in new)) else Sign.OUT_OF_SIGHT
        if sign is Sign.OUT_OF_SIGHT and len(new) < len(seen):
            return
        if sign is Sign.LEFT:
            self._lying = [replace(old, gone=True) for old in self._lying]
        if bare and not seen and now.thumbnail.same_apart_from(lying, table):
            sign, self._lying, self._former, self._table = Sign.ALL_CLEAR, [], [], now.thumbnail
        if isinstance(state := upon(sign, self.state), State):
            self.state = state

    def _judge(self, seen: list[DiePatch], now: Frame, table: Thumbnail, *, calm: bool) -> DiceAtRest | None:
        back = len(seen) == len(self._former) and upon(compare(seen, self._former), State.HIDDEN) is Act.FOLLOW
        if back and not any(patch.die.doubt for patch in seen):
            self._lying, self._former, self.state = self._former, [], State.TAKEN
        sight = compare(seen, self._lying, vanished=self._vanished)
        new = self._new(seen)
        # A die has not stayed if its place was seen bare: it has only landed there again.
        relanded = any(patch.has_plainly_stayed(old) for patch in seen for old in self._lying if old.gone)
        if not relanded and self._under_a_hand(seen, new, sight):
            return None
        overlooked = not self._whole or all(any(it.distance(old) < NUDGE for old in self._lying) for it in new)
        if new and overlooked and all(now.thumbnail.same_around(patch.die, table) for patch in seen):
            if len(seen) >= len(self._lying):
                self._lay(seen, now.thumbnail)  # they have come into focus
            return None
        act, held = upon(sight, State.TAKEN if relanded else self.state), self._held
        # Dice that have not moved since they seemed thrown do not become a nudge by one frame's wavering.
        if act is Act.FOLLOW and sight is not Sight.UNMOVED and held and compare(seen, held.seen) is Sight.UNMOVED:
            act = Act.ASK
        if act is Act.FOLLOW:
            # With a die still under the hand, it is too soon to say that nothing happened.
            if len(same := pairs(seen, self._lying)) == len(self._lying):
                self._clear = now.thumbnail if calm else self._clear
                followed = [patch.as_read_in(old) for patch, old in same]
                self._lay(followed, now.thumbnail if calm or sight is not Sight.UNMOVED else table)
            return None
        seen = [replace(patch, die=self._evidence.weighed(patch.die, now.at)) for patch in seen]
        dice, reading = tuple(patch.die for patch in seen), self.reading
        in_hand = now.thumbnail.in_hand(list(dice), self._clear or table)
        doubt = self._doubt(seen) or ("face" if act is Act.ASK or in_hand else None)
        partial = sight is Sight.PARTLY_NEW
        throw = DiceAtRest(dice, 0, doubt, partial, now.picture, change=reading.change, stray=reading.stray)
        # The fullest view of a throw is the one to ask about, and each die that joins it starts the wait anew.
        calm = calm or (bool(held) and not self.moving)
        if not held or len(seen) >= len(held.seen):
            since = held.since if held and len(seen) == len(held.seen) else now.at - REST
            held = self._held = _Held(throw, seen, now.thumbnail, since)
        elif throw.sure and len(seen) == self._expected:
            held = _Held(throw, seen, now.thumbnail, held.since)
        if now.at - held.since < (_IN_HAND if in_hand else self._patience(held.throw, now, calm=calm)):
            return None
        self._clear = now.thumbnail if calm and throw.sure else self._clear
        return self._report(held.throw, held.seen, held.thumbnail)

    def _under_a_hand(self, seen: list[DiePatch], new: list[DiePatch], sight: Sight) -> bool:
        """Whether all that seems new is a knuckle, or the corner of a die that has not been seen to leave."""
        if sight is Sight.PARTLY_NEW:
            return not self._unsettled and all(patch.die.doubt for patch in new)
        short = bool(new) and len(seen) < len(self._lying) and self.state in (State.LYING, State.HIDDEN)
        return short and all(it.die.doubt or any(it.distance(old) < BESIDE for old in self._lying) for it in new)

    def _doubt(self, seen: list[DiePatch]) -> Reason | None:
        if self._expected is not None and len(seen) != self._expected:
            return "extra-die" if len(seen) > self._expected else "out-of-view"
        return next((patch.die.doubt for patch in seen if patch.die.doubt), None)

    def _patience(self, throw: DiceAtRest, now: Frame, *, calm: bool) -> float:
        """One die of a settled pair has moved, so the other may be about to. Or more dice may be on their way."""
        if not throw.sure or (throw.partial and not self._unsettled):
            return _PATIENCE
        if calm or self._expected:
            return 0
        beside = now.thumbnail.motion_beside(throw.dice, self._frames.oldest.thumbnail)
        return {None: 0, "arm": _BESIDE_MOTION, "die": _IN_HAND}[beside]

    def _lay(self, seen: list[DiePatch], table: Thumbnail) -> None:
        self._lying, self._table, self._held, self._under_way = seen, table, None, []
        self._vanished, self._unread, self._whole = False, None, len(seen) == self._expected
        if sizes := [patch.die.size for patch in seen if not patch.die.doubt]:
            self._size = fmean(sizes)
        self.state = State.LYING if seen else State.EMPTY

    def _report(self, throw: DiceAtRest, seen: list[DiePatch], thumbnail: Thumbnail) -> DiceAtRest:
        self._unsettled = not throw.sure or (throw.partial and not self._unsettled)
        unclear = throw.partial or len(seen) != self._expected or any(patch.die.doubt for patch in seen)
        self._former = (self._former or self._lying) if self._unsettled and unclear else []
        self._before = self._table
        self._lay(seen, thumbnail)
        return replace(throw, frame=self._number)
