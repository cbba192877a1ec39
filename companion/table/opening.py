"""Opens the table from its data folder, repairing what is damaged."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.errors import N_, DamagedJournal, Message, StorageError
from companion.storage.backup import JOURNAL
from companion.storage.data_folder import DAMAGED, IN_USE, mark
from companion.storage.journal import Journal
from companion.storage.repair import fill_in, repair
from companion.table.preferences import Preferences
from companion.table.rebuild import Unplayable, rebuild
from companion.table.stored import latest_preferences
from companion.table.table import Table, begin_afresh

UNCLEAN_STOP = Message(N_("The companion was not shut down last time. Check the last rolls."))
_RESTORED = N_(
    "Saved games were damaged, and the backup is in use. Check the last rolls. The damaged file is in {path}."
)
_FILLED_IN = N_("Saved games were missing, and the backup has filled them in. Check the last rolls.")
_BEGUN_AFRESH = N_("The last game could not be read, so a new one has begun. The damaged file is in {path}.")


@contextmanager
def open_table(folder: Path, clock: Callable[[], float] = time.monotonic) -> Iterator[tuple[Table, Message | None]]:
    """The table, and what it must be told. Only the present game is read; the rest is checked once play is on."""
    table, news = _opened(folder, clock)
    unclean = (folder / IN_USE).exists()
    mark(folder / IN_USE, True)
    with closing(table):
        yield table, news or (UNCLEAN_STOP if unclean else None)
    mark(folder / IN_USE, False)


def stored_preferences(folder: Path) -> Preferences:
    """For a command that runs beside the companion, or without it."""
    if not (folder / JOURNAL).exists():
        return Preferences()
    with closing(Journal(folder / JOURNAL, read_only=True)) as journal:
        return latest_preferences(journal)


def _opened(folder: Path, clock: Callable[[], float]) -> tuple[Table, Message | None]:
    def seated(*, afresh: bool = False) -> Table:
        journal = Journal(folder / JOURNAL)
        try:
            if afresh:
                begin_afresh(journal)
            return Table(journal, clock)
        except StorageError:
            journal.close()
            raise

    with suppress(DamagedJournal):
        filled_in = fill_in(folder)
        if not (folder / DAMAGED).exists():
            return seated(), Message(_FILLED_IN) if filled_in else None
    try:
        kept = repair(folder, _first_unplayable)
    except StorageError as error:
        with suppress(StorageError):  # the damage may lie in old games only
            return seated(), error.message
        raise
    mark(folder / DAMAGED, False)
    try:
        return seated(), Message(_RESTORED, {"path": kept})
    except DamagedJournal:
        return seated(afresh=True), Message(_BEGUN_AFRESH, {"path": kept})


def _first_unplayable(journal: Journal) -> int:
    """In the present game, or else 0."""
    try:
        if last := journal.last():
            rebuild(journal.of_game(last.game) or [last])
    except Unplayable as error:
        return error.seq
    return 0
