"""The values in which a game speaks through the display and its menu."""

from dataclasses import dataclass

# A text, and a figure for the end of its line.
Row = tuple[str, str]


@dataclass(frozen=True)
class GameScreen:
    """The game in a few words. `big` is the last roll; an `urgent` foot is shown white."""

    heading: str
    big: str = ""
    rows: tuple[Row, ...] = ()
    foot: str = ""
    urgent: bool = False


@dataclass(frozen=True)
class Prompt:
    """A question that is answered from a list."""

    heading: str
    options: tuple[str, ...]
    first: int = 0
