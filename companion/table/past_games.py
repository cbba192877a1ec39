"""Reads from History who has played and won the game that is on."""

from collections.abc import Callable, Iterator

from companion.games.past import Past, Result
from companion.games.people import likeness
from companion.table.history import History
from companion.table.play import Play
from companion.table.types import Outline

# Each must be rebuilt to be read.
GAMES_READ = 100


def past_of(play: Play, history: History, cancelled: Callable[[], bool] = lambda: False) -> Past:
    """As far back as the results are sure. A game without a loser, as when no token was entered, has no result."""
    results: list[Result] = []
    for read, game in enumerate(_newest_first(history)):
        alike = game.over and game.game == play.game.name and game.number != play.number
        if read == GAMES_READ or game.unreadable or (alike and game.provisional) or cancelled():
            return Past(play.number, tuple(results))
        winners = frozenset(likeness(one.name) for one in game.standings if one.rank == 1)
        if alike and len(winners) < len(game.standings):
            results.append(Result(frozenset(likeness(one.name) for one in game.standings), winners))
    return Past(play.number, tuple(results), whole=True)


def _newest_first(history: History) -> Iterator[Outline]:
    page = history.page(None)
    yield from page.games
    while page.more:
        page = history.page(page.games[-1].number)
        yield from page.games
