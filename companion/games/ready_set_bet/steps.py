"""The course of a game: how it begins, and what each command does to it."""

from functools import reduce

from msgspec.structs import replace

from companion.errors import N_, Overrulable, Refused
from companion.games import final_totals
from companion.games.commands import Command, Doubt, Next, Reason
from companion.games.moments import Kind, Moment, Moments
from companion.games.ready_set_bet import commands as asked
from companion.games.ready_set_bet.bank import banker, booking, dealer, players, vip_hands
from companion.games.ready_set_bet.bank.facts import Bank
from companion.games.ready_set_bet.evening import Entry, Evening
from companion.games.ready_set_bet.race.bets import winning
from companion.games.ready_set_bet.race.horses import NAMES, RACES, RED_LINE
from companion.games.ready_set_bet.race.race import advance, run

Outcome = tuple[Evening, Moments]
_LEFT_UNFINISHED = N_("That would leave race {number} unfinished. Its bets then wait until you add the missing rolls.")


def begin(command: asked.NewEvening) -> Evening:
    bank = vip_hands.describe(Bank(rules=command.rules), command.vip_cards)
    return _dealt(Evening(bank=reduce(players.add, command.players, dealer.choose(bank, 1, command.seed))))


def apply(evening: Evening, command: Command) -> Outcome:
    match command:
        case asked.Roll(total):
            return _throw(evening, total)
        case Doubt(reason, None):
            return _throw(evening, reason)
        case Doubt(reason, int(roll)):
            return _ask_again(evening, roll, reason)
        case asked.TakeCard():
            return replace(evening, bank=vip_hands.take(evening.bank, command, evening.last_closed)), ()
        case asked.BankCommand():
            named = command.race
            number = named if named and isinstance(command, asked.AHEAD) else _require_race(evening, named)
            after = _dealt(replace(evening, bank=banker.apply(evening.bank, command, number, over=evening.over)))
            return after, final_totals.changes(evening.count, after.count)
        case asked.Book():
            bank, booked = booking.book(evening.bank, command, _require_race(evening, command.race), over=evening.over)
            return replace(evening, bank=bank, bookings=(*evening.bookings, booked)), ()
        case final_totals.Total() | final_totals.OtherPlayers():
            totals = final_totals.apply(evening.bank.totals, evening.count, command)
            after = replace(evening, bank=replace(evening.bank, totals=totals))
            return after, final_totals.changes(evening.count, after.count)
        case asked.Correct() | asked.Insert() | asked.StrikeRoll():
            number = _require_race(evening, command.race)
            mended, moments = _correct(evening.in_race(number), command)
            if number == evening.number:
                return mended, moments
            if evening.races[number - 1].finished and not (mended.race.finished or command.overrule):
                raise Overrulable(_LEFT_UNFINISHED, number=number)
            return _with_earlier(evening, number, mended)
        case asked.AddRoll(total, number):
            if _require_race(evening, number) == evening.number or evening.races[number - 1].finished:
                raise Refused(N_("Race {number} lacks no rolls."), number=number)
            return _with_earlier(evening, number, _throw(evening.in_race(number), total)[0])
        case Next():
            after = _dealt(_next(evening))
            return after, changes(evening, after)
    raise TypeError(command)


def changes(before: Evening, after: Evening) -> Moments:
    if after.over and not before.over:
        return (Moment(Kind.GAME_OVER),)
    if after.number > before.number:
        return (Moment(Kind.LINE_UP),)
    old, new = before.race, after.race
    moments = [Moment(Kind.START)] if after.started and not before.started and after.number == before.number else []
    lanes = list(zip(NAMES, old.positions, new.positions, strict=True))
    moments += [Moment(Kind.MOVE, horse, origin, to) for horse, origin, to in lanes if origin != to]
    if after.number < before.number:
        return tuple(moments)
    moments += [Moment(Kind.CROSSING, horse) for horse, origin, to in lanes if origin < RED_LINE <= to]
    if old.bets_open != new.bets_open:
        moments.append(Moment("bets-open" if new.bets_open else Kind.ALERT))
    if new.finished and (not old.finished or winning(old.positions) != winning(new.positions)):
        moments.append(Moment(Kind.FINISH, NAMES[new.winner]))
    if old.finished and not new.finished:
        moments.append(Moment("race-on"))
    return tuple(moments)


def rewind(evening: Evening, earlier: Evening) -> Evening:
    """Undo and redo leave the bank as it is, but for a booking."""
    bank = evening.bank
    if len(earlier.bookings) < len(evening.bookings):
        bank = booking.take_back(bank, evening.bookings[-1])
    elif len(earlier.bookings) > len(evening.bookings):
        bank = booking.put_back(bank, earlier.bookings[-1])
    return _dealt(replace(earlier, bank=bank))


def _dealt(evening: Evening) -> Evening:
    bank = dealer.deal_up_to(evening.bank, evening.number)
    return evening if bank is evening.bank else replace(evening, bank=bank)


