"""Reads the settings file as far as it is sound, and writes changes back around its comments."""

import os
import re
import threading
import tomllib
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.errors import N_, BadInput, StorageError
from companion.feed import Feed
from companion.settings import Settings
from companion.storage.data_folder import write_durably
from companion.textfile import read_text
from companion.validation import convert

NAME = "settings.toml"
_MOST_PIECES = 200


class SettingsFile:
    """A section with a mistake falls back on its defaults, and `mistake` names the first."""

    def __init__(self, path: Path, *, needed: bool = False) -> None:
        self.path = path.absolute()
        self._needed = needed
        self._lock = threading.Lock()
        self._text, sound, self.mistake = self._read()
        self.changes = Feed(convert(sound, Settings))

    @property
    def settings(self) -> Settings:
        return self.changes.value

    def copy_in(self, folder: Path) -> "SettingsFile":
        """For a run that must change nothing."""
        (folder / NAME).write_text(self._text, encoding="utf-8")
        return SettingsFile(folder / NAME)

    def change(self, changes: Mapping[str, Any]) -> Settings:
        """A value of None removes its key. A file that cannot be edited in place is kept beside the new one."""
        import tomlkit  # slow to load, and seldom needed

        with self._lock:
            text, sound, mistake = self._read()
            _merge(sound, changes)
            settings = convert(sound, Settings)
            edited = None if mistake else _edited(text, changes, settings)
            path = self.path.resolve()
            try:
                if edited is None and path.exists():
                    write_durably(path.with_name(f"{path.name}.old"), path.read_bytes())
                write_durably(path, (edited or tomlkit.dumps(sound)).encode())
            except OSError as error:
                raise StorageError(N_("Cannot save {path}: {cause}"), path=path, cause=error.strerror) from None
            self.mistake = None
            self.changes.publish(settings)
            return settings

    def _read(self) -> tuple[str, dict[str, Any], str | None]:
        if not self._needed and not os.access(self.path, os.F_OK):
            return "", {}, None
        try:
            text = read_text(str(self.path)).replace("\u00a0", " ")  # as pasted from a web page
        except BadInput as error:
            return "", {}, str(error)
        try:
            sound, mistakes = _sound_parts(tomllib.loads(text))
        except ValueError as error:
            hint = '; use straight quotes (")' if "\u201c" in text or "\u201d" in text else ""
            sound, mistakes = _sound_parts(_parsed_in_pieces(text))[0], [f"{error}{hint}"]
        except RecursionError:
            sound, mistakes = {}, ["nested too deeply"]
        return text, sound, f"{self.path}: {mistakes[0]}" if mistakes else None


def _edited(text: str, changes: Mapping[str, Any], meant: Settings) -> str | None:
    """None if it would not read back as meant: tomlkit can misplace a new table among dotted keys."""
    import tomlkit

    with suppress(BadInput, ValueError, tomlkit.exceptions.TOMLKitError):
        document = tomlkit.parse(text)
        _merge(document, changes)
        edited = tomlkit.dumps(document)
        if convert(tomllib.loads(edited), Settings) == meant:
            return edited
    return None


def _parsed_in_pieces(text: str) -> dict[str, Any]:
    """Without the sections, and the lines above the first, that are not TOML."""
    top, *sections = re.split(r"(?m)^(?=[ \t]*\[)", text)
    kept = ""
    for piece in [*top.splitlines(), *sections][:_MOST_PIECES]:
        with suppress(ValueError, RecursionError):
            tomllib.loads(f"{kept}{piece}\n")
            kept += f"{piece}\n"
    return tomllib.loads(kept)


def _sound_parts(data: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    sound, mistakes = {}, []
    for name, value in data.items():
        try:
            convert({name: value}, Settings)
        except BadInput as error:
            mistakes.append(str(error))
        else:
            sound[name] = value
    return sound, mistakes


def _merge(table: MutableMapping[str, Any], changes: Mapping[str, Any]) -> None:
    for name, value in changes.items():
        if value is None:
            table.pop(name, None)
        elif isinstance(value, Mapping):
            if not isinstance(table.get(name), Mapping):
                table[name] = {}
            _merge(table[name], value)
        elif table.get(name) != value or type(value) is bool:
            table[name] = value
