"""Keeps the backup while the table plays, and says how the saved games are."""

import math
import threading
from pathlib import Path

from companion.errors import N_, DamagedJournal, Message, StorageError
from companion.health import Health, Report, working
from companion.storage.backup import BACKUP, JOURNAL, back_up
from companion.storage.data_folder import DAMAGED, mark
from companion.storage.journal import free_space
from companion.table.opening import UNCLEAN_STOP
from companion.table.table import Table

# Seconds: between backups, and until the whole file is checked.
BACKUP_EVERY, CHECK_AFTER = 15.0, 10.0
# Seconds for which news from the start is shown as a fault. A pulled plug is common, and soon checked.
ALARM, SHORT_ALARM = 600.0, 120.0
LOW_SPACE = 20_000_000
RESTART = Message(N_("Saved games are damaged. Restart the companion to restore them from the backup."))
_POLL = 0.5
_UNSAVED = N_("Play goes on, and is lost at the next restart. {cause}")


def space_trouble(folder: Path) -> Message | None:
    free = free_space(folder)
    return (
        Message(N_("The disk is nearly full: {size} MB left."), {"size": free // 10**6}) if free < LOW_SPACE else None
    )


class BackupJob:
    """The supervised job behind `storage` in the health. It only reads the journal, so it holds no command up.

    `news` is from the start. With a `home`, the folder only stands in for it, and is saved there.
    """

    def __init__(self, table: Table, folder: Path, news: Message | None = None, home: Path | None = None) -> None:
        self._table, self._folder, self._home, self._news = table, folder, home, news
        self._due, self._check_due = table.clock(), table.clock() + CHECK_AFTER
        self._alarm_ends = table.clock() + (SHORT_ALARM if news is UNCLEAN_STOP else ALARM)
        self._backed_up = 0
        self._failure: Message | None = None

    def run(self, stop: threading.Event, report: Report) -> None:
        report(self.tick())
        while not stop.wait(_POLL):
            report(self.tick())
        self._attempt(thoroughly=False)

    def tick(self) -> Health:
        now, trouble, flag = self._table.clock(), self._table.trouble, self._folder / DAMAGED
        if now >= self._check_due:
            self._check_due = math.inf
            self._attempt(thoroughly=True)
        elif now >= self._due:
            self._attempt(thoroughly=False)
        if isinstance(trouble, DamagedJournal) and not flag.exists():
            mark(flag, True)
        alarm = self._news if now < self._alarm_ends else None
        # On a full disk a restart would mend nothing.
        damage = (space_trouble(self._folder) or RESTART) if flag.exists() else None
        if fault := damage or (trouble and trouble.message) or self._failure or alarm or space_trouble(self._folder):
            return Health("fault", fault)
        return Health("ok", self._news) if self._news else working()

    def _attempt(self, *, thoroughly: bool) -> None:
        seq = self._table.snapshot.seq
        if seq == self._backed_up and not (thoroughly or self._failure):
            return
        self._due, self._failure = self._table.clock() + BACKUP_EVERY, None
        target = self._home / JOURNAL if self._home else self._folder / BACKUP
        try:
            back_up(self._folder / JOURNAL, target, thoroughly=thoroughly)
            self._backed_up = seq
        except StorageError as error:
            if isinstance(error, DamagedJournal):
                mark(self._folder / DAMAGED, True)
            self._failure = Message(_UNSAVED, {"cause": error}) if self._home else error.message
