"""A game of Ready Set Bet as history keeps it: a record to export, and races to run again."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from companion.games.interface import Record
from companion.games.moments import Kind, Moment, Moments
from companion.games.people import OWN_NAME
from companion.games.ready_set_bet.bank.settlement import accounts
from companion.games.ready_set_bet.commands import Roll
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.horses import NAMES
from companion.games.ready_set_bet.race.race import Race, ranks
from companion.games.ready_set_bet.steps import apply
from companion.games.ready_set_bet.views import types
from companion.games.ready_set_bet.views.page import sheet, summary
from companion.games.spreadsheet import Cell

_COLUMNS = ("race", "what", "player", "bet", "value", "amount", "balance", "note", "horse", OWN_NAME)


def record(evening: Evening) -> Record[types.Details]:
    races, books = evening.races, accounts(evening.bank, evening.races)
    rows: list[tuple[Cell, ...]] = [_COLUMNS]
    for number, (race, book) in enumerate(zip(races, books, strict=True), 1):
        rows += [(number, "roll", None, None, move.total, None, None, None) for move in race.moves]
        for account in book:
            balance = account.before
            for line in account.lines:
                balance += line.amount
                rows.append((number, line.kind, account.player, line.bet, line.token, line.amount, balance, line.note))
            rows.append((number, "balance", account.player, None, None, None, account.after, None))
    rows = [(*row, *[None] * (len(_COLUMNS) - len(row))) for row in rows]
    # The results come last, so that every other row keeps the place that scripts know it by.
    for number, race in enumerate(races, 1):
        order = _order(race)
        for what, placed in (("winner", order[:1]), ("place", order)):
            rows += [(number, what, None, None, rank, None, None, None, horse, None) for rank, horse in placed]
    count = evening.count
    entered = count.entered if count else {}
    rows += [
        (evening.number, "total", name, None, None, None, money, None, None, None) for name, money in entered.items()
    ]
    past = [types.PastRace(**asdict(summary(race)), **asdict(sheet(evening, at))) for at, race in enumerate(races, 1)]
    return Record(
        over=evening.over,
        standings=evening.standings,
        details=types.Details(evening.bank.players, evening.bank.rules, past, entered),
        rows=tuple(rows),
        orders=tuple(_order(race) for race in races if race.moves),
        provisional=bool(entered) and not evening.standings,
    )


def _order(race: Race) -> tuple[tuple[int, str], ...]:
    """Of a finished race, winner first. Horses on the same space share a rank, and stay in lane order."""
    placed = zip(ranks(race.positions), NAMES, strict=True) if race.finished else ()
    return tuple(sorted(placed, key=lambda entry: entry[0]))


def rerun(evening: Evening, number: int) -> Iterator[tuple[Evening, Moments]]:
    again = Evening(earlier=evening.earlier[: number - 1])
    yield replace(again, started=True), (Moment(Kind.START),)
    for move in evening.races[number - 1].moves:
        again, moments = apply(again, Roll(move.total))
        yield again, moments
