"""A race with all that has been said of it, and what each race command does to that."""

from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.commands import Command, Doubt, Strike
from companion.games.moments import Kind, Moment, Moments
from companion.games.v65 import commands as asked
from companion.games.v65.commands import MAX_EVENTS
from companion.games.v65.race import Dice, Event, Race, Word, advance
from companion.persistent_list import PersistentList


class RaceLog(Struct, frozen=True):
    """`races` has the race at the start and after each event, so that a correction runs only what follows it again."""

    events: PersistentList[Event]
    races: PersistentList[Race]
    race: Race

    @classmethod
    def lined_up(cls, start: Race) -> "RaceLog":
        return cls(PersistentList(), PersistentList[Race]().plus(start), start)


def apply(log: RaceLog, command: Command) -> tuple[RaceLog, Moments]:
    after, moment = _apply(log, command)
    return after, (*([moment] if moment else []), *changes(log.race, after.race))


def _apply(log: RaceLog, command: Command) -> tuple[RaceLog, Moment | None]:
    race = log.race
    match command:
        case asked.Roll(trot, plain):
            after = added(_with_a_turn(log), Dice(trot, plain))
            return after, throw_moment(Kind.ROLL, after.race, len(after.race.moves))
        case Doubt(reason, None):
            return added(_with_a_turn(log), Dice(None, doubt=reason)), Moment(Kind.QUESTION, roll=len(race.moves) + 1)
        case Doubt(reason, int(roll)):
            if not _dice(race, roll).doubt:
                raise Refused(N_("Roll {roll} is not in doubt."), roll=roll)
            return _rewritten(log, roll, Dice(None, doubt=reason)), Moment(Kind.QUESTION, roll=roll)
        case asked.Correct(roll, trot, plain):
            old = _dice(race, roll)
            after = _rewritten(log, roll, Dice(trot, plain or old.plain, card=old.card))
            return after, throw_moment(Kind.ANSWERED if old.doubt else Kind.CORRECTED, after.race, roll)
        case Strike(roll):
            _dice(race, roll)
            return _rewritten(log, roll, None), Moment(Kind.STRUCK, roll=roll)
        case asked.TrotCard(by, effect, named):
            roll = named or card_roll(race)
            old, lane = _dice(race, roll), race.moves[roll - 1].lane
            after = _rewritten(log, roll, replace(old, card=(by, effect)))
            # The fields count from now. From its own place, a late card could bring a horse home a throw too soon.
            after = added(after, Word("adjust", lane, by - (old.card[0] if old.card else 0)))
            horse = race.trotters[lane].name
            return after, Moment("misses" if effect == "miss" else "card", horse, bonus=by, roll=roll)
        case asked.Adjust(horse, by):
            return added(log, Word("adjust", _lane(race, horse), by)), Moment("adjusted", horse, bonus=by)
        case asked.Skip():
            return added(_with_a_turn(log), Word("skip")), Moment("skipped", race.trotters[race.turn or 0].name)
        case asked.Home(horse, place):
            if _lane(race, horse) in race.order and not place:
                raise Refused(N_("{horse} is home already."), horse=horse)
            return added(log, Word("home", _lane(race, horse), place or 0)), None
        case asked.Disqualify(horse):
            return added(log, Word("out", _lane(race, horse))), None
    raise TypeError(command)


def changes(old: Race, new: Race) -> Moments:
    moments = []
    for lane, (was, now) in enumerate(zip(old.trotters, new.trotters, strict=True)):
        if was.progress != now.progress:
            moments.append(Moment(Kind.MOVE, now.name, was.progress, now.progress))
        if now.out and not was.out:
            moments.append(Moment("out", now.name))
        if lane in new.arriving and lane not in old.arriving:
            moments.append(Moment("arriving", now.name))
        if lane in new.home and lane not in old.home and not new.finished:
            moments.append(Moment(Kind.HOME, now.name))
    if new.finished and (not old.finished or old.order != new.order):
        moments.append(Moment(Kind.FINISH, new.trotters[new.order[0]].name if new.order else None))
    return tuple(moments)


def added(log: RaceLog, event: Event) -> RaceLog:
    if len(log.events) >= MAX_EVENTS:
        raise Refused(N_("A race holds at most {limit} throws."), limit=MAX_EVENTS)
    race = advance(log.race, event)
    return RaceLog(log.events.plus(event), log.races.plus(race), race)


def card_roll(race: Race) -> int:
    """The roll that a trot card is for, if it names none."""
    return (race.cards_due or (max(1, len(race.moves)),))[-1]


def throw_moment(kind: str, race: Race, roll: int) -> Moment:
    move = race.moves[roll - 1]
    return Moment(kind, race.trotters[move.lane].name, roll=roll, total=move.dice.trot)


def _rewritten(log: RaceLog, roll: int, dice: Dice | None) -> RaceLog:
    """Later throws that had found no horse are dropped."""
    at = next(at for at in reversed(range(len(log.events))) if len(log.races[at].moves) < roll)
    later = zip(log.events.after(at + 1), pairwise(log.races.after(at + 1)), strict=True)
    events: list[Event] = [dice] if dice else []
    events += [event for event, (was, now) in later if isinstance(event, Word) or len(now.moves) > len(was.moves)]
    races = list(accumulate(events, advance, initial=log.races[at]))
    return RaceLog(log.events.first(at).plus(*events), log.races.first(at).plus(*races), races[-1])


def _with_a_turn(log: RaceLog) -> RaceLog:
    if log.race.finished:
        raise Refused(N_("The race is finished."))
    if log.race.turn is None:
        raise Refused(N_("No horse is left to throw. Confirm the finishes."))
    return log


def _dice(race: Race, roll: int) -> Dice:
    if roll > len(race.moves):
        raise Refused(N_("This race has no roll {roll}."), roll=roll)
    return race.moves[roll - 1].dice


def _lane(race: Race, horse: str) -> int:
    lane = next((lane for lane, trotter in enumerate(race.trotters) if trotter.name == horse), None)
    if lane is None:
        raise Refused(N_("No horse called {horse} is in this race."), horse=horse)
    return lane
