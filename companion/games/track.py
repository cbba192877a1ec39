"""A race as the lights draw it."""

from dataclasses import dataclass

from companion.games.colours import Colour


@dataclass(frozen=True)
class Runner:
    horse: str
    colour: Colour
    space: int


@dataclass(frozen=True)
class Mark:
    """A line across the track."""

    space: int
    colour: Colour


@dataclass(frozen=True)
class Track:
    """Runners are in lane order, and the last of the `spaces` is the finish."""

    spaces: int
    finish: int
    runners: tuple[Runner, ...]
    turn: str | None = None
    mark: Mark | None = None
    alert: bool = False  # something holds that the whole table must notice
    winner: str | None = None
    champions: tuple[Colour, ...] = ()  # once the game is over

    def drawn_at(self, space: int) -> int:
        """A race that is longer than the track has spaces laps it."""
        return (min(space, self.finish) - self.finish - 1) % self.spaces
