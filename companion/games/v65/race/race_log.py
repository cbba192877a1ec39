"""A race with all that has been said of it, and what each race command does to that."""

from collections import deque
from collections.abc import Iterable
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.commands import Command, Doubt, Reason, Strike
from companion.games.moments import Kind, Moment, Moments
from companion.games.v65 import commands as asked
from companion.games.v65.commands import MAX_EVENTS
from companion.games.v65.race.race import Dice, Event, Race, Word, advance
from companion.persistent_list import PersistentList

_RACES_KEPT = 12
_ON_THE_BOARD = (asked.Home, asked.NotHome, asked.Disqualify, asked.Reinstate, asked.OnBoard)


class RaceLog(Struct, frozen=True):
    """`races` ends with the present one, and goes back an event at a time, so that a late correction runs little again.

    It need not reach the `start`. Undo keeps every log, and a correction would else keep a new race for each event.
    """

    start: Race
    events: PersistentList[Event]
    races: PersistentList[Race]
    race: Race
    serial: int = 0  # of the latest throw

    @classmethod
    def lined_up(cls, start: Race) -> "RaceLog":
        return cls(start, PersistentList(), PersistentList[Race]().plus(start), start)


def apply(log: RaceLog, command: Command) -> tuple[RaceLog, Moments]:
    after, moment = _apply(log, command)
    moments = (*([moment] if moment else []), *changes(log.race, after.race))
    # The table has been reading the card, and may have lost track of the turn.
    again = next_thrower(after.race) if isinstance(command, asked.TrotCard) else ()
    return after, tuple(dict.fromkeys((*moments, *again)))


def thrower(race: Race) -> int | None:
    """The lane that is to throw, once there is no card to read and no question to answer."""
    latest = len(race.moves)
    held_up = race.arriving or latest in race.cards_due or any(question.roll == latest for question in race.questions)
    return None if held_up or race.finished else race.turn


def next_thrower(race: Race) -> Moments:
    return () if (lane := thrower(race)) is None else (Moment("turn", race.trotters[lane].name),)


def entered_as(race: Race, throw: asked.Roll) -> int | None:
    """The roll that this throw was meant to be, if its horse has that one already."""
    roll = throw.as_roll
    return roll if roll and roll <= len(race.moves) and race.moves[roll - 1].horse == throw.horse else None


def run_again(log: RaceLog, start: Race) -> RaceLog:
    """The same throws and words, from another start."""
    return _with(replace(RaceLog.lined_up(start), serial=log.serial), _counting(log, 0))


