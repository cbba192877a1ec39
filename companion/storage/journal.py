"""The SQLite file that holds every command, in order. docs/reference.md gives the format."""

import math
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import msgspec

from companion.errors import N_, DamagedJournal, StorageError

FORMAT_VERSION = 1
DISK_FULL = N_("The disk is full, so nothing can be saved in {path}.")
# Bytes. With less free, SQLite cannot make its files, and calls that an I/O error.
_NO_ROOM = 100_000
_COMMANDS = msgspec.json.Decoder(dict[str, Any])
_APPLICATION_ID = int.from_bytes(b"Race")

# SQLite's ways of saying that the disk, and not the file, is at fault.
_DISK_TROUBLES = ("FULL", "IOERR", "READONLY", "CANTOPEN", "PERM", "BUSY", "LOCKED", "NOMEM", "PROTOCOL")

# An entry with all its columns, as one journal hands it to another.
Row = tuple[Any, ...]

_SCHEMA = f"""
BEGIN;
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game INTEGER NOT NULL,
    type TEXT NOT NULL,
    command TEXT NOT NULL,
    source TEXT NOT NULL,
    written REAL NOT NULL
);
CREATE INDEX entries_by_game ON entries (game);
CREATE INDEX entries_by_type ON entries (type);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class ForeignFile(StorageError):
    """A database whose header is not a journal's. One flipped bit would explain it."""


@dataclass(frozen=True)
class Entry:
    """One stored command, which is empty if it is not JSON. `game` is the seq of the entry that began the game."""

    seq: int
    game: int
    command: dict[str, Any]
    source: str
    written: float = 0.0  # by the wall clock, or 0 if the date was not known. It orders nothing


