"""A race as the lights draw it."""

from dataclasses import dataclass, replace
from functools import cached_property

from companion.games.colours import COLOUR_BLIND, Colour, Palette, Rhythm


@dataclass(frozen=True)
class Runner:
    """A horse and its light."""

    horse: str
    colour: Colour
    space: int = 0
    printed: Colour | None = None  # the game's own colour for it, where that is not `colour`
    place: int | None = None  # once it is sure; horses may share one
    home: bool = False  # it has finished, while others may race on
    out: bool = False  # it is not drawn: it is out of the race, or nobody knows where it is
    rhythm: Rhythm = "steady"

    def in_palette(self, palette: Palette, *, own_lane: bool = False) -> "Runner":
        """A lane tells a horse from the others, so there it can have the colour that it shares on the board."""
        if palette == "printed" or (palette == "by-layout" and own_lane):
            return replace(self, colour=self.printed or self.colour)
        if palette == "colour-blind" and self.colour in COLOUR_BLIND:
            colour, rhythm = COLOUR_BLIND[self.colour]
            return replace(self, colour=colour, rhythm=rhythm)
        return self


@dataclass(frozen=True)
class Mark:
    """A line across the track, just before this space."""

    space: int
    colour: Colour


@dataclass(frozen=True)
class LastThrow:
    """The number that a panel shows, in its horse's colour."""

    horse: str
    number: int
    bonus: bool = False


@dataclass(frozen=True)
class Track:
    """Runners are in lane order, and the last of the `spaces` is the finish."""

    spaces: int
    finish: int
    runners: tuple[Runner, ...]
    turn: str | None = None
    mark: Mark | None = None
    alert: str = ""  # what the whole table must notice, in a few words that are yet to be translated
    winner: str | None = None
    champions: tuple[Colour, ...] = ()  # once the game is over
    last_throw: LastThrow | None = None
    oval: bool = False

    def in_palette(self, palette: Palette, rows: int = 1) -> "Track":
        """For lights that lie in so many rows."""
        own_lane = rows >= len(self.runners)
        return replace(self, runners=tuple(runner.in_palette(palette, own_lane=own_lane) for runner in self.runners))

    def runner(self, horse: str | None) -> Runner | None:
        """None for a horse that is out."""
        return next((runner for runner in self.runners if runner.horse == horse and not runner.out), None)

    def drawn_at(self, space: int) -> int:
        """A race that is longer than the track has spaces laps it."""
        return (min(space, self.finish) - self.finish - 1) % self.spaces

    def laps_left(self, space: int) -> int:
        """After the one that this space is in."""
        return (self.finish - min(space, self.finish)) // self.spaces

    @cached_property
    def order(self) -> list[Runner]:
        """From the front, without the horses that are out."""
        running = (runner for runner in self.runners if not runner.out)
        return sorted(running, key=lambda runner: (runner.place or len(self.runners) + 1, -runner.space))

    @cached_property
    def leaders(self) -> frozenset[str]:
        """Nobody leads at the gate."""
        standings = {runner.horse: (runner.place, runner.space) for runner in self.order if runner.space}
        best = next(iter(standings.values()), None)
        return frozenset(horse for horse, standing in standings.items() if standing == best)

    @cached_property
    def lapped(self) -> frozenset[str]:
        """The horses on an earlier lap than the leader, who might else seem to be ahead of it."""
        fewest = min((self.laps_left(runner.space) for runner in self.order), default=0)
        return frozenset(runner.horse for runner in self.order if self.laps_left(runner.space) > fewest)

    @property
    def podium(self) -> list[list[Runner]]:
        """Win, place and show. A tie leaves the step below it empty."""
        places = [(1 if runner.horse == self.winner else runner.place, runner) for runner in self.order]
        return [[runner for own, runner in places if own == place] for place in (1, 2, 3)]
