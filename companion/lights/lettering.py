"""Numbers and words, for the panel."""

import unicodedata
from functools import lru_cache

from companion.games.colours import Colour
from companion.lights.arrangement import PANEL_SIDE
from companion.lights.pixels import Picture

HEIGHT = 6
# Columns a second.
SCROLL = 12

# Text is a list of columns, and a column holds the rows that are lit.
Text = list[tuple[int, ...]]


def _font(letters: str, drawing: str, top: int = 0) -> dict[str, Text]:
    shapes = zip(*(line.split() for line in drawing.strip().splitlines()), strict=True)
    return {
        letter: [
            tuple(top + row for row, dot in enumerate(column) if dot == "#") for column in zip(*shape, strict=True)
        ]
        for letter, shape in zip(letters, shapes, strict=True)
    }


_BIG = _font(
    "0123456789/?♞■",
    """
    .###. .## ####. ####. ##.## ##### .###. ##### .###. .###. ..# ####. .........##. .####.
    ##.## ### ...## ...## ##.## ##... ##... ...## ##.## ##.## ..# ...## ........#### ######
    ##.## .## ..##. .###. ##.## ####. ####. ..##. .###. ##.## .#. ..##. .#########.. ######
    ##.## .## .##.. ...## ##### ...## ##.## ..##. ##.## .#### .#. .##.. #.#######... ######
    ##.## .## ##... ...## ...## ...## ##.## .##.. ##.## ...## #.. ..... ..##...###.. ######
    .###. .## ##### ####. ...## ####. .###. .##.. .###. .###. #.. .##.. .#.#...#..#. .####.
    """,
)
# The top row is left for accents.
_SMALL = _font(
    "0123456789/-.'! ÆØŁ",
    """
    ### .# ### ### #.# ### ### ### ### ### ..# .. . # # . .#### .##.# .#..
    #.# ## ..# ..# #.# #.. #.. ..# #.# #.# ..# .. . # # . #.#.. #..#. .##.
    #.# .# ### .## ### ### ### .#. ### ### .#. ## . . # . ##### #.#.# ##..
    #.# .# #.. ..# ..# ..# #.# .#. #.# ..# #.. .. . . . . #.#.. .#..# .#..
    ### .# ### ### ..# ### ### .#. ### ### #.. .. # . # . #.### #.##. .###
    """,
    top=1,
) | _font(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    """
    .#. ##. .## ##. ### ### .### #.# # ..# #.# #.. #...# #..# .##. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###
    #.# #.# #.. #.# #.. #.. #... #.# # ..# #.# #.. ##.## ##.# #..# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#
    ### ##. #.. #.# ##. ##. #.## ### # ..# ##. #.. #.#.# #.## #..# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.
    #.# #.# #.. #.# #.. #.. #..# #.# # #.# #.# #.. #...# #..# #..# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..
    #.# ##. .## ##. ### #.. .##. #.# # .#. #.# ### #...# #..# .##. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###
    """,
    top=1,
)
HORSE, DIE = "♞", "■"


@lru_cache(maxsize=32)
def lettered(text: str) -> Text:
    """Big if that fits the panel. A letter that the small font lacks is left out."""
    if all(letter in _BIG for letter in text) and len(big := _joined([_BIG[letter] for letter in text])) <= PANEL_SIDE:
        return big
    return _joined([shape for letter in text.upper() if (shape := _small(letter))])


def _small(letter: str) -> Text:
    parts = unicodedata.normalize("NFD", letter)
    shape, accents = _SMALL.get(parts[0], []), parts[1:]
    if not any(unicodedata.combining(accent) == 230 for accent in accents):  # the class of those that go above
        return shape
    dots = (0, len(shape) - 1) if "\N{COMBINING DIAERESIS}" in accents else (len(shape) // 2,)
    return [(0, *column) if place in dots else column for place, column in enumerate(shape)]


def _joined(shapes: list[Text]) -> Text:
    return [column for shape in shapes for column in ((), *shape)][1:]


def passing_time(text: str) -> float:
    """Seconds for a long text to scroll by."""
    return (len(lettered(text)) + PANEL_SIDE) / SCROLL


def write(picture: Picture, text: str, colour: Colour, top: int = 0, seconds: float = 0) -> None:
    """In the middle of the panel. What is too long for that has been scrolling for `seconds`."""
    columns = lettered(text)
    left = (PANEL_SIDE - len(columns) + 1) // 2
    if len(columns) > PANEL_SIDE:
        left = PANEL_SIDE - 1 - int(seconds * SCROLL) % (len(columns) + PANEL_SIDE)
    for column in range(max(0, left), min(PANEL_SIDE, left + len(columns))):
        for row in columns[column - left]:
            picture[(top + row) * PANEL_SIDE + column] = colour


def enlarged(picture: Picture, text: str, colour: Colour) -> None:
    """Twice the height, and twice the width if there is room."""
    columns = lettered(text)
    columns = [column for column in columns for _ in range(2 if len(columns) <= PANEL_SIDE // 2 else 1)]
    left, top = (PANEL_SIDE - len(columns)) // 2, PANEL_SIDE // 2 - HEIGHT
    for column, rows in enumerate(columns, left):
        for row in (top + 2 * row + half for row in rows for half in (0, 1)):
            picture[row * PANEL_SIDE + column] = colour
