"""The values in which a game speaks through the display and its menu."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.games.people import Standing
from companion.games.speech import Phrase

# A text, and a figure for the end of its line.
Row = tuple[str, str]
# Letters in a line, and rows on a page.
ACROSS, ROWS = 21, 4


@dataclass(frozen=True)
class Lane:
    """A horse's line on the display. `along` is its way to the finish, from 0 to 1. With None, it has no bar."""

    label: str
    figure: str
    along: float | None = None
    moved: str = ""
    to_throw: bool = False


@dataclass(frozen=True)
class GameScreen:
    """The game in a few words. `big` is the last roll; an `urgent` foot is shown white.

    Up to six `lanes` take the place of all but the foot. Rows that do not fit go on further pages, and the screens in
    `then` follow those.
    """

    heading: str
    big: str = ""
    rows: tuple[Row, ...] = ()
    foot: str = ""
    urgent: bool = False
    lanes: tuple[Lane, ...] = ()
    then: tuple["GameScreen", ...] = ()
    page: str = ""  # the display numbers the pages itself


@dataclass(frozen=True)
class Briefing:
    """What key A shows and says between races. With `hint`, the caller tells the table of that `{key}`."""

    screens: tuple[GameScreen, ...]
    phrases: tuple[Phrase, ...]
    hint: str


@dataclass(frozen=True)
class Prompt:
    """A question that is answered from a list."""

    heading: str
    options: tuple[str, ...]
    first: int = 0


def standing_rows(standings: Iterable[Standing], *, provisional: bool = False) -> tuple[Row, ...]:
    """Provisional ones rank nobody."""
    if provisional:
        return tuple(sorted((standing.name, f"{standing.money}?") for standing in standings))
    return tuple((f"{standing.rank}. {standing.name}", str(standing.money)) for standing in standings)
