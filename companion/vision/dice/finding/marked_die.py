"""Tells a game's marked die from the plain one, by its look and by the faces that it has."""

from collections.abc import Collection, Sequence
from typing import Any

from companion.games.interface import GameDice
from companion.table.preferences import DieLook
from companion.vision.dice.pictures import colour_gap
from companion.vision.dice.reading import Die, Reading

_ALIKE = 0.45
_CLEARLY_NEARER = 0.2


def learn_look(reading: Reading, faces: Collection[int]) -> DieLook | None:
    """None unless the reading is of one die alone, sure, and with one of these faces."""
    if len(reading.dice) != 1 or not reading.sure or reading.dice[0].face not in faces:
        return None
    return DieLook(reading.dice[0].numeral, reading.dice[0].colour)


def numeral_faces(dice: GameDice[Any], look: DieLook | None) -> tuple[int, ...]:
    """A die with numerals beside one with pips is the marked one, unless the table has shown otherwise."""
    return tuple(dice.faces[0]) if dice.marked and (look is None or look.numeral) else ()


def marked_first(dice: Sequence[Die], faces: Collection[int], look: DieLook | None = None) -> tuple[Die, Die] | None:
    """The marked die, which has these faces, and then the plain one. None if they cannot be told apart."""
    if len(dice) != 2:
        return None
    orders = [(dice[0], dice[1]), (dice[1], dice[0])]
    possible = [order for order in orders if order[0].face in faces]
    chosen = _by_appearance(orders, look)
    if chosen is not None:
        return chosen if chosen in possible else None
    # Twins are told apart by a face that only one has, and with equal faces it does not matter which is which.
    if len(possible) == 1 or (possible and dice[0].face == dice[1].face):
        return possible[0]
    return None


def _by_appearance(orders: list[tuple[Die, Die]], look: DieLook | None) -> tuple[Die, Die] | None:
    first, second = orders[0]
    if first.marked != second.marked:
        return orders[0] if first.marked or second.marked is False else orders[1]
    if first.numeral != second.numeral:
        return orders[0] if first.numeral == (look is None or look.numeral) else orders[1]
    if look is None:
        return None
    gaps = [colour_gap(marked.colour, look.colour) for marked, _ in orders]
    if min(gaps) < _ALIKE and max(gaps) > 1.5 * min(gaps) + _CLEARLY_NEARER:
        return orders[gaps.index(min(gaps))]
    return None
