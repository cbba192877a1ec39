"""Was that a throw, and which roll is it? `judge` decides, for every entry from every device."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from companion.games.commands import Command, Doubt, Reason, Throw
from companion.table.commands import Echo
from companion.table.snapshot import Snapshot

CAMERA, AUTOMATIC = "camera", "automatic"

# Seconds. A key press this soon after a camera throw repeats it, or corrects it if the totals differ.
REPEAT = 3.0
CORRECTION = 2.0
# The camera reports this soon after the dice stop, so only a very quick finger comes first.
CAMERA_LAG = 1.0
# Dice cannot be gathered, thrown and read again in less than this.
NO_TIME_TO_THROW = 0.7
# Whoever throws sooner than this after the last throw has not stopped to hear a question.
RETHROW_PAUSE = 2.5


class Verdict(StrEnum):
    COUNTED = auto()
    ECHO = auto()  # another report of a throw that the table has already
    ASKED = auto()
    IGNORED = auto()


@dataclass(frozen=True)
class Sighting:
    """Dice at rest, as the camera saw them or the automatic dice fell."""

    faces: tuple[int, ...]
    doubt: Reason | None = None
    marked_first: bool = False  # the first face is known to be the marked die's
    partial: bool = False  # some dice lie as they did, and only the others are new


@dataclass(frozen=True)
class _Report:
    at: float
    roll_id: int
    throw: Throw


@dataclass(frozen=True)
class RecentThrows:
    """Those that only the camera or only a hand has reported, and when and how well the camera last saw dice."""

    by_camera: tuple[_Report, ...] = ()
    by_hand: _Report | None = None
    camera_at: float = -math.inf
    camera_doubted: bool = False


@dataclass(frozen=True)
class Ruling:
    """`command` is what to journal, and `roll_id` the roll that a throw was taken for."""

    verdict: Verdict
    command: Command | None
    recent: RecentThrows
    roll_id: int | None = None


def judge(
    entry: Command | Sighting, source: str, at: float, snapshot: Snapshot, recent: RecentThrows, *, practice: bool
) -> Ruling:
    """An entry that is no throw counts as it is. One that overrules a roll ends all matching with that roll."""
    if isinstance(entry, Throw) and source != AUTOMATIC:
        return _by_hand(entry, at, snapshot, recent)
    if isinstance(entry, Command):
        return Ruling(Verdict.COUNTED, entry, recent)
    dice, state = snapshot.game.dice, snapshot.state
    in_play = snapshot.rolling if source == AUTOMATIC else not (snapshot.rolling or practice)
    if not (in_play and state.status == "running" and dice.wanted(state)):
        return Ruling(Verdict.IGNORED, None, recent)
    if source == AUTOMATIC:
        return Ruling(Verdict.COUNTED, dice.throw.showing(entry.faces), recent)
    return _by_camera(entry, at, snapshot, recent)


def doubt_of(doubt: Reason | None, *, partial: bool, follows_doubt: bool) -> Reason | None:
    """One die thrown by itself completes a doubtful throw. After a sure one, nobody knows what it means."""
    return doubt or ("face" if partial and not follows_doubt else None)


def _by_hand(throw: Throw, at: float, snapshot: Snapshot, recent: RecentThrows) -> Ruling:
    asked = snapshot.questions[0].roll if snapshot.questions else None
    fresh = [(seen, place) for seen in recent.by_camera if at - seen.at <= REPEAT and (place := _place(seen, snapshot))]
    for index, (seen, place) in enumerate(fresh):
        # With a question open, a press is its answer, unless it is just behind a throw from before the question.
        if seen.throw.repeats(throw) and (not asked or (place < asked and at - seen.at <= CORRECTION)):
            later = tuple(seen for seen, _ in fresh[index + 1 :])
            return Ruling(Verdict.ECHO, Echo(), replace(recent, by_camera=later), seen.roll_id)
    if asked:
        return Ruling(Verdict.COUNTED, throw.as_correction(asked), recent, snapshot.play.rolls[asked - 1])
    recent = replace(recent, by_camera=())
    if fresh and at - fresh[-1][0].at <= CORRECTION:
        return Ruling(Verdict.COUNTED, throw.as_correction(fresh[-1][1]), recent, fresh[-1][0].roll_id)
    keyed = _Report(at, snapshot.seq + 1, throw)
    return Ruling(Verdict.COUNTED, throw, replace(recent, by_hand=keyed), keyed.roll_id)


def _by_camera(sighting: Sighting, at: float, snapshot: Snapshot, before: RecentThrows) -> Ruling:
    dice, questions, keyed = snapshot.game.dice, snapshot.questions, before.by_hand
    last_is_open = bool(questions) and questions[-1].roll == snapshot.state.throws
    unsorted: Reason | None = "face" if dice.marked and not sighting.marked_first else None
    follows_doubt = last_is_open or before.camera_doubted
    doubt = doubt_of(sighting.doubt or unsorted, partial=sighting.partial, follows_doubt=follows_doubt)
    throw = None if doubt else dice.throw.showing(sighting.faces)
    recent = replace(before, by_hand=None, camera_at=at, camera_doubted=bool(doubt))

    if keyed and at - keyed.at < CAMERA_LAG and _place(keyed, snapshot):
        if throw is None or throw.repeats(keyed.throw) or at - keyed.at < NO_TIME_TO_THROW:
            return Ruling(Verdict.ECHO, Echo(), recent, keyed.roll_id)
        doubt, throw = "face", None  # a misreading of the keyed throw, or a very quick next one
    place = questions[0].roll if questions and at - before.camera_at >= RETHROW_PAUSE else None
    if sighting.partial and follows_doubt:
        if not last_is_open:
            return Ruling(Verdict.ECHO, Echo(), recent)  # the table has answered already
        place = questions[-1].roll
    roll_id = snapshot.play.rolls[place - 1] if place else snapshot.seq + 1
    if throw is None:
        return Ruling(Verdict.ASKED, Doubt(doubt or "face", place), recent, roll_id)
    fresh = (*(seen for seen in recent.by_camera if at - seen.at <= REPEAT), _Report(at, roll_id, throw))
    return Ruling(
        Verdict.COUNTED, throw.as_correction(place) if place else throw, replace(recent, by_camera=fresh), roll_id
    )


def _place(report: _Report, snapshot: Snapshot) -> int | None:
    """Of the reported roll, unless the table has since taken it back or changed it."""
    place = snapshot.play.place_of(report.roll_id)
    thrown = place and snapshot.state.thrown(place)
    return place if thrown and thrown.repeats(report.throw) else None
