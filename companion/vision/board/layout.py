"""Where everything is on the printed board, as measured on a photo. The board is 1000 wide and 1500 high."""

from itertools import pairwise
from typing import NamedTuple

WIDTH, HEIGHT = 1000, 1500
TOKEN = 66  # across

HORSES = ("2/3", "4", "5", "6", "7", "8", "9", "10", "11/12")


class Spot(NamedTuple):
    """A place for one token. A card is named by its slot, as `prop-slot:4`; an exotic card's top circle is square 0."""

    bet: str
    square: int = 0


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        """Clockwise from the top left."""
        return (self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)

    def at(self, across: float, down: float) -> tuple[float, float]:
        return self.left + across * (self.right - self.left), self.top + down * (self.bottom - self.top)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def depth(self, x: float, y: float) -> float:
        """How far inside the point is; negative outside."""
        return min(x - self.left, self.right - x, y - self.top, self.bottom - y)


# The printed lines. The first and the last row are headings.
COLUMNS = {"show": (85, 181, 277), "place": (290, 388, 487), "win": (499, 598, 698, 797)}
ROWS = ((237, 309, 405, 500), (516, 613, 711, 807, 902, 999), (1012, 1106, 1197, 1267))
GRID = Box(85, 237, 797, 1267)
# The edges of the six panels.
FOLDS_ACROSS, FOLDS_DOWN = (0, 493, WIDTH), (0, 508, 1005, HEIGHT)

_ROWS = [row for lines in ROWS for row in pairwise(lines)][1:-1]
SQUARES = {
    Spot(f"{kind}:{horse}", square): Box(left, top, right, bottom)
    for horse, (top, bottom) in zip(HORSES, _ROWS, strict=True)
    for kind, lines in COLUMNS.items()
    for square, (left, right) in enumerate(pairwise(lines))
}
SPECIALS = {
    Spot("colour:blue"): Box(98, 134, 266, 226),
    Spot("colour:orange"): Box(312, 134, 482, 226),
    Spot("colour:red"): Box(516, 134, 688, 226),
    Spot("seven-fifth"): Box(725, 134, 895, 226),
}
PROP_SLOTS = {
    f"prop-slot:{slot}": Box(left, 22, right, 126)
    for slot, (left, right) in enumerate(((173, 326), (335, 489), (499, 656), (666, 823), (831, 988)), 1)
}
EXOTIC_SLOTS = {
    f"exotic-slot:{slot}": Box(left, 1284, right, 1479)
    for slot, (left, right) in enumerate(((175, 324), (338, 488), (504, 653), (673, 818)), 1)
}
SLOTS = PROP_SLOTS | EXOTIC_SLOTS
CIRCLES = ((0.5, 0.47), (0.26, 0.77), (0.74, 0.77))  # on an exotic card, in parts of its width and height
DECKS = (Box(10, 22, 155, 126), Box(8, 1284, 156, 1479), Box(831, 1284, 982, 1479))
PRINTED_HORSES = {horse: Box(805, top, 930, bottom) for horse, (top, bottom) in zip(HORSES, _ROWS, strict=True)}

SPOTS = {
    **{Spot(slot): box for slot, box in PROP_SLOTS.items()},
    **SPECIALS,
    **SQUARES,
    **{
        Spot(slot, square): Box(*card.at(*circle), *card.at(*circle)).grown(36)
        for slot, card in EXOTIC_SLOTS.items()
        for square, circle in enumerate(CIRCLES)
    },
}
