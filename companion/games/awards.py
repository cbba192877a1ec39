"""The awards that end an evening. A game says who has earned which, and a few are given."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from companion.games.people import Standing
from companion.games.speech import Phrase
from companion.games.stories import Story

MOST_AWARDS = 4

Who = TypeVar("Who")


@dataclass(frozen=True)
class Award:
    kind: str
    title: Phrase
    deed: Phrase  # "for winning 45 dollars with one token"
    winner: Phrase
    count: int  # the figure in its deed
    player: str | None = None  # None for a horse

    @classmethod
    def to_player(cls, name: str, kind: str, title: Phrase, deed: Phrase, count: int) -> "Award":
        return cls(kind, title, deed, Phrase(name, name), count, name)


def clear_best(scores: Mapping[Who, int], at_least: int = 1) -> Iterator[tuple[Who, int]]:
    """The one with the highest score, unless it is shared or too low to boast of."""
    best = max(scores.values(), default=0)
    holders = [who for who, score in scores.items() if score == best]
    if len(holders) == 1 and best >= at_least:
        yield holders[0], best


def shared_out(earned: Iterable[Award], table: Sequence[Standing]) -> list[Award]:
    """One for each player at most, first for those whom the podium has passed over. Horses get any that are left."""
    offered = list(earned)
    own = (next((award for award in offered if award.player == one.name), None) for one in reversed(table))
    given = [*filter(None, own), *(award for award in offered if award.player is None)][:MOST_AWARDS]
    return [award for award in reversed(offered) if award in given]


def award_stories(awards: Sequence[Award]) -> Iterator[Story]:
    if not awards:
        return
    act = partial(Story, weight=10, in_show=True)
    yield act("awards-open", unveils="awards")
    for award in awards:
        values = {"title": award.title, "deed": award.deed, "winner": award.winner}
        topic = f"award {award.kind} {award.winner.shown}"
        yield act("award", occasion=award.count, values=values, topic=topic, unveils=f"award:{award.kind}")
    yield act("good-night")
