"""Was that a throw, and which roll is it? `judge` decides, for every entry from every device."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from companion.errors import N_, Overtaken
from companion.games.commands import Command, Doubt, Reason, Throw
from companion.table.commands import Echo
from companion.table.seen import Sender
from companion.table.snapshot import Snapshot

CAMERA, AUTOMATIC = "camera", "automatic"

# Seconds. A key press this soon after a camera throw repeats it, or corrects it if the totals differ.
REPEAT = 3.0
CORRECTION = 2.0
# The same total from another hand this soon is the same throw.
SECOND_HAND = 1.5
# The camera reports this soon after the dice stop, so only a very quick finger comes first.
CAMERA_LAG = 1.0
# Dice cannot be gathered, thrown and read again in less than this.
NO_TIME_TO_THROW = 0.7
# Whoever throws sooner than this after the last throw has not stopped to hear a question.
RETHROW_PAUSE = 2.5
REPORTS_KEPT = 16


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
class Counted:
    """A throw that counted, as entry `seq`. `hands` are those who have reported it, or gone on past it."""

    at: float
    seq: int
    roll_id: int
    throw: Throw
    by: Sender
    hands: frozenset[str] = frozenset()


@dataclass(frozen=True)
class RecentThrows:
    """The latest throws, the one that a finger got to before the camera, and when and how well it last saw dice."""

    counted: tuple[Counted, ...] = ()
    keyed: Counted | None = None
    camera_at: float = -math.inf
    camera_doubted: bool = False


@dataclass(frozen=True)
class Ruling:
    """`command` is what to journal, and `roll_id` the roll that a throw was taken for. An echo names who was first."""

    verdict: Verdict
    command: Command | None
    recent: RecentThrows
    roll_id: int | None = None
    first: str = ""


def judge(
    entry: Command | Sighting, sender: Sender, at: float, snapshot: Snapshot, recent: RecentThrows, answers: int | None
) -> Ruling:
    """An entry that is no throw counts as it is. `answers` is the id of the roll that the sender saw in doubt."""
    source = sender.name
    if isinstance(entry, Throw) and source != AUTOMATIC:
        return _by_hand(entry, sender, at, snapshot, recent, answers)
    if isinstance(entry, Command):
        return Ruling(Verdict.COUNTED, entry, recent)
    dice, state = snapshot.game.dice, snapshot.state
    in_play = snapshot.rolling if source == AUTOMATIC else not (snapshot.rolling or snapshot.practice)
    if not (in_play and state.status == "running" and dice.wanted(state)):
        return Ruling(Verdict.IGNORED, None, recent)
    if source == AUTOMATIC:
        return Ruling(Verdict.COUNTED, dice.throw.showing(entry.faces), recent)
    return _by_camera(entry, at, snapshot, recent)


def doubt_of(doubt: Reason | None, *, partial: bool, follows_doubt: bool) -> Reason | None:
    """One die thrown by itself completes a doubtful throw. After a sure one, nobody knows what it means."""
    return doubt or ("face" if partial and not follows_doubt else None)


def _by_hand(
    throw: Throw, sender: Sender, at: float, snapshot: Snapshot, recent: RecentThrows, answers: int | None
) -> Ruling:
    def passing(seq: int) -> RecentThrows:
        passed = (replace(one, hands=one.hands | {sender.name}) if one.seq <= seq else one for one in recent.counted)
        return replace(recent, counted=tuple(passed))

    asked = snapshot.questions[0].roll if snapshot.questions else None
    standing = [(one, place) for one in recent.counted if (place := _place(one, snapshot))]
    for one, place in standing:
        # With a question open, a press is its answer, unless it is just behind a throw from before the question.
        before_question = not asked or (place < asked and (at - one.at <= CORRECTION or _unseen(one, sender)))
        if one.throw.repeats(throw) and before_question and _may_repeat(one, sender, at):
            return Ruling(Verdict.ECHO, Echo(), passing(one.seq), one.roll_id, one.by.name)
    if answers and (not asked or snapshot.play.place_of(answers) != asked):
        raise Overtaken(N_("That question has been answered already."))
    place, (last, last_place) = asked, standing[-1] if standing else (None, None)
    if not asked and last and last.by.name == CAMERA and not last.hands and at - last.at <= CORRECTION:
        place = last_place
    roll_id = snapshot.play.rolls[place - 1] if place else snapshot.seq + 1
    own = Counted(at, snapshot.seq + 1, roll_id, throw, sender, frozenset([sender.name]))
    recent = recent if asked else passing(own.seq)
    recent = replace(recent, counted=(*recent.counted, own)[-REPORTS_KEPT:], keyed=recent.keyed if place else own)
    return Ruling(Verdict.COUNTED, throw.as_correction(place) if place else throw, recent, roll_id)


def _unseen(counted: Counted, sender: Sender) -> bool:
    return sender.seen is not None and counted.seq > sender.seen


def _may_repeat(counted: Counted, sender: Sender, at: float) -> bool:
    """Whether the sender could be reporting that throw. A script that does not say what it saw repeats no hand."""
    fresh_hand = sender.name not in counted.hands
    if _unseen(counted, sender):
        return fresh_hand or not sender.named
    if counted.by.name == CAMERA:
        return at - counted.at <= REPEAT and (not counted.hands or (fresh_hand and sender.seen is not None))
    return fresh_hand and None not in (sender.seen, counted.by.seen) and at - counted.at <= SECOND_HAND


def _by_camera(sighting: Sighting, at: float, snapshot: Snapshot, before: RecentThrows) -> Ruling:
    dice, questions, keyed = snapshot.game.dice, snapshot.questions, before.keyed
    last_is_open = bool(questions) and questions[-1].roll == snapshot.state.throws
    unsorted: Reason | None = "face" if dice.marked and not sighting.marked_first else None
    follows_doubt = last_is_open or before.camera_doubted
    doubt = doubt_of(sighting.doubt or unsorted, partial=sighting.partial, follows_doubt=follows_doubt)
    throw = None if doubt else dice.throw.showing(sighting.faces)
    recent = replace(before, keyed=None, camera_at=at, camera_doubted=bool(doubt))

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
    counted = (*recent.counted, Counted(at, snapshot.seq + 1, roll_id, throw, Sender(CAMERA)))[-REPORTS_KEPT:]
    command = throw.as_correction(place) if place else throw
    return Ruling(Verdict.COUNTED, command, replace(recent, counted=counted), roll_id)


def _place(report: Counted, snapshot: Snapshot) -> int | None:
    """Of the reported roll, unless the table has since taken it back or changed it."""
    place = snapshot.play.place_of(report.roll_id)
    thrown = place and snapshot.state.thrown(place)
    return place if thrown and thrown.repeats(report.throw) else None