def _apply(log: RaceLog, command: Command) -> tuple[RaceLog, Moment | None]:
    race = log.race
    if race.on_board and not isinstance(command, _ON_THE_BOARD):
        raise Refused(N_("This race is run on the board. Enter only the horses that come home."))
    match command:
        case asked.OnBoard(on):
            return added(log, Word("board" if on else "follow")), Moment("on-board") if on else None
        case asked.Roll(trot, plain, horse, as_roll):
            if horse and (_lane(race, horse) != race.turn or as_roll not in (None, len(race.moves) + 1)):
                raise Refused(N_("That throw was not counted: it is not the turn of {horse}."), horse=horse)
            after = _thrown(log, trot, plain, None)
            return after, throw_moment(Kind.ROLL, after.race, len(after.race.moves))
        case Doubt(reason, None):
            return _thrown(log, None, None, reason), Moment(Kind.QUESTION, roll=len(race.moves) + 1)
        case Doubt(reason, int(roll)):
            if not _dice(race, roll).doubt:
                raise Refused(N_("Roll {roll} is not in doubt."), roll=roll)
            after = _rewritten(log, roll, Dice(None, doubt=reason, serial=_dice(race, roll).serial))
            return after, Moment(Kind.QUESTION, roll=roll)
        case asked.Correct(roll, trot, plain):
            old = _dice(race, roll)
            after = _rewritten(log, roll, Dice(trot, plain or old.plain, card=old.card, serial=old.serial))
            return after, throw_moment(Kind.ANSWERED if old.doubt else Kind.CORRECTED, after.race, roll)
        case asked.Insert(roll, trot, plain):
            _dice(race, roll)
            at, serial = _event_of(_with_room(log), roll), log.serial + 1
            after = _replaced(replace(log, serial=serial), at, Dice(trot, plain, serial=serial), log.events[at])
            return after, throw_moment(Kind.INSERTED, after.race, roll)
        case Strike(roll):
            _dice(race, roll)
            return _rewritten(log, roll, None), Moment(Kind.STRUCK, roll=roll)
        case asked.TrotCard(by, effect, named):
            roll = named or card_roll(race)
            dice, horse = _dice(race, roll), race.moves[roll - 1].horse
            by = dice.card[0] if effect and not by and dice.card else by
            after = with_card(log, roll, (by, effect), part_of=dice.serial)
            return after, Moment("misses" if effect == "miss" else "card", horse, bonus=by, roll=roll)
        case asked.Adjust(horse, by, part_of):
            lane, throw = _lane(race, horse), _dice(race, part_of).serial if part_of else 0
            if part_of and race.moves[part_of - 1].lane != lane:
                raise Refused(N_("Roll {roll} was not thrown for {horse}."), roll=part_of, horse=horse)
            return added(log, Word("adjust", lane, by, throw)), Moment("adjusted", horse, bonus=by)
        case asked.Skip():
            return added(_with_a_turn(log), Word("skip")), Moment("skipped", race.trotters[race.turn or 0].name)
        case asked.Home(horse, place):
            if _lane(race, horse) in race.order and not place:
                raise Refused(N_("{horse} is home already."), horse=horse)
            return added(log, Word("home", _lane(race, horse), place or 0)), None
        case asked.NotHome(horse):
            if _lane(race, horse) not in race.home:
                raise Refused(N_("{horse} is not home."), horse=horse)
            return added(log, Word("not-home", _lane(race, horse))), None
        case asked.Disqualify(horse):
            return added(log, Word("out", _lane(race, horse))), None
        case asked.Reinstate(horse):
            return _reinstated(log, _lane(race, horse)), None
    raise TypeError(command)


def changes(old: Race, new: Race) -> Moments:
    moments = []
    for lane, (was, now) in enumerate(zip(old.trotters, new.trotters, strict=True)):
        if was.progress != now.progress and not new.on_board:
            moments.append(Moment(Kind.MOVE, now.name, was.progress, now.progress))
        if now.out != was.out:
            moments.append(Moment("out" if now.out else "reinstated", now.name))
        # Only the first at the line is asked about, because that is the one that Next confirms.
        if new.arriving[:1] == (lane,) != old.arriving[:1]:
            moments.append(Moment("arriving", now.name))
        if lane in new.home and lane not in old.home and not new.finished:
            moments.append(Moment(Kind.HOME, now.name))
    if new.finished and (not old.finished or old.order != new.order):
        moments.append(Moment(Kind.FINISH, new.trotters[new.order[0]].name if new.order else None))
    if (thrower(old), len(old.moves)) != (thrower(new), len(new.moves)):
        moments += next_thrower(new)
    return tuple(moments)


def added(log: RaceLog, event: Event) -> RaceLog:
    race = advance(_with_room(log).race, event)
    return RaceLog(log.start, log.events.plus(event), log.races.plus(race), race, log.serial)


def with_card(log: RaceLog, roll: int, card: tuple[int, asked.Effect | None], part_of: int) -> RaceLog:
    """The fields count from now. From its own place, a late card could bring a horse home a throw too soon."""
    dice, lane = _dice(log.race, roll), log.race.moves[roll - 1].lane
    fields = card[0] - (dice.card[0] if dice.card else 0)
    return added(_rewritten(log, roll, replace(dice, card=card)), Word("adjust", lane, fields, part_of))


def card_roll(race: Race) -> int:
    """The roll that a trot card is for, if it names none."""
    return (race.cards_due or (max(1, len(race.moves)),))[-1]


