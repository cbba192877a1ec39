"""The table's earlier games, as far as a caller cares: who played, and who won."""

from dataclasses import dataclass
from itertools import takewhile

from companion.games.people import likeness


@dataclass(frozen=True)
class Result:
    """One finished game. Its names have been through `likeness`."""

    players: frozenset[str]
    winners: frozenset[str]


@dataclass(frozen=True)
class Past:
    """The other finished games of the kind that is on, newest first. A player is known by name alone."""

    game: int = 0  # the number of the one that is on
    results: tuple[Result, ...] = ()
    whole: bool = False  # there are no older ones, so "never" can be said

    def played(self, name: str) -> int:
        return sum(likeness(name) in result.players for result in self.results)

    def streak(self, name: str) -> int:
        """How many of the table's latest games they have won in a row."""
        return len(list(takewhile(lambda result: likeness(name) in result.winners, self.results)))

    def drought(self, name: str) -> int:
        """How many games they have played since they last won."""
        since = takewhile(lambda result: likeness(name) not in result.winners, self.results)
        return sum(likeness(name) in result.players for result in since)

    def never_won(self, name: str) -> bool:
        """Though they have played."""
        return self.whole and 0 < self.played(name) == self.drought(name)
