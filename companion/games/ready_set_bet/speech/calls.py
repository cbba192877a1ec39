"""What the caller must say of each moment."""

from collections.abc import Iterator, Sequence

from companion.errors import N_
from companion.games.moments import Kind, Moment
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.horses import HORSES, LANE, LANE_OF_TOTAL, RED_LINE
from companion.games.ready_set_bet.race.race import Race, lanes_ranked
from companion.games.ready_set_bet.speech.evening_calls import ceremony, line_up
from companion.games.ready_set_bet.speech.names import horse_name, total_call
from companion.games.ready_set_bet.speech.paying_calls import side_bets_that_pay
from companion.games.speech import Call, Phrase, Wording


def call(evening: Evening, moment: Moment, wording: Wording) -> Call | None:
    race, say = evening.race, wording.say
    stands = any((move.roll, move.total) == (moment.roll, moment.total) for move in race.moves)
    match moment.kind:
        case Kind.LINE_UP if evening.status == "waiting":
            return Call.of(*line_up(evening, wording), gives_way=True)
        case Kind.START if evening.status == "running":
            return Call((say("They're off!"),), (say("And they're off!"),))
        case Kind.ROLL if stands:
            return _roll(race, moment, wording)
        case Kind.ANSWERED if stands and moment.roll == race.throws:
            return _roll(race, moment, wording)
        case Kind.ANSWERED | Kind.CORRECTED | Kind.INSERTED if stands:
            return _mended_roll(race, moment, wording)
        case Kind.CROSSING if moment.horse and race.positions[LANE[moment.horse]] >= RED_LINE:
            return _crossing(race, LANE[moment.horse], wording)
        case Kind.ALERT if not race.bets_open:
            return Call((_closing_in_brief(wording),), (say("No more bets!"),), urgent=True)
        case "bets-open" if race.bets_open:
            return Call.of(say("Betting is open again."))
        case "race-on" if not race.finished:
            return Call.of(say("The race is not over yet."))
        case Kind.FINISH if race.finished and not evening.over:
            return _finish(evening, wording)
        case "settled-again":
            full = say("An earlier race is corrected, and its bets are settled again.")
            return Call((say("An earlier race is corrected."),), (full,))
        case "left-unfinished" if not all(earlier.race.finished for earlier in evening.earlier):
            full = say("An earlier race is short of the finish, and its bets wait.")
            return Call((say("An earlier race is unfinished."),), (full,))
        case Kind.GAME_OVER if evening.over:
            return Call.of(*ceremony(evening, wording))
    return None


def figure(evening: Evening, move: Moment, wording: Wording) -> Phrase | None:
    """Nothing once the horse has moved again."""
    lane, space = LANE[move.horse or ""], move.to or 0
    if evening.race.positions[lane] != space:
        return None
    back = N_("{horse} goes back to space {space}.") if space else N_("{horse} goes back to the gate.")
    text = back if space < (move.origin or 0) else N_("{horse} goes on to space {space}.")
    return wording.say(text, horse=horse_name(lane, wording), space=space)


def repertoire(evening: Evening, wording: Wording) -> list[Phrase]:
    """Every piece of a brief call in a race, the most needed first."""
    say, names = wording.say, [horse_name(lane, wording) for lane in range(len(HORSES))]
    phrases = [total_call(total, wording) for total in range(2, 13)]
    phrases += [say("They're off!"), _closing_in_brief(wording), say("No more bets!")]
    phrases += [total_call(total, wording, bonus=True) for total, lane in LANE_OF_TOTAL.items() if HORSES[lane].bonus]
    phrases += [say("{horse} crosses!", horse=name) for name in names]
    phrases += [say("{horse} wins!", horse=name) for name in names]
    phrases += [say("{horse} takes second.", horse=name) for name in names]
    phrases += [say("{horse} is third.", horse=name) for name in names]
    phrases += [say("Tied for second:"), say("Tied for third:"), say("Nobody is third.")]
    phrases += [piece for name in names for piece in _one_by_one((name, name), wording)]
    phrases += [say("Correction:"), say("The roll in doubt:"), say("A missed roll:")]
    phrases += [say("Betting is open again."), say("The race is not over yet."), say("But a roll is still in doubt.")]
    phrases += [say("An earlier race is corrected."), say("An earlier race is unfinished.")]
    return phrases


