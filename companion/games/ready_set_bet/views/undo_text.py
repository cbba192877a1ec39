"""A few words for a booking, or a change to an earlier race, which undo would take back."""

from companion.games.commands import Command
from companion.games.ready_set_bet.commands import AddRoll, Book, Correct, Insert, StrikeRoll
from companion.games.ready_set_bet.evening import Evening
from companion.games.speech import Phrase, Wording


def describe(before: Evening, command: Command, wording: Wording) -> Phrase | None:
    number, say = command.race, wording.say
    if isinstance(command, Book):
        return say("the photographed tokens of race {number}", number=number or before.number)
    if number is None or number == before.number:
        return None
    match command:
        case Correct(roll):
            return say("the change to roll {roll} of race {number}", roll=roll, number=number)
        case StrikeRoll(roll):
            return say("the removal of roll {roll} of race {number}", roll=roll, number=number)
        case Insert(total=total) | AddRoll(total=total):
            return say("the {total} that was added to race {number}", total=total, number=number)
    return None
