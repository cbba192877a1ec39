"""Finds the stories in an evening: who has come, who has won and lost what, and what is at stake."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from companion.games.people import Standing
from companion.games.ready_set_bet.bank.board import SQUARES, token_set
from companion.games.ready_set_bet.bank.facts import Bank
from companion.games.ready_set_bet.bank.settlement import Account, Line, accounts, ranking
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.bets import WORST_RANK
from companion.games.ready_set_bet.race.horses import LANE, RACES
from companion.games.ready_set_bet.race.race import Race, lanes_ranked, ranks
from companion.games.stories import Story

# Dollars.
_BIG_WIN = 15
_BAD_BEAT = 8
_BEST_TOKEN = max(token_set(2)) * max(square.times for squares in SQUARES.values() for square in squares)

# The books stay the same from roll to roll.
_accounts = lru_cache(maxsize=2)(accounts)


def evening_stories(evening: Evening) -> Iterator[Story]:
    """None while an earlier race is short of the finish, because the books are then short of its bets."""
    bank, number, earlier = evening.bank, evening.number, evening.races[:-1]
    if not all(race.finished for race in earlier):
        return
    books = _accounts(bank, (*earlier, evening.race if evening.race.finished else Race()))
    winners = [race.winner for race in evening.races if race.finished]
    table = ranking(bank, books[-1])
    if evening.status == "waiting":
        yield from _arrivals(bank, number)
        if earlier:
            # Whatever the table was too quick for.
            for story in _settled(books[-2], earlier[-1], complete=not bank.waiting(number - 1)):
                yield replace(story, race=number - 1, belated=True)
            yield from _winners(winners)
            yield from _standings(table, ranking(bank, books[-2]), ranking(bank, books[-3]) if books[2:] else ())
        yield from _stakes(table) if number == RACES else [Story("get-ready", 4)]
    elif evening.status == "running":
        yield from _in_the_running(evening, table, winners)
    else:
        if winners.count(winners[-1]) > 1:
            yield Story("wins-again", 7.8, (winners[-1],), winners.count(winners[-1]))
        if not bank.waiting(number):
            yield from _settled(books[-1], evening.race, complete=True)
        elif not any(token.race == number for token in bank.tokens):
            yield Story("enter-tokens", 4.5)


def _arrivals(bank: Bank, number: int) -> Iterator[Story]:
    for player in bank.playing(number):
        if not any(player in bank.playing(earlier) for earlier in range(1, number)):
            yield Story("welcome", 10, players=(player.name,))


def _settled(book: tuple[Account, ...], race: Race, *, complete: bool) -> Iterator[Story]:
    """While tokens are missing, only single ones are spoken of. A sum that a correction changes makes a new story."""
    for story in (*_big_win(book), *_bad_beat(book, race), *(_balances(book) if complete else ())):
        yield replace(story, occasion=story.count)


def _bets(account: Account) -> list[Line]:
    return [line for line in account.lines if line.bet]


def _horse(bet: str | None) -> int | None:
    kind, _, horse = str(bet).partition(":")
    return LANE[horse] if kind in WORST_RANK else None


def _big_win(book: tuple[Account, ...]) -> Iterator[Story]:
    wins = [(line, account.player) for account in book for line in _bets(account) if line.amount >= _BIG_WIN]
    if wins:
        line, player = max(wins, key=lambda win: win[0].amount)
        lanes = () if (lane := _horse(line.bet)) is None else (lane,)
        yield Story("big-win" if lanes else "big-side-win", 7.4, lanes, line.amount, players=(player,))


def _bad_beat(book: tuple[Account, ...], race: Race) -> Iterator[Story]:
    missed = [
        ((line.token or 0) * (line.times or 0), lane, account.player)
        for account in book
        for line in _bets(account)
        if line.kind == "lost" and (lane := _horse(line.bet)) is not None and _a_length_short(race, lane, str(line.bet))
    ]
    if missed and max(missed)[0] >= _BAD_BEAT:
        money, lane, player = max(missed)
        yield Story("bad-beat", 7.1, (lane,), money, players=(player,))


def _balances(book: tuple[Account, ...]) -> Iterator[Story]:
    gains = Counter({account.player: account.after - account.before for account in book}).most_common(2)
    if len(gains) == 2 and gains[0][1] > max(gains[1][1], 0):
        player, gain = gains[0]
        if not any((told.players, told.count) == ((player,), gain) for told in _big_win(book)):
            yield Story("best-race", 7.2, count=gain, players=(player,))
    for account in book:
        if len(bets := _bets(account)) >= 3 and all(line.kind == "won" for line in bets):
            yield Story("clean-sweep", 7.3, players=(account.player,))
    blanks = [one for one in book if len(_bets(one)) >= 3 and all(line.kind == "lost" for line in _bets(one))]
    worst = min(blanks or book, key=lambda account: account.after - account.before, default=None)
    if worst and blanks:
        yield Story("wipe-out", 7, players=(worst.player,))
    elif worst and worst.before - worst.after >= 3:
        yield Story("loses", 7, count=worst.before - worst.after, players=(worst.player,))


def _a_length_short(race: Race, lane: int, bet: str) -> bool:
    """The bet was lost on the track, and one more space would have won it."""
    space, worst = race.positions[lane], WORST_RANK[bet.partition(":")[0]]
    return sorted(race.positions, reverse=True)[worst - 1] == space + 1


def _winners(winners: list[int]) -> Iterator[Story]:
    lane, wins = Counter(winners).most_common(1)[0]
    if wins > 1:
        yield Story("so-far-best-horse", 6.2, (lane,), wins)
    else:
        yield Story("so-far-winner" if len(winners) == 1 else "so-far-winners", 6.2, tuple(winners))


def _leader(table: tuple[Standing, ...]) -> str | None:
    return table[0].name if len(table) > 1 and table[1].rank > 1 else None


def _standings(
    table: tuple[Standing, ...], after_last: tuple[Standing, ...], before_last: tuple[Standing, ...]
) -> Iterator[Story]:
    """These follow the line-up, which has named the leader."""
    if not (leader := _leader(table)):
        return
    if leader == _leader(after_last) and (former := _leader(before_last)):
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


def _in_the_running(evening: Evening, table: tuple[Standing, ...], winners: list[int]) -> Iterator[Story]:
    race, leaders = evening.race, lanes_ranked(evening.race.positions, 1)
    if max(race.positions) < 4:
        return
    if winners and leaders == (winners[-1],):
        yield Story("holder-leads", 4.2, leaders)
    if winners and ranks(race.positions)[winners[-1]] >= 6:
        yield Story("holder-trails", 3.2, (winners[-1],))
    for token in evening.bank.tokens:
        if token.race == evening.number and token.bet.startswith("win:") and leaders == (_horse(token.bet),):
            yield Story("backed", 5.4, leaders, players=(token.player,), topic=f"backed {token.player}")
    if leader := _leader(table):
        yield Story("richest", 2.6, players=(leader,))
        if table[-1].rank == len(table):
            yield Story("poorest", 2.3, players=(table[-1].name,))