class Journal:
    """An open journal file, for one thread at a time.

    `trouble` is damage once any is found, or else a failure until a write works.
    """

    def __init__(self, path: Path, *, read_only: bool = False, any_header: bool = False) -> None:
        self.path = path
        self.trouble: StorageError | None = None
        if not read_only and path.exists() and path.with_name(f"{path.name}-wal").exists():
            # Closing a connection that may write would fold the log into a file that is not ours to touch.
            Journal(path, read_only=True).close()
        with self._reporting():
            where = f"{path.absolute().as_uri()}?mode=ro" if read_only else path
            self._db = sqlite3.connect(where, uri=read_only, isolation_level=None, check_same_thread=False)
            try:
                empty = not any_header and self._identify()
                if not read_only:
                    self._prepare(empty=empty)
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def append(self, command_id: str, entry: Entry) -> None:
        """Returns once the entry is on the disk."""
        command = msgspec.json.encode(entry.command).decode()
        self.add([(entry.seq, command_id, entry.game, entry.command["type"], command, entry.source, entry.written)])

    def add(self, rows: Iterable[Row]) -> None:
        """All of them or none."""
        with self._reporting(), self._db:
            self._db.execute("BEGIN")
            self._db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, CAST(? AS TEXT), ?, ?)", rows)
        if not isinstance(self.trouble, DamagedJournal):
            self.trouble = None

    def cut_at(self, seq: int) -> None:
        """Only for a draft: a journal in use never loses a row."""
        self._run("DELETE FROM entries WHERE seq >= ?", seq)

    def fold_log(self) -> None:
        """Leaves all in the one file, which can then be moved. Closing does so too, but fails silently."""
        self._run("PRAGMA wal_checkpoint(TRUNCATE)")

    def rows(self, first: int, count: int) -> list[Row]:
        """As they are stored, playable or not. Raises DamagedJournal if any is missing."""
        columns = "seq, id, game, type, CAST(command AS BLOB), source, written"
        with self._reporting():
            rows = self._run(f"SELECT {columns} FROM entries WHERE seq >= ? LIMIT ?", first, count)
            if [row[0] for row in rows if None not in row] != list(range(first, first + count)):
                raise sqlite3.DatabaseError(f"an entry from {first} on is lost")
        return rows

    def check(self) -> None:
        """Reads the whole file."""
        with self._reporting():
            if (finding := self._one("PRAGMA integrity_check(1)")) != "ok":
                raise sqlite3.DatabaseError(finding.rpartition("\n")[2])

    @property
    def length(self) -> int:
        return self._one("SELECT max(seq) FROM entries") or 0

    def id_at(self, seq: int) -> str | None:
        return cast("str | None", self._one("SELECT id FROM entries WHERE seq = ?", seq))

    def type_of(self, command_id: str) -> str | None:
        """None if no command has had that id."""
        return cast("str | None", self._one("SELECT type FROM entries WHERE id = ?", command_id))

    def last(self) -> Entry | None:
        return next(iter(self._select("ORDER BY seq DESC LIMIT 1")), None)

    def of_type(self, kind: str) -> Iterator[Entry]:
        """Newest first, and each read only when it is wanted."""
        before = math.inf
        while found := self._select("WHERE type = ? AND seq < ? ORDER BY seq DESC LIMIT 1", kind, before):
            before = found[0].seq
            yield found[0]

    def of_game(self, game: int) -> list[Entry]:
        return self._select("WHERE game = ? ORDER BY seq", game)

    def by_game(self) -> Iterator[Entry]:
        """Every entry, game by game, and each read only when it is wanted."""
        return self._entries("ORDER BY game, seq")

    def at(self, seq: int) -> Entry | None:
        return next(iter(self._select("WHERE seq = ?", seq)), None)

    def games(self, before: int, most: int) -> dict[int, int]:
        """Each game's number, newest first, and the seq of its latest entry."""
        latest = "SELECT max(seq) FROM entries WHERE game = opening.seq"
        query = f"SELECT seq, ({latest}) FROM entries AS opening WHERE type = 'new-game' AND seq < ? ORDER BY 1 DESC"
        return dict(self._run(f"{query} LIMIT ?", before, most))

    def _select(self, clause: str, *values: object) -> list[Entry]:
        return list(self._entries(clause, *values))

    def _entries(self, clause: str, *values: object) -> Iterator[Entry]:
        with self._reporting():
            query = f"SELECT seq, game, CAST(command AS BLOB), source, written FROM entries {clause}"
            for seq, game, command, *rest in self._db.execute(query, values):
                yield Entry(seq, game, _decoded(command), *rest)

    def _identify(self) -> bool:
        """Whether the file is empty. Nothing is written until it is known to be ours."""
        application, version = (self._one(f"PRAGMA {name}") for name in ("application_id", "user_version"))
        empty = not self._one("SELECT count(*) FROM sqlite_master")
        if not empty and application != _APPLICATION_ID:
            raise ForeignFile(f"{self.path} is not a Race Companion journal; move it away or use another --data-dir")
        if version > FORMAT_VERSION:
            kind = ForeignFile if (version ^ FORMAT_VERSION).bit_count() == 1 else StorageError
            raise kind(
                f"{self.path} has format {version}, from a newer Race Companion; this one reads {FORMAT_VERSION}"
            )
        return empty

    def _prepare(self, *, empty: bool) -> None:
        self._db.execute("PRAGMA journal_mode = WAL")
        # NORMAL can lose the last commits when the plug is pulled.
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA cache_size = -256")  # kB; the system has the file cached too
        if empty:
            self._db.executescript(_SCHEMA)

    def _run(self, query: str, *values: object) -> list[Row]:
        with self._reporting():
            return self._db.execute(query, values).fetchall()

    def _one(self, query: str, *values: object) -> Any:
        return next((row[0] for row in self._run(query, *values)), None)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeError, TypeError) as error:
            trouble = self._explained(error)
            if not isinstance(self.trouble, DamagedJournal):
                self.trouble = trouble
            raise trouble from error

    def _explained(self, error: Exception) -> StorageError:
        code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
        if code == "FULL" or (code.startswith(("IOERR", "CANTOPEN")) and free_space(self.path.parent) < _NO_ROOM):
            return StorageError(DISK_FULL, path=self.path)
        if code.startswith(_DISK_TROUBLES) or isinstance(error, sqlite3.ProgrammingError):
            return StorageError(N_("Cannot save {path}: {cause}"), path=self.path, cause=error)
        return DamagedJournal(N_("{path} is damaged: {cause}"), path=self.path, cause=error)


def free_space(folder: Path) -> float:
    return shutil.disk_usage(folder).free if folder.exists() else math.inf


def _decoded(command: bytes) -> dict[str, Any]:
    try:
        return _COMMANDS.decode(command)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return {}