def _throw(evening: Evening, entry: Entry) -> Outcome:
    if evening.race.finished:
        raise Refused(N_("Race {number} is finished. Go on with Next, or correct a roll."), number=evening.number)
    _require_room(evening)
    race = advance(evening.race, entry if isinstance(entry, int) else None)
    serials = (*evening.serials, _new_serial(evening))
    after = replace(evening, started=True, entries=(*evening.entries, entry), serials=serials, race=race)
    start = () if evening.started else (Moment(Kind.START),)
    if isinstance(entry, str):
        return after, (*start, Moment(Kind.QUESTION, roll=race.throws))
    move = race.moves[-1]
    horse = NAMES[move.lane]
    return after, (
        *start,
        Moment(Kind.ROLL, horse, move.origin, move.to, move.bonus, move.roll, move.total),
        Moment(Kind.MOVE, horse, move.origin, move.to, move.bonus),
        *(moment for moment in changes(evening, after) if moment.kind not in (Kind.START, Kind.MOVE)),
    )


def _ask_again(evening: Evening, roll: int, reason: Reason) -> Outcome:
    if all(question.roll != roll for question in evening.questions):
        raise Refused(N_("Roll {roll} is not in doubt."), roll=roll)
    entries = (*evening.entries[: roll - 1], reason, *evening.entries[roll:])
    return replace(evening, entries=entries), (Moment(Kind.QUESTION, roll=roll),)


def _correct(evening: Evening, command: asked.Correct | asked.Insert | asked.StrikeRoll) -> Outcome:
    roll = command.roll
    _require_roll(roll, evening.race.throws if isinstance(command, asked.Insert) else len(evening.entries))
    if isinstance(command, asked.StrikeRoll):
        return _mend(evening, roll, 1, Moment(Kind.STRUCK, roll=roll))
    if isinstance(command, asked.Insert):
        _require_room(evening)
        return _mend(evening, roll, 0, Moment(Kind.INSERTED, roll=roll, total=command.total))
    kind = Kind.ANSWERED if isinstance(evening.entries[roll - 1], str) else Kind.CORRECTED
    return _mend(evening, roll, 1, Moment(kind, roll=roll, total=command.total))


def _mend(evening: Evening, roll: int, replaced: int, moment: Moment) -> Outcome:
    put = () if moment.total is None else (moment.total,)
    entries = (*evening.entries[: roll - 1], *put, *evening.entries[roll - 1 + replaced :])
    race = run(entry if isinstance(entry, int) else None for entry in entries)
    serial = evening.serials[roll - 1] if replaced else _new_serial(evening)
    serials = (*evening.serials[: roll - 1], *(serial for _ in put), *evening.serials[roll - 1 + replaced :])
    after = replace(evening, entries=entries, serials=serials, race=race, over=evening.over and race.finished)
    # A roll that was never called may have earned a bonus, which must be.
    own = next((move for move in race.moves if put and move.roll == roll), None)
    if own:
        moment = Moment(moment.kind, NAMES[own.lane], own.origin, own.to, own.bonus, roll, own.total)
    return after, (moment, *changes(evening, after))


def _new_serial(evening: Evening) -> int:
    return max(evening.serials, default=0) + 1


def _with_earlier(evening: Evening, number: int, mended: Evening) -> Outcome:
    earlier, finished = (*evening.earlier[: number - 1], mended, *evening.earlier[number:]), mended.race.finished
    moment = Moment("settled-again" if finished else "left-unfinished")
    return replace(evening, earlier=earlier, over=evening.over and finished), (moment,)


def _next(evening: Evening) -> Evening:
    if evening.status == "waiting":
        return replace(evening, started=True)
    if evening.status == "running":
        raise Refused(N_("Race {number} is still running."), number=evening.number)
    if evening.questions:
        raise Refused(
            N_("Roll {roll} is still in doubt. Give its total, or strike it."), roll=evening.questions[0].roll
        )
    if evening.over:
        raise Refused(N_("The game is over. Start a new game."))
    if evening.number == RACES:
        if short := [number for number, race in enumerate(evening.races, 1) if not race.finished]:
            raise Refused(N_("Race {number} is short of the finish. Add its missing rolls."), number=short[0])
        return replace(evening, over=True)
    left = replace(evening, earlier=(), bank=Bank(), bookings=())
    return Evening((*evening.earlier, left), bank=evening.bank, bookings=evening.bookings)


def _require_race(evening: Evening, number: int | None) -> int:
    if number and number > evening.number:
        raise Refused(N_("Race {number} has not been reached."), number=number)
    return number or evening.number


def _require_roll(roll: int, last: int) -> None:
    if roll > last:
        raise Refused(N_("This race has no roll {roll}."), roll=roll)


def _require_room(evening: Evening) -> None:
    if len(evening.entries) >= asked.MAX_THROWS:
        raise Refused(N_("A race holds at most {limit} throws."), limit=asked.MAX_THROWS)
