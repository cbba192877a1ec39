"""Finds the stories in an evening: who has come, how the players stand, and what is at stake."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from companion.games.awards import award_stories
from companion.games.past_stories import crowning, greetings, title_race
from companion.games.people import Standing, sole_leader
from companion.games.ready_set_bet.bank.board import SQUARES, token_set
from companion.games.ready_set_bet.bank.facts import Bank
from companion.games.ready_set_bet.bank.settlement import accounts, ranking
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.horses import RACES
from companion.games.ready_set_bet.race.race import Race, lanes_ranked, ranks
from companion.games.ready_set_bet.speech.awards import awards
from companion.games.ready_set_bet.speech.payout_stories import belated_news, payout_show
from companion.games.ready_set_bet.speech.player_stories import player_stories
from companion.games.speech import Wording
from companion.games.stories import Story

_BEST_TOKEN = max(token_set(2)) * max(square.times for squares in SQUARES.values() for square in squares)

# The books stay the same from roll to roll.
_accounts = lru_cache(maxsize=2)(accounts)


def evening_stories(evening: Evening, wording: Wording) -> Iterator[Story]:
    """None while an earlier race is short of the finish, because the books are then short of its bets."""
    bank, number, earlier = evening.bank, evening.number, evening.races[:-1]
    if not all(race.finished for race in earlier):
        return
    books = _accounts(bank, (*earlier, evening.race if evening.race.finished else Race()))
    winners = [race.winner for race in evening.races if race.finished]
    # Nobody leads while tokens are missing.
    table = () if evening.not_entered or not earlier else ranking(bank, books[-1])
    if evening.status == "waiting":
        yield from _arrivals(bank, number, wording)
        if earlier:
            yield from belated_news(books[-2], earlier[-1], number - 1, complete=not bank.waiting(number - 1))
            yield from _winners(winners)
            standings = _standings(table, ranking(bank, books[-2]), ranking(bank, books[-3]) if books[2:] else ())
            # Before the last race, the stakes say how far behind the second is.
            yield from (story for story in standings if story.kind != "runner-up" or number < RACES)
        if evening.not_entered and bank.tokens:
            yield Story("tokens-missing", 7, players=tuple(evening.not_entered), topic="tokens-missing")
        if number > 2:
            yield from title_race(wording.past, table, 6.5)
        yield from _stakes(table) if number == RACES else [Story("get-ready", 4)]
    elif evening.status == "running":
        yield from _last_winner(evening.race, winners)
        yield from player_stories(evening, table, books[-2] if earlier else (), wording)
    else:
        if winners.count(winners[-1]) > 1:
            yield Story("wins-again", 7.8, (winners[-1],), winners.count(winners[-1]))
        if not bank.waiting(number):
            yield from payout_show(evening, books[-1], wording)
        elif not any(token.race == number for token in bank.tokens):
            yield Story("enter-tokens", 4.5)


def closing_stories(evening: Evening, wording: Wording) -> Iterator[Story]:
    """After the champion has been called."""
    if not evening.not_entered:
        yield from crowning(wording.past, evening.standings)
    yield from award_stories(awards(evening, wording))


def _arrivals(bank: Bank, number: int, wording: Wording) -> Iterator[Story]:
    before = {player.name for earlier in range(1, number) for player in bank.playing(earlier)}
    names = [player.name for player in bank.playing(number)]
    known = [story for story in greetings(wording.past, names) if story.players[0] not in before]
    for name in names:
        if name not in before and all(story.players != (name,) for story in known):
            yield Story("welcome", 10, players=(name,))
    yield from known


def _winners(winners: list[int]) -> Iterator[Story]:
    lane, wins = Counter(winners).most_common(1)[0]
    if wins > 1:
        yield Story("so-far-best-horse", 6.2, (lane,), wins)
    else:
        yield Story("so-far-winner" if len(winners) == 1 else "so-far-winners", 6.2, tuple(winners))


def _standings(
    table: tuple[Standing, ...], after_last: tuple[Standing, ...], before_last: tuple[Standing, ...]
) -> Iterator[Story]:
    """These follow the line-up, which has named the leader."""
    if not (leader := sole_leader(table)):
        return
    if leader == sole_leader(after_last) and (former := sole_leader(before_last)):
        kept = former == leader
        yield Story("stays-top" if kept else "goes-top", 6.9, players=(leader,) if kept else (leader, former))
    if table[1].money and [one.rank for one in table].count(2) == 1:
        yield Story("runner-up", 6.8, count=table[0].money - table[1].money, players=(table[1].name,))
    if len(table) > 2 and table[-1].rank == len(table):
        yield Story("bottom" if table[-1].money else "broke", 6.6, players=(table[-1].name,))


def _stakes(table: tuple[Standing, ...]) -> Iterator[Story]:
    if len(table) > 1 and table[0].money:
        gap = table[0].money - table[1].money
        if not gap:
            yield Story("stake-level", 6.1, players=tuple(one.name for one in table if one.rank == 1))
        else:
            yield Story("stake", 6.1, count=gap + 1, players=(table[1].name, table[0].name))
            yield Story("stake-in-reach" if gap < _BEST_TOKEN else "stake-far", 6, players=(table[0].name,))
    yield Story("last-race", 5)


def _last_winner(race: Race, winners: list[int]) -> Iterator[Story]:
    if not winners or max(race.positions) < 4:
        return
    if lanes_ranked(race.positions, 1) == (winners[-1],):
        yield Story("holder-leads", 4.2, (winners[-1],))
    if ranks(race.positions)[winners[-1]] >= 6:
        yield Story("holder-trails", 3.2, (winners[-1],))
