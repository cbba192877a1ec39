"""Past games, read beside the table without holding it up."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.errors import DamagedJournal, NotFound, StorageError
from companion.games.people import OWN_NAME
from companion.games.spreadsheet import Cell
from companion.storage.backup import BACKUP, JOURNAL
from companion.storage.data_folder import DAMAGED, mark
from companion.storage.journal import Entry, Journal
from companion.table.play import Play
from companion.table.rebuild import entries_of, rebuild
from companion.table.table import Table
from companion.table.types import Format, HistoryPage, Outline, Placing
from companion.validation import plain

EXPORT_VERSION = 1
PAGE = 10
_OUTLINES_KEPT = 200


class History:
    """The reader of past games. It serves one request at a time, so that the first phone's work serves the rest."""

    def __init__(self, table: Table, folder: Path) -> None:
        self._table, self._folder = table, folder
        self._lock = threading.RLock()
        self._outline = lru_cache(_OUTLINES_KEPT)(self._fresh_outline)

    def page(self, before: int | None) -> HistoryPage:
        """Newest first."""
        with self._lock:
            games = list(self._table.games(before, PAGE + 1).items())
            return HistoryPage([self._outline(*game) for game in games[:PAGE]], more=len(games) > PAGE)

    def play(self, number: int) -> Play:
        if (live := self._table.snapshot.play).number == number:
            return live
        try:
            return self._rebuilt(JOURNAL, number)
        except DamagedJournal:
            with suppress(StorageError, NotFound):  # a restore helps only if the backup has the game whole
                self._rebuilt(BACKUP, number)
                mark(self._folder / DAMAGED, True)
            raise

    def export(self, number: int) -> dict[str, Any]:
        """The game's outline and its details, as one object."""
        outline, details = self._recorded(number)
        return {**plain(Format(EXPORT_VERSION)), **plain(outline), **plain(details)}

    def rows(self, number: int) -> list[tuple[Cell, ...]]:
        """For a spreadsheet, under their headings, with the names that the table now has for its horses."""
        play = self.play(number)
        headings, *rows = play.game.views.record(play.state).rows
        if OWN_NAME in headings:
            names: dict[Cell, str] = {horse: own.name for horse, own in self._table.snapshot.preferences.names.items()}
            horse, name = headings.index("horse"), headings.index(OWN_NAME)
            rows = [(*row[:name], names.get(row[horse]), *row[name + 1 :]) for row in rows]
        return [headings, *rows]

    def _recorded(self, number: int) -> tuple[Outline, Struct]:
        play = self.play(number)
        record = play.game.views.record(play.state)
        with closing(Journal(self._folder / JOURNAL, read_only=True)) as journal:
            began = (opening := journal.at(number)) and opening.written
            began = began or next((entry.written for entry in journal.of_game(number) if entry.written), 0)
        return Outline(
            number=number,
            game=play.game.name,
            began=began,
            over=record.over,
            winners=record.winners,
            orders=[[Placing(*placed) for placed in order] for order in record.orders],
            standings=record.standings,
            numbered=OWN_NAME in record.rows[0],
            provisional=record.provisional,
            untouched=play.untouched,
        ), record.details

    def _fresh_outline(self, number: int, latest_seq: int) -> Outline:
        try:
            return self._recorded(number)[0]
        except (DamagedJournal, NotFound):
            return Outline(number, game="", began=0, over=False, winners=(), orders=(), standings=(), unreadable=True)

    def _rebuilt(self, name: str, number: int) -> Play:
        with self._lock, closing(Journal(self._folder / name, read_only=True)) as journal:
            return rebuild(_giving_way(entries_of(journal, number)))[0]


def _giving_way(entries: list[Entry]) -> Iterator[Entry]:
    """Python's threads take turns of 5 ms, and a roll needs many turns."""
    for entry in entries:
        time.sleep(0)
        yield entry
