"""Finds the stories that earlier games give, in any game: who defends a title, and who waits for a first one."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.games.past import Past
from companion.games.people import Standing, sole_leader
from companion.games.stories import Story

# Games without a win that are worth a mention.
_LONG_WAIT = 3


def greetings(past: Past, names: Sequence[str]) -> Iterator[Story]:
    """Of those without a win only the longest wait is told, or most of the table would be."""
    greet = partial(Story, occasion=len(past.results), in_show=True)
    new = [name for name in names if not past.played(name)]
    if past.whole and 2 * len(new) < len(names):
        yield from (greet("debut", 9.9, players=(name,)) for name in new)
    if names:
        waiting = max(names, key=past.drought)
        games = past.drought(waiting)
        if past.never_won(waiting) and games > 1:
            yield greet("never-won", 9.8, count=games, players=(waiting,), topic="longest wait")
        elif games >= _LONG_WAIT:
            yield greet("drought", 9.8, count=games, players=(waiting,), topic="longest wait")
    for name in names:
        if streak := past.streak(name):
            yield greet("defends" if streak == 1 else "reigns", 9.7, count=streak, players=(name,))


def title_race(past: Past, table: Sequence[Standing], weight: float) -> Iterator[Story]:
    """What the standings so far would mean."""
    if not (leader := sole_leader(table)):
        return
    if past.streak(leader):
        yield Story("title-in-hand", weight, players=(leader,), topic="title")
        return
    if past.never_won(leader):
        yield Story("first-title-in-sight", weight, players=(leader,), topic="title")
    if holder := next((one.name for one in table if past.streak(one.name)), None):
        yield Story("title-in-danger", weight - 0.1, players=(holder, leader), topic="title")


def crowning(past: Past, table: Sequence[Standing]) -> Iterator[Story]:
    """One thing about a sole champion."""
    if not (champion := sole_leader(table)):
        return
    holder = next((one.name for one in table if past.streak(one.name)), None)
    if streak := past.streak(champion):
        yield Story("title-kept", 10, count=streak + 1, players=(champion,), in_show=True)
    elif past.never_won(champion):
        yield Story("first-title", 10, count=past.played(champion) + 1, players=(champion,), in_show=True)
    elif past.drought(champion) >= _LONG_WAIT:
        yield Story("drought-ends", 10, count=past.drought(champion), players=(champion,), in_show=True)
    elif holder:
        yield Story("title-taken", 10, players=(champion, holder), in_show=True)
