"""What the button box's keys mean in Ready Set Bet."""

from companion.errors import N_, Message
from companion.games.commands import NEW_GAME_QUESTION, Command, Confirm, Next
from companion.games.ready_set_bet.bank import dealer, players
from companion.games.ready_set_bet.commands import NewEvening, Roll, StrikeRoll
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.horses import RACES

NAME = "ready-set-bet"


def same_again(evening: Evening) -> NewEvening:
    return NewEvening(
        NAME, players.staying(evening.bank), evening.bank.rules_in(RACES), seed=dealer.next_seed(evening.bank)
    )


def _next(evening: Evening) -> Command | Confirm:
    if evening.over:
        return Confirm(same_again(evening), NEW_GAME_QUESTION)
    # The end of the game waits for every race's tokens.
    waiting = evening.not_entered if evening.number == RACES else evening.bank.waiting(evening.number)
    if evening.status == "finished" and not evening.questions and waiting:
        question = N_("Press Next again to go on. Tokens not entered: {names}.")
        return Confirm(Next(), Message(question, {"names": ", ".join(waiting)}))
    return Next()


def meaning(evening: Evening, key: str) -> Command | Confirm | None:
    if key.isdecimal() and key != "1":
        return Roll(int(key))
    if key == "next":
        return _next(evening)
    if key == "a" and evening.questions:  # no throw
        return StrikeRoll(evening.questions[0].roll)
    return None
