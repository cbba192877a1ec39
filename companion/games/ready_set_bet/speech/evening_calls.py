"""What the caller must say around the races: the line-up and the ceremony."""

from collections.abc import Iterator

from companion.games.ceremony import champions_call
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.horses import RACES
from companion.games.speech import Phrase, Wording


def line_up(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    say, number, table = wording.say, evening.number, evening.standings
    if table and table[0].money and not evening.not_entered:
        leaders = wording.listing([one.name for one in table if one.rank == 1])
        yield say("In the lead: {players}, with {money}.", players=leaders, money=_dollars(table[0].money, wording))
    if number == 1:
        yield say("Welcome to the races!")
    yield say("The last race of the night.") if number == RACES else say("Race {number}.", number=number)
    yield say("The horses are at the gate.")


def ceremony(evening: Evening, wording: Wording) -> Iterator[Phrase]:
    if not (table := evening.standings):
        yield wording.say("That was the last race. Count your money!")
    if waiting := evening.not_entered:
        yield wording.say("This may change. Tokens not entered: {players}.", players=wording.listing(waiting))
    yield from champions_call(table, lambda money: _dollars(money, wording), wording)


def _dollars(money: int, wording: Wording) -> Phrase:
    return wording.ngettext("{count} dollar", "{count} dollars", money)
