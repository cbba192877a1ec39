"""Saves all as one file, and takes it back from one."""

import errno
import os
import threading
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import IO, Any

import msgspec

from companion.errors import N_, BadInput, Message, Refused, StorageError, joined
from companion.languages import languages
from companion.runtime.chores import INTERRUPTED, Chore
from companion.settings import Settings, is_harmless, stored_settings
from companion.settings_file import SettingsFile
from companion.storage import archive
from companion.storage.backup import JOURNAL
from companion.storage.incoming import accept_draft, draft_in, take_incoming
from companion.storage.journal import Journal
from companion.table.commands import Choose, kind_of
from companion.table.rebuild import Unplayable, rebuild
from companion.table.stored import latest_preferences, preferences_in
from companion.table.table import Table
from companion.validation import plain

_UPGRADE = Message(N_("If it is from a newer Race Companion, upgrade first."))
HELD = Message(N_("Saved games are being restored. Try again when that is done."))


def without_code(settings: Settings) -> dict[str, Any]:
    return {name: section for name, section in plain(settings).items() if name != "host_code"}


def changes_to(wanted: Settings, present: Settings) -> tuple[dict[str, Any], list[str]]:
    """The changes that a page may make, and the names of the settings that it may not."""
    changes: dict[str, Any] = {}
    left, now = [], without_code(present)
    for section, values in without_code(wanted).items():
        for key, value in values.items():
            if value == now[section][key]:
                continue
            if value is None or is_harmless(section, key, value):  # None only takes a path away
                changes.setdefault(section, {})[key] = list(value) if isinstance(value, tuple) else value
            else:
                left.append(f"{section}.{key}")
    return changes, left


def finish_restore(file: SettingsFile, folder: Path) -> Message | None:
    """At a start, before anything is opened. Returns what to tell the host, if a restore was waiting."""
    left: list[str] = []

    def take_settings(note: bytes) -> None:
        wanted = stored_settings(msgspec.json.decode(note))
        left.extend(changes_to(wanted, file.settings)[1])
        if changes_to(wanted, file.settings)[0]:
            file.revise(lambda present: changes_to(wanted, present)[0])

    if not (kept := take_incoming(folder, file.path, take_settings)):
        return None
    stay = Message(N_("These name a file or a program, and stay as they were: {names}."), {"names": ", ".join(left)})
    restored = Message(N_("The file is restored. What was here before is kept in {path}."), {"path": kept})
    return joined(restored, stay if left else None)


class Restoring:
    """An accepted file takes over at a restart, which is wanted once `done` is set.

    `home` has the recordings and the camera's knowledge. If it is not `folder`, games are not being kept for good.
    """

    def __init__(self, table: Table, file: SettingsFile, folder: Path, home: Path) -> None:
        self.done, self.accepted = threading.Event(), False
        self._table, self._file, self._folder, self._home = table, file, folder, home
        self.chore, self._closed = Chore(), False  # only the start after a restore reports it done

    def save(self) -> Iterator[bytes]:
        return archive.pack(self._folder / JOURNAL, self._home, without_code(self._file.settings))

    def left_out(self) -> list[str]:
        return [str(name).encode(errors="replace").decode() for name in archive.Files.of(self._home).left_out]

    def close(self) -> None:
        """Gives up a check that is under way."""
        self._closed = True

    def stage(self, source: IO[bytes], *, as_it_is: bool) -> None:
        """Changes nothing but a draft. From the check on the table takes no entry, which the new games would lack."""
        if self._home != self._folder:
            raise Refused(N_("Nothing is saved for good just now, so nothing can be restored."))
        self.chore.begin(Message(N_("Checking the file…")))
        try:
            with draft_in(self._folder) as draft:
                wanted = self._usable(archive.unpack(source, draft, as_it_is=as_it_is))
                self._table.hold(HELD)
                if not as_it_is:
                    self._check(draft / JOURNAL)
                self._report(Message(N_("Starting again…")))
                accept_draft(self._folder, msgspec.json.encode(without_code(wanted)))
                self.accepted = True
        except BaseException as error:
            self._table.hold(None)
            self.chore.fail(error)
            raise

    def _report(self, doing: Message) -> None:
        if self._closed:
            raise Refused(INTERRUPTED)
        self.chore.report(doing)

    def _usable(self, settings: dict[str, Any]) -> Settings:
        try:
            wanted = stored_settings(settings)
        except BadInput as error:
            unusable = Message(N_("This file has a setting that cannot be used, {name}."), {"name": error.field})
            raise BadInput(joined(unusable, _UPGRADE)) from None
        path = self._file.path.resolve()
        if changes_to(wanted, self._file.settings)[0] and not os.access(path.parent, os.W_OK):
            raise StorageError(N_("Cannot save {path}: {cause}"), path=path, cause=os.strerror(errno.EACCES))
        return wanted

    def _check(self, path: Path) -> None:
        """Plays every game through, one in memory at a time, and reads every choice of preferences."""
        with closing(Journal(path)) as journal:
            doubts = [doubt for doubt in (self._game_doubt(journal), _preference_doubt(journal)) if doubt]
        if doubts:
            raise archive.Doubtful(joined(*doubts, _UPGRADE))

    def _game_doubt(self, journal: Journal) -> Message | None:
        bad, total = [], len(journal.games(journal.length + 1, -1))
        for place, (number, entries) in enumerate(groupby(journal.by_game(), lambda entry: entry.game), 1):
            self._report(Message(N_("Checking game {number} of {total}…"), {"number": place, "total": total}))
            try:
                if (first := rebuild(entries)[0].number) != number:
                    bad.append(first)
            except Unplayable as error:
                bad.append(error.seq)
        doubt = N_("This file has a game that cannot be read, at entry {seq}. Games affected: {count} of {total}.")
        return Message(doubt, {"seq": min(bad), "count": len(bad), "total": place}) if bad else None


def _preference_doubt(journal: Journal) -> Message | None:
    doubt = N_("This file has a preference that cannot be used, {name}.")
    try:
        for entry in journal.of_type(kind_of(Choose)):
            preferences_in(entry)
    except BadInput as error:
        return Message(doubt, {"name": error.field or "preferences"})
    return None if latest_preferences(journal).language in languages() else Message(doubt, {"name": "language"})
