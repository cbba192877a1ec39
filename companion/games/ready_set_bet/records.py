"""A game of Ready Set Bet as history keeps it: a record to export, and races to run again."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.interface import Record
from companion.games.moments import Kind, Moment, Moments
from companion.games.ready_set_bet.commands import Roll
from companion.games.ready_set_bet.evening import Evening, apply
from companion.games.ready_set_bet.horses import FINISH, NAMES
from companion.games.ready_set_bet.settlement import accounts, ranking
from companion.games.ready_set_bet.view import sheet, summary
from companion.games.spreadsheet import Cell


def record(evening: Evening) -> Record:
    races, books = evening.races, accounts(evening.bank, evening.races)
    rows: list[tuple[Cell, ...]] = [("race", "what", "player", "bet", "value", "amount", "balance", "note")]
    for number, (race, book) in enumerate(zip(races, books, strict=True), 1):
        rows += [(number, "roll", None, None, move.total, None, None, None) for move in race.moves]
        for account in book:
            balance = account.before
            for line in account.lines:
                balance += line.amount
                rows.append((number, line.kind, account.player, line.bet, line.token, line.amount, balance, line.note))
            rows.append((number, "balance", account.player, None, None, None, account.after, None))
    return Record(
        over=evening.over,
        winners=tuple(NAMES[race.positions.index(FINISH)] if race.finished else None for race in races if race.moves),
        standings=ranking(evening.bank, books[-1]),
        details={
            "players": evening.bank.players,
            "rules": evening.bank.rules,
            "races": [summary(race) | sheet(evening, number) for number, race in enumerate(races, 1)],
        },
        rows=tuple(rows),
    )


def rerun(evening: Evening, number: int) -> Iterator[tuple[Evening, Moments]]:
    again = Evening(earlier=evening.earlier[: number - 1])
    yield replace(again, started=True), (Moment(Kind.START),)
    for move in evening.races[number - 1].moves:
        again, moments = apply(again, Roll(move.total))
        yield again, moments
