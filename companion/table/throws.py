"""Was that a throw, and which roll is it? `judge` decides, for every entry from every device."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from companion.errors import N_, Overtaken
from companion.games.commands import Command, Doubt, Reason, Throw
from companion.table.commands import Echo
from companion.table.merges import Merge
from companion.table.recent_throws import AUTOMATIC, CAMERA, Counted, RecentThrows
from companion.table.snapshot import Snapshot
from companion.table.trail import Sender

# Seconds. A key press this soon after a camera throw may repeat it, or correct it if the totals differ.
REPEAT = 3.0
CORRECTION = 2.0
# The same total from another hand this soon may be the same throw.
SECOND_HAND = 1.5
# The camera reports this soon after the dice stop, so only a very quick finger comes first.
CAMERA_LAG = 1.0
# Dice cannot be gathered, thrown and read again in less than this.
NO_TIME_TO_THROW = 0.7
# Whoever throws sooner than this after the last throw has not stopped to hear a question.
RETHROW_PAUSE = 2.5
# Parts of the table's pace. After so long, it is the next hand's turn; the camera's next report is due; and the camera
# has been silent for long enough to have missed a throw.
_NEXT_TURN, _REPORT_DUE, _ONE_MISSED = 0.4, 0.9, 1.6
_ENTERED_OTHERWISE = N_("That throw has been entered already, with another number. Correct it if that is wrong.")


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
    taken: float | None = None  # when, on the table's clock, if the picture may have been held up


@dataclass(frozen=True)
class Report:
    """Who reports a throw, and when it was. `answers` is the id of the roll that they saw in doubt.

    For a report that was held up, `first_roll_after` gives the place of the first roll since a given time, and
    `late` is for how many seconds.
    """

    sender: Sender
    at: float
    answers: int | None
    first_roll_after: Callable[[float], int | None]
    late: float = 0.0


@dataclass(frozen=True)
class Ruling:
    """`command` is what to journal, and `roll_id` the roll that a throw was taken for."""

    verdict: Verdict
    command: Command | None
    recent: RecentThrows
    roll_id: int | None = None
    merge: Merge | None = None


def judge(entry: Command | Sighting, report: Report, snapshot: Snapshot, recent: RecentThrows) -> Ruling:
    """An entry that is no throw counts as it is."""
    source = report.sender.name
    if isinstance(entry, Throw) and source != AUTOMATIC:
        return (_for_its_horse if entry.horse else _by_hand)(entry, report, snapshot, recent)
    if isinstance(entry, Command):
        return Ruling(Verdict.COUNTED, entry, recent)
    dice, state = snapshot.game.dice, snapshot.state
    in_play = snapshot.rolling if source == AUTOMATIC else snapshot.camera_plays and not snapshot.practice
    if in_play and entry.taken is not None and (ruling := _overtaken_by_keys(entry, report, snapshot, recent)):
        return ruling
    if not (in_play and state.status == "running" and dice.wanted(state)):
        return Ruling(Verdict.IGNORED, None, recent)
    if source == AUTOMATIC:
        return Ruling(Verdict.COUNTED, dice.throw.showing(entry.faces), recent)
    return _by_camera(entry, report, snapshot, recent)


def doubt_of(doubt: Reason | None, *, partial: bool, follows_doubt: bool) -> Reason | None:
    """One die thrown by itself completes a doubtful throw. After a sure one, nobody knows what it means."""
    return doubt or ("face" if partial and not follows_doubt else None)


def _for_its_horse(throw: Throw, report: Report, snapshot: Snapshot, recent: RecentThrows) -> Ruling:
    """A throw that says whose turn it is needs no guessing. The rules refuse it for any other turn."""
    seq, name = snapshot.seq + 1, report.sender.name
    own = Counted(report.at, seq, seq, throw, report.sender, frozenset([name]))
    if not (place := snapshot.game.dice.entered_as(snapshot.state, throw)):
        return Ruling(Verdict.COUNTED, throw, replace(recent.plus(own).passed(name, own), keyed=own), seq)
    roll_id, thrown = snapshot.play.rolls[place - 1], snapshot.state.thrown(place)
    if thrown is None:  # the camera could not read it
        return Ruling(Verdict.COUNTED, throw.as_correction(place), recent.plus(replace(own, roll_id=roll_id)), roll_id)
    if not thrown.repeats(throw):
        raise Overtaken(_ENTERED_OTHERWISE)
    return Ruling(Verdict.ECHO, Echo(), recent, roll_id)


def _by_hand(throw: Throw, report: Report, snapshot: Snapshot, recent: RecentThrows) -> Ruling:
    sender, at, name, seq = report.sender, report.at, report.sender.name, snapshot.seq + 1
    asked = snapshot.questions[0].roll if snapshot.questions else None
    standing = [
        (one, place) for one in recent.counted if (place := snapshot.play.place_showing(one.roll_id, one.throw))
    ]
    # The sender still saw that horse's turn, so this is the same throw, however late and whatever it shows.
    for one in [one for one, _ in standing if _unseen(one, sender) and name not in one.hands][:1]:
        if one.throw.horse and not one.throw.repeats(throw):
            raise Overtaken(_ENTERED_OTHERWISE)
        if one.throw.horse:
            return Ruling(Verdict.ECHO, Echo(), recent.passed(name, one), one.roll_id)
    for one, place in standing:
        # With a question open, a press is its answer, unless it is just behind a throw from before the question.
        before_question = not asked or (
            place < asked and (at - one.at - one.late <= CORRECTION or _unseen(one, sender))
        )
        if one.throw.repeats(throw) and before_question and _may_repeat(one, sender, at, recent):
            recent = recent.passed(name, one).reported(one.roll_id, one.also | {name})
            merge = Merge(seq, one.roll_id, one.throw, throw, sender, at, name)
            return Ruling(Verdict.ECHO, Echo(), recent, one.roll_id, merge)
    if report.answers and (not asked or snapshot.play.place_of(report.answers) != asked):
        raise Overtaken(N_("That question has been answered already."))
    own = Counted(at, seq, seq, throw, sender, frozenset([name]))
    if asked and (report.first_roll_after(at + CAMERA_LAG) or math.inf) > asked:
        own = replace(own, roll_id=snapshot.play.rolls[asked - 1])
        return Ruling(Verdict.COUNTED, throw.as_correction(asked), recent.plus(own), own.roll_id)
    for last, place in [entry for entry in standing if entry[0].at < at + NO_TIME_TO_THROW][-1:]:
        unchecked = last.by.name == CAMERA and not last.hands and at - last.at - last.late <= CORRECTION
        if unchecked and not _next_throw_missed(last, name, at, recent):
            recent = recent.passed(name, last).plus(replace(own, roll_id=last.roll_id))
            merge = Merge(seq, last.roll_id, last.throw, throw, sender, at, name, replaces=True)
            return Ruling(Verdict.COUNTED, throw.as_correction(place), recent, last.roll_id, merge)
    recent = recent.plus(own).passed(name, own)
    if before := report.first_roll_after(at):
        return Ruling(Verdict.COUNTED, throw.as_insertion(before), recent, seq)
    return Ruling(Verdict.COUNTED, throw, replace(recent, keyed=own), seq)


def _unseen(counted: Counted, sender: Sender) -> bool:
    return sender.seen is not None and counted.seq > sender.seen


def _may_repeat(counted: Counted, sender: Sender, at: float, recent: RecentThrows) -> bool:
    """Whether the sender could be reporting that throw. A script that does not say what it saw repeats no hand."""
    name, gap, timed = sender.name, at - counted.at, counted.at > -math.inf
    if counted.by.name == CAMERA:
        if _next_throw_missed(counted, name, at, recent):
            return False
    elif timed and abs(gap) >= _NEXT_TURN * recent.pace and recent.take_turns(name, counted):
        return False
    fresh_hand = name not in counted.hands
    if _unseen(counted, sender):
        # Whoever saw that a throw had not arrived may have entered it, a good while later.
        stood_in = gap < 0 and not any(at < other.at < counted.at for other in recent.counted)
        near = not (sender.stamps and timed) or -SECOND_HAND <= gap <= REPEAT or stood_in
        return near and (fresh_hand or not sender.named)
    if counted.by.name == CAMERA:
        return gap - counted.late <= REPEAT and (not counted.hands or (fresh_hand and sender.seen is not None))
    # Somebody who enters only their own throws is often followed by a host who did not see them do it.
    window = REPEAT if counted.throw.horse else SECOND_HAND
    return fresh_hand and None not in (sender.seen, counted.by.seen) and gap <= window


def _next_throw_missed(counted: Counted, name: str, at: float, recent: RecentThrows) -> bool:
    """Whether the dice have been thrown since that camera throw, for a hand that keys only what the camera misses."""
    due = max(NO_TIME_TO_THROW, _REPORT_DUE * recent.pace)
    thrown_again = recent.taken and counted.at == recent.camera_at and at - counted.at >= due
    return thrown_again and not recent.both_enter(name, counted)


def _as_read(sighting: Sighting, snapshot: Snapshot, *, follows_doubt: bool) -> tuple[Throw | None, Reason | None]:
    dice = snapshot.game.dice
    unsorted: Reason | None = "face" if dice.marked and not sighting.marked_first else None
    doubt = doubt_of(sighting.doubt or unsorted, partial=sighting.partial, follows_doubt=follows_doubt)
    return None if doubt else dice.throw.showing(sighting.faces), doubt


def _overtaken_by_keys(sighting: Sighting, report: Report, snapshot: Snapshot, before: RecentThrows) -> Ruling | None:
    """For a picture that was held up while hands entered rolls. It is the first of them, or else goes before it."""
    at, seq, camera = report.at, snapshot.seq + 1, Sender(CAMERA)
    keys = [
        (one, place)
        for one in before.keyed_since(at - NO_TIME_TO_THROW)
        if (place := snapshot.play.place_showing(one.roll_id, one.throw))
    ]
    if not keys or keys[-1][0].at <= at or sighting.partial:
        return None
    (keyed, place), (throw, doubt) = keys[0], _as_read(sighting, snapshot, follows_doubt=False)
    recent = replace(before, camera_at=at, camera_doubted=bool(doubt), taken=False)
    # A key that agrees may be slow. Any other is for these dice only if there was no time for the next throw.
    within = NO_TIME_TO_THROW if throw else max(NO_TIME_TO_THROW, _REPORT_DUE * before.pace)
    if keyed.throw.horse or keyed.at - at <= (REPEAT if throw and throw.repeats(keyed.throw) else within):
        merge = Merge(seq, keyed.roll_id, keyed.throw, throw or Doubt(doubt or "face"), camera, at, keyed.by.name)
        still_keyed = None if before.keyed and before.keyed.seq == keyed.seq else before.keyed
        recent = replace(recent.reported(keyed.roll_id, keyed.also | {CAMERA}), keyed=still_keyed)
        return Ruling(Verdict.ECHO, Echo(), recent, keyed.roll_id, merge)
    if throw is None:  # a question can only be put at the end
        return Ruling(Verdict.ASKED, Doubt(doubt or "face"), recent, seq)
    recent = recent.plus(Counted(at, seq, seq, throw, camera, late=report.late))
    return Ruling(Verdict.COUNTED, throw.as_insertion(place), recent, seq)


def _by_camera(sighting: Sighting, report: Report, snapshot: Snapshot, before: RecentThrows) -> Ruling:
    at, questions, keyed, seq = report.at, snapshot.questions, before.keyed, snapshot.seq + 1
    last_is_open = bool(questions) and questions[-1].roll == snapshot.state.throws
    follows_doubt, camera = last_is_open or before.camera_doubted, Sender(CAMERA)
    throw, doubt = _as_read(sighting, snapshot, follows_doubt=follows_doubt)
    recent = replace(before, keyed=None, camera_at=at, camera_doubted=bool(doubt), taken=False)

    stands = keyed and snapshot.play.place_showing(keyed.roll_id, keyed.throw)
    if keyed and stands and at - keyed.at < CAMERA_LAG and not _keyed_as_missed(throw, at, before):
        if throw is None or throw.repeats(keyed.throw) or at - keyed.at < NO_TIME_TO_THROW:
            merge = Merge(seq, keyed.roll_id, keyed.throw, throw or Doubt(doubt or "face"), camera, at, keyed.by.name)
            recent = recent.reported(keyed.roll_id, frozenset([CAMERA]))
            return Ruling(Verdict.ECHO, Echo(), recent, keyed.roll_id, merge)
        doubt, throw = "face", None  # a misreading of the keyed throw, or a very quick next one
    place = questions[0].roll if questions and at - before.camera_at >= RETHROW_PAUSE else None
    if completes := sighting.partial and follows_doubt:
        if not last_is_open:
            return Ruling(Verdict.ECHO, Echo(), recent)  # the table has answered already
        place = questions[-1].roll
    roll_id = snapshot.play.rolls[place - 1] if place else seq
    if throw is None:
        return Ruling(Verdict.ASKED, Doubt(doubt or "face", place), recent, roll_id)
    recent = recent.plus(Counted(at, seq, roll_id, throw, camera, late=report.late))
    if not place:
        return Ruling(Verdict.COUNTED, throw, recent, roll_id)
    hand = next((one.by.name for one in reversed(recent.counted) if one.by.name != CAMERA), "")
    rethrow = None if completes else Merge(seq, roll_id, None, throw, camera, at, hand, replaces=True)
    return Ruling(Verdict.COUNTED, throw.as_correction(place), recent, roll_id, rethrow)


def _keyed_as_missed(throw: Throw | None, at: float, recent: RecentThrows) -> bool:
    """Whether the latest key was for a throw that the camera missed, so that these dice are the next."""
    last = next((one for one in recent.counted if one.at == recent.camera_at and one.by.name == CAMERA), None)
    if not (throw and last and (keyed := recent.keyed)):
        return False
    if throw.repeats(keyed.throw) and at - keyed.at < _NEXT_TURN * recent.pace:
        return False  # a finger quicker than the camera
    return at - last.at >= _ONE_MISSED * recent.pace and not recent.both_enter(keyed.by.name, last)
