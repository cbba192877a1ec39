"""Saves all games and settings as one file, and takes them back from one."""

import threading
from contextlib import closing
from pathlib import Path
from typing import IO, Any

import msgspec

from companion.errors import N_, BadInput, DamagedJournal, Refused
from companion.settings import WORDS_FOR_PATHS, Settings, stored_settings
from companion.settings_file import SettingsFile
from companion.storage import archive
from companion.storage.journal import Journal
from companion.table.rebuild import Unplayable
from companion.table.table import Table
from companion.validation import plain

# Sections that name no file and no program.
_HARMLESS = ("strip", "wled", "keys", "display", "network")
_HARMLESS_TEXTS = ("speaker.engine", "speaker.card")
_UNKNOWN_GAME = N_("This file has a game that cannot be read. If it is from a newer Race Companion, upgrade first.")
_UNKNOWN_SETTING = N_(
    "This file has a setting that cannot be used, {name}. If it is from a newer Race Companion, upgrade first."
)


def without_code(settings: Settings) -> dict[str, Any]:
    return {name: section for name, section in plain(settings).items() if name != "host_code"}


def changes_to(wanted: Settings, present: Settings) -> tuple[dict[str, Any], list[str]]:
    """The changes that a page may make, and the names of the settings that it may not: any other text may be a path."""
    changes: dict[str, Any] = {}
    left, now = [], without_code(present)
    for section, values in without_code(wanted).items():
        for key, value in values.items():
            name = f"{section}.{key}"
            if value == now[section][key]:
                continue
            figures = isinstance(value, int | float | None)
            if section in _HARMLESS or name in _HARMLESS_TEXTS or figures or value in WORDS_FOR_PATHS.get(name, ()):
                changes.setdefault(section, {})[key] = list(value) if isinstance(value, tuple) else value
            else:
                left.append(name)
    return changes, left


class Restoring:
    """The games take over at a restart, which is wanted once `done` is set."""

    def __init__(self, file: SettingsFile, folder: Path, *, lasting: bool) -> None:
        self.done = threading.Event()
        self._file, self._folder, self._lasting = file, folder, lasting
        self._lock = threading.Lock()

    def save(self, target: IO[bytes]) -> None:
        archive.write_archive(target, self._folder, without_code(self._file.settings))

    def stage(self, source: IO[bytes]) -> list[str]:
        """Changes nothing until the whole file has been checked. Returns the settings that stay as they were."""
        if not self._lasting:
            raise Refused(N_("Nothing is saved for good just now, so nothing can be restored."))
        with self._lock:
            try:
                wanted = self._checked(source)
                left = changes_to(wanted, self._file.settings)[1]
                self._file.revise(lambda present: changes_to(wanted, present)[0])
                archive.accept_draft(self._folder)
            finally:
                archive.drop_draft(self._folder)
        return left

    def _checked(self, source: IO[bytes]) -> Settings:
        try:
            settings = archive.read_archive(source, self._folder)
            with closing(Journal(self._folder / archive.DRAFT, read_only=True)) as journal:
                Table(journal)  # the present game must play
        except Unplayable:  # its checksum was right, so it was saved like this
            raise BadInput(_UNKNOWN_GAME) from None
        except DamagedJournal:
            raise archive.damaged() from None
        try:
            return msgspec.structs.replace(stored_settings(settings), host_code=None)
        except BadInput as error:
            raise BadInput(_UNKNOWN_SETTING, name=error.field) from None