def throw_moment(kind: str, race: Race, roll: int) -> Moment:
    move = race.moves[roll - 1]
    return Moment(kind, race.trotters[move.lane].name, roll=roll, total=move.dice.trot)


def _thrown(log: RaceLog, trot: int | None, plain: int | None, doubt: Reason | None) -> RaceLog:
    serial = log.serial + 1
    return added(replace(_with_a_turn(log), serial=serial), Dice(trot, plain, doubt, serial=serial))


def _reinstated(log: RaceLog, lane: int) -> RaceLog:
    """As if it had never been out. If others have thrown meanwhile, it goes on from where it stands."""
    if not log.race.trotters[lane].out:
        raise Refused(N_("{horse} is not disqualified."), horse=log.race.trotters[lane].name)
    races = list(accumulate(log.events, advance, initial=log.start))
    at = next(at for at in reversed(range(len(log.events))) if not races[at].trotters[lane].out)
    event = log.events[at]
    if lane not in races[at].racing or len(races[at + 1].moves) == len(log.race.moves):
        without = replace(event, card=(event.card[0], None)) if isinstance(event, Dice) and event.card else None
        log = _replaced(log, at, without)
    return added(log, Word("back", lane)) if log.race.trotters[lane].out else log


def _rewritten(log: RaceLog, roll: int, dice: Dice | None) -> RaceLog:
    return _replaced(log, _event_of(log, roll), dice)


def _event_of(log: RaceLog, roll: int) -> int:
    dice = log.race.throws[roll - 1]
    return next(at for at in reversed(range(len(log.events))) if log.events[at] is dice)


def _replaced(log: RaceLog, at: int, *events: Event | None) -> RaceLog:
    earlier, known = log.events.first(at), len(log.races) - (len(log.events) - at)
    if known > 1:  # the commentary looks at the last two
        races = log.races.first(known)
    else:
        races = PersistentList[Race]().plus(*deque(accumulate(earlier, advance, initial=log.start), _RACES_KEPT))
    before = RaceLog(log.start, earlier, races, races[-1], log.serial)
    return _with(before, [*filter(None, events), *_counting(log, at + 1)])


def _counting(log: RaceLog, at: int) -> list[Event]:
    """The events from that one on, without throws that had found no horse."""
    later, throws = log.events.after(at), log.race.throws
    counted = {dice.serial for dice in throws.after(max(0, len(throws) - len(later)))}
    return [event for event in later if isinstance(event, Word) or event.serial in counted]


def _with(log: RaceLog, events: Iterable[Event]) -> RaceLog:
    race, kept, races = log.race, [], []
    for event in events:
        if isinstance(event, Word) and event.throw:
            places = reversed(range(len(race.throws)))
            lane = next((race.moves[at].lane for at in places if race.throws[at].serial == event.throw), None)
            if lane is None:
                continue
            event = event if lane == event.lane else replace(event, lane=lane)
        race = advance(race, event)
        kept.append(event)
        races.append(race)
    known = log.races if len(races) <= _RACES_KEPT else PersistentList[Race]()
    return RaceLog(log.start, log.events.plus(*kept), known.plus(*races[-_RACES_KEPT:]), race, log.serial)


def _with_room(log: RaceLog) -> RaceLog:
    if len(log.events) >= MAX_EVENTS:
        raise Refused(N_("A race holds at most {limit} throws."), limit=MAX_EVENTS)
    return log


def _with_a_turn(log: RaceLog) -> RaceLog:
    if log.race.finished:
        raise Refused(N_("The race is finished."))
    if log.race.turn is None:
        raise Refused(N_("No horse is left to throw. Confirm the finishes."))
    return log


def _dice(race: Race, roll: int) -> Dice:
    if roll > len(race.moves):
        raise Refused(N_("This race has no roll {roll}."), roll=roll)
    return race.throws[roll - 1]


def _lane(race: Race, horse: str) -> int:
    lane = next((lane for lane, trotter in enumerate(race.trotters) if trotter.name == horse), None)
    if lane is None:
        raise Refused(N_("No horse called {horse} is in this race."), horse=horse)
    return lane
