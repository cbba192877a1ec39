"""What the caller must say in V65. In a race a horse goes by its pawn, which is what the table is looking at."""

from collections.abc import Iterator

from companion.games.ceremony import champions_call
from companion.games.moments import Kind, Moment
from companion.games.speech import Call, Phrase, Wording
from companion.games.v65.meeting import COLOURS, Meeting
from companion.games.v65.race import Race, Trotter


def pawn(colour: str, wording: Wording) -> Phrase:
    say = wording.say
    return {
        "red": say("Red"),
        "blue": say("Blue"),
        "green": say("Green"),
        "yellow": say("Yellow"),
        "purple": say("Purple"),
        "orange": say("Orange"),
        "pink": say("Pink"),
        "white": say("White"),
        "black": say("Black"),
    }[colour]


def call(meeting: Meeting, moment: Moment, wording: Wording) -> Call | None:
    match moment.kind:
        case Kind.LINE_UP if meeting.step not in ("set-up", "race", "game-over"):
            return Call.of(*_step(meeting, wording))
        case Kind.GAME_OVER if meeting.step == "game-over":
            return Call.of(*champions_call(meeting.standings, lambda money: Phrase(str(money), str(money)), wording))
    return _in_the_race(meeting, meeting.log.race, moment, wording) if meeting.log else None


def repertoire(meeting: Meeting, wording: Wording) -> Iterator[str]:
    yield wording.say("Draw a trot card!").spoken
    for colour in COLOURS:
        yield wording.say("{pawn} to throw.", pawn=pawn(colour, wording)).spoken
        for trot, fields in ((2, 2), (3, 3), (4, 4), (5, 5), (2, 3), (3, 4), (4, 5), (5, 6), (5, 4)):
            yield _arithmetic(colour, trot, fields, wording).spoken


def _in_the_race(meeting: Meeting, race: Race, moment: Moment, wording: Wording) -> Call | None:
    say = wording.say
    lane = next((lane for lane, trotter in enumerate(race.trotters) if trotter.name == moment.horse), None)
    if moment.kind == Kind.START and not race.finished:
        opening = (say("The starting car pulls away, and they're off!"), *_whose_turn(race, wording))
        return Call((say("They're off!"),), opening, bell=True)
    if moment.kind == Kind.FINISH and race.finished:
        return Call.of(*_result(meeting, race, wording))
    if lane is None:
        return None
    trotter = race.trotters[lane]
    who: dict[str, Phrase | str] = {"horse": trotter.name, "pawn": pawn(trotter.colour, wording)}
    match moment.kind:
        case Kind.ROLL | Kind.ANSWERED | Kind.CORRECTED:
            return _throw(race, moment, trotter, wording)
        case "adjusted" if len(race.moves) in race.cards_due and race.moves[-1].lane == lane:
            return Call.of(say("Draw a trot card!"))
        case "misses":
            return Call.of(say("{pawn} misses a turn.", **who))
        case "skipped":
            return Call.of(say("{pawn} is skipped.", **who), *_whose_turn(race, wording))
        case "out" if trotter.out:
            return Call.of(say("Disqualified! {horse} is out of the race.", **who))
        case "arriving" if lane in race.arriving:
            return Call.of(say("Is {pawn} over the line? Please confirm.", **who))
        case Kind.HOME if race.home[:1] == (lane,) and not race.equal_throws:
            return Call.of(say("{horse} wins!", **who), say("The others trot on for their places."))
        case Kind.HOME if lane in race.home:
            return Call.of(say("{horse} is home.", **who))
    return None


def _throw(race: Race, moment: Moment, trotter: Trotter, wording: Wording) -> Call | None:
    say, roll = wording.say, moment.roll or 0
    move = race.moves[roll - 1] if roll <= len(race.moves) else None
    if move is None or move.dice.trot is None or (race.trotters[move.lane], move.dice.trot) != (trotter, moment.total):
        return None
    brief = [say("Correction to roll {roll}:", roll=roll)] if moment.kind == Kind.CORRECTED else []
    brief.append(_arithmetic(trotter.colour, move.dice.trot, move.fields, wording))
    if roll in race.cards_due:
        return Call.of(*brief, say("Draw a trot card!"))
    return Call(tuple(brief), (*brief, *([] if race.arriving else _whose_turn(race, wording))))


def _arithmetic(colour: str, trot: int, fields: int, wording: Wording) -> Phrase:
    pgettext = wording.language.pgettext
    words = {
        2: pgettext("fields", "two"),
        3: pgettext("fields", "three"),
        4: pgettext("fields", "four"),
        5: pgettext("fields", "five"),
        6: pgettext("fields", "six"),
    }
    values: dict[str, Phrase | str] = {"pawn": pawn(colour, wording), "trot": words[trot], "fields": words[fields]}
    if fields == trot:
        return wording.say("{pawn}: {trot}.", **values)
    return wording.say("{pawn}: {trot}, with form {fields}.", **values)


def _whose_turn(race: Race, wording: Wording) -> Iterator[Phrase]:
    if race.turn is not None and not race.finished:
        yield wording.say("{pawn} to throw.", pawn=pawn(race.trotters[race.turn].colour, wording))


def _result(meeting: Meeting, race: Race, wording: Wording) -> Iterator[Phrase]:
    say = wording.say
    for place, lane in enumerate(race.order[:3]):
        horse = race.trotters[lane].name
        yield (
            say("Victory goes to {horse}!", horse=horse),
            say("{horse} takes second.", horse=horse),
            say("{horse} is third.", horse=horse),
        )[place]
    yield say("The race is finished.") if meeting.quick else say("Turn the betting chips over.")


def _step(meeting: Meeting, wording: Wording) -> Iterator[Phrase]:
    say = wording.say
    alive = [player for player in meeting.players if meeting.ticks.get(player, 0) == len(meeting.past_logs) > 0]
    if alive and meeting.step in ("line-up", "sell-back"):
        players = wording.listing([Phrase(player, player) for player in alive])
        yield say("Still alive for all six: {players}.", players=players)
    match meeting.step:
        case "auction":
            yield say("The auction is open. Bids start at the price on the card.")
        case "training":
            yield say("Time for training. Take your horses round the training track with the plain die.")
        case "line-up":
            yield say("Race {number}. Line up, with the lowest form on the inside.", number=meeting.number)
            yield from () if meeting.quick else [say("Then lay your bets, face down.")]
        case "sell-back":
            yield say("Choose the horses to keep. The bank buys the rest.")
        case "pools":
            yield say("That was the last race. Now for the V65 pools.")