def likely_calls(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    """Between races there is time to make them for every horse."""
    if evening.over:
        return
    race, running = evening.race, evening.status == "running"
    if not running:
        yield wording.say("And they're off!")
    for lane, space in enumerate(race.positions):
        if not running:
            yield from (_crosses(lane, wording, first=first) for first in (True, False))
        elif RED_LINE - 2 <= space < RED_LINE:
            yield _crosses(lane, wording, first=max(race.positions) < RED_LINE)


def _closing_in_brief(wording: Wording) -> Phrase:
    """The rulebook's own words take two seconds in some languages."""
    text = wording.language.pgettext("in a hurry", "No more bets!")
    return Phrase(text, text)


def _roll(race: Race, moment: Moment, wording: Wording) -> Call:
    move = next(move for move in race.moves if move.roll == moment.roll)
    return Call.of(total_call(move.total, wording, bonus=bool(move.bonus)))


def _mended_roll(race: Race, moment: Moment, wording: Wording) -> Call:
    say, roll = wording.say, moment.roll or 0
    brief, full = {
        Kind.ANSWERED: (say("The roll in doubt:"), say("The total of roll {roll}:", roll=roll)),
        Kind.CORRECTED: (say("Correction:"), say("Correction to roll {roll}:", roll=roll)),
        Kind.INSERTED: (say("A missed roll:"), say("We missed roll {roll}:", roll=roll)),
    }[Kind(moment.kind)]
    total = _roll(race, moment, wording).brief
    return Call((brief, *total), (full, *total))


def _crossing(race: Race, lane: int, wording: Wording) -> Call:
    brief = wording.say("{horse} crosses!", horse=horse_name(lane, wording))
    first = sum(space >= RED_LINE for space in race.positions) == 1
    return Call((brief,), (_crosses(lane, wording, first=first),), yields=not race.finished)


def _crosses(lane: int, wording: Wording, *, first: bool) -> Phrase:
    text = N_("{horse} is first over the red line!") if first else N_("{horse} over the red line!")
    return wording.say(text, horse=horse_name(lane, wording))


def _finish(evening: Evening, wording: Wording) -> Call:
    say = wording.say
    brief, full = (tuple(_result(evening.race, wording, brief=short)) for short in (True, False))
    if not evening.questions:
        return Call(brief, (*full, *side_bets_that_pay(evening, wording)))
    doubt = say("But hold your tokens: roll {roll} is still in doubt.", roll=evening.questions[0].roll)
    return Call((*brief, say("But a roll is still in doubt.")), (*full, doubt))


def _result(race: Race, wording: Wording, *, brief: bool) -> Iterator[Phrase]:
    """There are too many possible ties to make ahead, so in brief they are put together from pieces."""
    say = wording.say
    second, third = ([horse_name(lane, wording) for lane in lanes_ranked(race.positions, rank)] for rank in (2, 3))
    yield say("{horse} wins!", horse=horse_name(race.winner, wording))
    if len(second) == 1:
        yield say("{horse} takes second.", horse=second[0])
    elif brief:
        yield from (say("Tied for second:"), *_one_by_one(second, wording), say("Nobody is third."))
    else:
        yield say("{horses} tie for second, so nobody is third.", horses=wording.listing(second))
    if len(third) == 1:
        yield say("{horse} is third.", horse=third[0])
    elif third and brief:
        yield from (say("Tied for third:"), *_one_by_one(third, wording))
    elif third:
        yield say("{horses} tie for third.", horses=wording.listing(third))


def _one_by_one(names: Sequence[Phrase], wording: Wording) -> Iterator[Phrase]:
    """A name is spoken the same way wherever it stands before the last, so one clip serves."""
    *most, last = names
    for place, name in enumerate(most, 1):
        yield Phrase(name.shown + ("," if place < len(most) else ""), f"{name.spoken},")
    yield wording.say("and {horse}.", horse=last)
