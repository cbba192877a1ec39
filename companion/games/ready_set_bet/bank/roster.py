"""Who is at the table, and how a guest joins it."""

from companion.games.colours import TokenColour
from companion.games.interface import Roster, Seat
from companion.games.ready_set_bet.commands import Join
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.horses import RACES

# The bettors' tokens in the English edition. The others are for the house, and for a box that differs.
TOKENS: tuple[TokenColour, ...] = ("pink", "blue", "purple", "navy", "orange", "lime", "yellow", "grey")
_SPARE: tuple[TokenColour, ...] = ("red", "green", "white", "black")


def roster(evening: Evening) -> Roster:
    bank, under_way = evening.bank, evening.started or evening.number > 1
    seats = tuple(Seat(one.name, one.colour, one not in bank.playing(RACES)) for one in bank.players if one.colour)
    # A table that has not been keeping accounts may give its names at the very end.
    if evening.over and len(seats) >= 2 and not bank.rules.paper_money:
        return Roster(seats, (), (*TOKENS, *_SPARE), under_way)
    return Roster(seats, TOKENS, _SPARE, under_way)


def join(evening: Evening, name: str, colour: TokenColour) -> Join:
    """Whoever comes after bets have closed has had no part in that race, unless the table is only now giving names."""
    missed = not evening.race.bets_open and len(evening.bank.playing(evening.number)) >= 2
    return Join(name, colour, race=min(evening.number + missed, RACES))
