"""What the caller must say of each moment."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.moments import Kind, Moment
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.horses import FINISH, HORSES, LANE, RACES, RED_LINE
from companion.games.ready_set_bet.money_calls import ceremony, what_pays, who_leads
from companion.games.ready_set_bet.names import horse_name, horse_names, total_call
from companion.games.ready_set_bet.race import Race, lanes_ranked
from companion.games.speech import Call, Phrase, Wording


def call(evening: Evening, moment: Moment, wording: Wording) -> Call | None:
    race, say = evening.race, wording.say
    stands = any((move.roll, move.total) == (moment.roll, moment.total) for move in race.moves)
    match moment.kind:
        case Kind.LINE_UP if evening.status == "waiting":
            return Call.of(*who_leads(evening, wording), _line_up(evening.number, wording))
        case Kind.START if evening.status == "running":
            return Call((say("They're off!"),), (say("And they're off!"),), bell=True)
        case Kind.ROLL if stands:
            return _roll(race, moment, wording)
        case Kind.ANSWERED if stands and moment.roll == race.throws:
            return _roll(race, moment, wording)
        case Kind.ANSWERED | Kind.CORRECTED | Kind.INSERTED if stands:
            return _mended_roll(race, moment, wording)
        case Kind.CROSSING if moment.horse and race.positions[LANE[moment.horse]] >= RED_LINE:
            return replace(_crossing(race, LANE[moment.horse], wording), yields=not race.finished)
        case Kind.ALERT if not race.bets_open:
            return Call((_closing_in_brief(wording),), (say("No more bets!"),), urgent=True)
        case "bets-open" if race.bets_open:
            return Call.of(say("Betting is open again."))
        case "race-on" if not race.finished:
            return Call.of(say("The race is not over yet."))
        case Kind.FINISH if race.finished and not evening.over:
            result = tuple(_result(evening, wording))
            return Call(result, result if evening.questions else (*result, *what_pays(evening, wording)))
        case "settled-again":
            return Call.of(say("An earlier race is corrected, and its bets are settled again."))
        case "left-unfinished" if not all(earlier.race.finished for earlier in evening.earlier):
            return Call.of(say("An earlier race is short of the finish, and its bets wait."))
        case Kind.GAME_OVER if evening.over:
            return Call.of(*ceremony(evening, wording))
    return None


def repertoire(evening: Evening, wording: Wording) -> Iterator[str]:
    """Spoken forms, the most needed first."""
    say = wording.say
    phrases = [total_call(total, wording) for total in range(2, 13)]
    phrases += [say("No more bets!"), say("Bonus!"), say("They're off!"), say("And they're off!"), say("Taken back.")]
    phrases += [_closing_in_brief(wording), say("One more, and betting closes.")]
    for lane, horse in enumerate(HORSES):
        name = horse_name(lane, wording)
        phrases += [
            say("{horse} over the red line!", horse=name),
            say("{horse} is first over the red line!", horse=name),
            say("{horse} wins!", horse=name),
            say("{horse} takes second.", horse=name),
            say("{horse} is third.", horse=name),
            say("{horse} leads!", horse=name),
        ]
        if horse.bonus:
            phrases.append(_leap(lane, horse.bonus, wording))
    return (phrase.spoken for phrase in phrases)


def _closing_in_brief(wording: Wording) -> Phrase:
    """The rulebook's own words take two seconds in some languages."""
    text = wording.language.pgettext("in a hurry", "No more bets!")
    return Phrase(text, text)


def _line_up(number: int, wording: Wording) -> Phrase:
    say = wording.say
    if number == RACES:
        return say("The last race of the night. The horses are at the gate.")
    return say("Race {number}. The horses are at the gate. Have your tokens ready.", number=number)


def _roll(race: Race, moment: Moment, wording: Wording) -> Call:
    move = next(move for move in race.moves if move.roll == moment.roll)
    total = total_call(move.total, wording)
    if not move.bonus:
        return Call.of(total)
    brief = (total, wording.say("Bonus!"))
    return Call(brief, brief if move.to == FINISH else (*brief, _leap(move.lane, move.bonus, wording)))


def _leap(lane: int, bonus: int, wording: Wording) -> Phrase:
    return wording.ngettext(
        "{horse} gains {count} extra space!",
        "{horse} gains {count} extra spaces!",
        bonus,
        horse=horse_name(lane, wording),
    )


def _mended_roll(race: Race, moment: Moment, wording: Wording) -> Call:
    say, roll = wording.say, moment.roll or 0
    lead = {
        Kind.ANSWERED: say("The total of roll {roll}:", roll=roll),
        Kind.CORRECTED: say("Correction to roll {roll}:", roll=roll),
        Kind.INSERTED: say("We missed roll {roll}:", roll=roll),
    }[Kind(moment.kind)]
    return Call.of(lead, *_roll(race, moment, wording).brief)


def _crossing(race: Race, lane: int, wording: Wording) -> Call:
    say, horse = wording.say, horse_name(lane, wording)
    brief = (say("{horse} over the red line!", horse=horse),)
    over = sum(space >= RED_LINE for space in race.positions)
    if over == 1:
        return Call(brief, (say("{horse} is first over the red line!", horse=horse),))
    return Call(brief, (*brief, say("One more, and betting closes.")) if race.bets_open else brief)


def _result(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    say = wording.say
    first, second, third = (lanes_ranked(evening.race.positions, rank) for rank in (1, 2, 3))
    yield say("{horse} wins!", horse=horse_names(first, wording))
    if len(second) > 1:
        yield say("{horses} tie for second, so nobody is third.", horses=horse_names(second, wording))
    else:
        yield say("{horse} takes second.", horse=horse_names(second, wording))
        if len(third) > 1:
            yield say("{horses} tie for third.", horses=horse_names(third, wording))
        else:
            yield say("{horse} is third.", horse=horse_names(third, wording))
    if evening.questions:
        yield say("But hold your tokens: roll {roll} is still in doubt.", roll=evening.questions[0].roll)
