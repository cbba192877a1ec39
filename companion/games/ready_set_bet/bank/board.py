"""What each square of the betting board and each card pays, as printed."""

from msgspec import Struct

from companion.games.ready_set_bet.race.bets import EXOTICS, PROPS, WORST_RANK


class Square(Struct, frozen=True):
    times: int
    penalty: int


def _squares(printed: str) -> tuple[Square, ...]:
    pays = (square.partition("x") for square in printed.split())
    return tuple(Square(int(times), -int(penalty or 0)) for times, _, penalty in pays)


# Show, place and win, each from left to right.
_ROWS = {
    ("2/3", "11/12"): ("4x-4 4x-3", "5x-4 5x-3", "7x-2 8x-2 9x-2"),
    ("4", "10"): ("3x-1 3x", "4x-1 4x", "5x-1 6x 7x"),
    ("5", "9"): ("2x-3 2x", "2x-2 3x-2", "4x-2 4x 5x"),
    ("6", "8"): ("1x-2 1x", "2x-5 2x-4", "3x-2 3x-1 3x"),
    ("7",): ("1x-3 1x-1", "2x-6 2x-5", "3x-4 3x-3 3x-2"),
}
_SPECIALS = {"colour:blue": "5x-1", "colour:orange": "3x-1", "colour:red": "2x-1", "seven-fifth": "4x"}
# A line for each horse, in the order of PROPS.
_PROPS = """
    2x-1 3x-2 4x-3 3x-3
    3x-3 4x-3 3x-2 2x-1
    2x-1 3x-2 3x-3
    3x-3 3x-5
    2x-5 2x-6
    3x-3 2x-3
    3x-3 4x-4 2x-1
    3x-3 4x-3 3x-2 2x-1
    2x-1 3x-2 4x-3 3x-3
"""
_EXOTICS = "5x-3 4x-2 6x-2 4x-1 5x-3"

SQUARES: dict[str, tuple[Square, ...]] = {
    **{
        f"{kind}:{horse}": _squares(printed)
        for horses, row in _ROWS.items()
        for horse in horses
        for kind, printed in zip(reversed(WORST_RANK), row, strict=True)
    },
    **{bet: _squares(printed) for bet, printed in _SPECIALS.items()},
    **{bet: (square,) for bet, square in zip([*PROPS, *EXOTICS], _squares(_PROPS + _EXOTICS), strict=True)},
}

EXOTIC_SLOTS = 3
MAX_BETTORS = 8


def token_set(bettors: int) -> tuple[int, ...]:
    return (2, 3, 4, 5) if bettors >= 7 else (2, 3, 3, 4, 5)


def closed_to_two(bet: str, square: int) -> bool:
    """With two bettors, the leftmost square of show, of place and of win is closed."""
    return square == 0 and bet.partition(":")[0] in WORST_RANK
