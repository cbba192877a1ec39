"""The payout show: each player's result from the worst to the best, with a word on the tokens that stood out."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.ready_set_bet.bank.payout import Payout, payout
from companion.games.ready_set_bet.bank.settlement import Account
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.race import Race
from companion.games.ready_set_bet.speech.money import backed_lane, bets_in, dollars, near_misses
from companion.games.speech import Wording
from companion.games.stories import Story

# Dollars.
_GOOD_RACE = 10
_BIG_WIN = 20
_BAD_BEAT = 8
# Fewer tokens than this are no sweep, either way.
_HANDFUL = 3
# Below all that is said of the finish, which so comes first.
_OPENING = 4.9


def payout_show(evening: Evening, book: tuple[Account, ...], wording: Wording) -> Iterator[Story]:
    """A sum that a correction changes makes a new story, so only that one is told again."""
    if not (paid := payout(book)):
        return
    yield Story("payout-opens", _OPENING, in_show=True, unveils="payout")
    asides = _asides(book, evening.race)
    for one in paid:
        kind, lanes = _result(one, paid)
        yield Story(
            kind,
            10,
            lanes,
            abs(one.gain),
            occasion=one.gain,
            players=(one.player,),
            values={"money": dollars(abs(one.gain), wording)},
            topic="best race" if kind == "pays-most" else f"payout {evening.bank.identity(one.player)}",
            in_show=True,
            unveils=f"payout:{one.player}",
        )
        if aside := asides.get(one.player):
            yield replace(aside, weight=10, in_show=True)


def belated_news(book: tuple[Account, ...], race: Race, number: int, *, complete: bool) -> Iterator[Story]:
    """For a table that went on before the show was over. While tokens are missing, only single ones are spoken of."""
    paid = payout(book)
    stories = [story for story in _asides(book, race).values() if story.count]
    if complete and paid and _result(best := paid[-1], paid)[0] == "pays-most":
        stories += [Story("best-race", 7.5, (), best.gain, best.gain, (best.player,), topic="best race")]
    return (replace(story, race=number, belated=True) for story in stories)


def _result(one: Payout, paid: tuple[Payout, ...]) -> tuple[str, tuple[int, ...]]:
    if one.gain < 0:
        return "pays-loss", ()
    if one.gain == 0:
        return "pays-even" if one.after else "pays-nothing", ()
    if one.gain == paid[-1].gain:
        return "pays-most" if [other.gain for other in paid].count(one.gain) == 1 else "pays-joint-most", ()
    if one.gain < _GOOD_RACE:
        return "pays-little", ()
    if one.best and (lane := backed_lane(one.best.bet)) is not None and 2 * one.best.amount > one.gain:
        return "pays-by-horse", (lane,)
    return "pays-well", ()


def _asides(book: tuple[Account, ...], race: Race) -> dict[str, Story]:
    """One for each player at most. Those about a single token have its money as their count."""
    return {story.players[0]: story for story in (*_bad_beat(book, race), *_sweeps(book), *_big_win(payout(book)))}


def _sweeps(book: tuple[Account, ...]) -> Iterator[Story]:
    """One of each kind at most."""
    for kind, outcome in (("clean-sweep", "won"), ("wipe-out", "lost")):
        swept = (one for one in book if len(bets_in(one)) >= _HANDFUL)
        if account := next((one for one in swept if all(line.kind == outcome for line in bets_in(one))), None):
            yield Story(kind, 7.3, players=(account.player,))


def _big_win(paid: tuple[Payout, ...]) -> Iterator[Story]:
    wins = [(one.best, one.player) for one in paid if one.best and one.best.amount >= _BIG_WIN]
    if wins:
        line, player = max(wins, key=lambda win: win[0].amount)
        lanes = () if (lane := backed_lane(line.bet)) is None else (lane,)
        yield Story("big-win" if lanes else "big-side-win", 7.4, lanes, line.amount, line.amount, (player,))


def _bad_beat(book: tuple[Account, ...], race: Race) -> Iterator[Story]:
    missed = [
        ((line.token or 0) * (line.times or 0), backed_lane(line.bet) or 0, account.player)
        for account in book
        for line in near_misses(account, race)
    ]
    if missed and max(missed)[0] >= _BAD_BEAT:
        money, lane, player = max(missed)
        yield Story("bad-beat", 7.1, (lane,), money, money, (player,))
