"""All games and settings as one file: gzipped JSON lines, a heading and then a line for each entry of the journal."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import IO, Annotated, Any

import msgspec

from companion.errors import N_, BadInput, StorageError
from companion.storage.backup import BACKUP, JOURNAL, move_to_own_folder
from companion.storage.data_folder import DAMAGED, mark
from companion.storage.journal import Journal, Row

FORMAT = 1
MAX_BYTES = 40_000_000
TOO_LARGE = N_("This is larger than the limit of 40 MB.")
_MAX_UNPACKED, _MAX_LINE = 500_000_000, 1_000_000
_BATCH = 500
_KIND = "race-companion-backup"
# A journal that is being read from such a file, and one that waits to take over at the next start.
DRAFT, _INCOMING = "incoming.draft", "incoming.sqlite"

_Number = Annotated[int, msgspec.Meta(ge=1, le=10**9)]
_Seconds = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]
_ROW = msgspec.json.Decoder(tuple[_Number, str, _Number, str, str, str, _Seconds])


class _Kind(msgspec.Struct):
    kind: str
    format: int


class _Heading(_Kind):
    entries: _Number
    settings: dict[str, Any]


def write_archive(target: IO[bytes], folder: Path, settings: dict[str, Any]) -> None:
    with closing(Journal(folder / JOURNAL, read_only=True)) as journal, gzip.GzipFile("", "wb", 5, target) as packed:
        length = journal.length
        packed.write(msgspec.json.encode(_Heading(_KIND, FORMAT, length, settings)) + b"\n")
        for first in range(1, length + 1, _BATCH):
            rows = journal.rows(first, min(_BATCH, length + 1 - first))
            lines = [(*row[:4], row[4].decode(errors="replace"), *row[5:]) for row in rows]
            packed.write(msgspec.json.Encoder().encode_lines(lines))


def read_archive(source: IO[bytes], folder: Path) -> dict[str, Any]:
    """Writes its games to the folder's draft, and returns its settings, which are yet to be checked."""
    drop_draft(folder)
    lines = _lines(source)
    try:
        first = next(lines, b"")
        kind = msgspec.json.decode(first, type=_Kind)
    except (EOFError, zlib.error):  # it began as one
        raise damaged() from None
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        kind = None
    if kind is None or kind.kind != _KIND:
        raise BadInput(N_("This is not a file of Race Companion's games and settings."))
    if kind.format > FORMAT:
        raise BadInput(N_("This file is from a newer Race Companion. Upgrade this one first."))
    try:
        heading = msgspec.json.decode(first, type=_Heading)
        with closing(Journal(folder / DRAFT)) as journal:
            rows = _rows(lines, heading.entries)
            while batch := list(islice(rows, _BATCH)):
                journal.add(batch)
            journal.fold_log()
    except (OSError, EOFError, zlib.error, ValueError, RecursionError, msgspec.DecodeError):
        raise damaged() from None
    return heading.settings


def damaged() -> BadInput:
    return BadInput(N_("This file is damaged or cut short. Nothing has been changed."))


def drop_draft(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(f"{DRAFT}*"):
            draft.unlink()


def accept_draft(folder: Path) -> None:
    try:
        (folder / DRAFT).replace(folder / _INCOMING)
    except OSError as error:
        raise StorageError(N_("Cannot save {path}: {cause}"), path=folder, cause=error.strerror) from None


def take_incoming(folder: Path) -> None:
    """Puts an accepted draft in the journal's place, before that is opened. If interrupted, it can be done again."""
    if (folder / _INCOMING).exists():
        for name in (JOURNAL, BACKUP):  # the old backup would else fill the old games in again
            if (folder / name).exists():
                move_to_own_folder(folder / name)
        mark(folder / DAMAGED, False)
        (folder / _INCOMING).rename(folder / JOURNAL)


def _lines(source: IO[bytes]) -> Iterator[bytes]:
    """A line that is too long comes in pieces, none of which is JSON."""
    with gzip.GzipFile(fileobj=source, mode="rb") as packed:
        while line := packed.readline(_MAX_LINE):
            if packed.tell() > _MAX_UNPACKED:
                raise BadInput(N_("Unpacked, this is larger than the limit of 500 MB."))
            yield line


def _rows(lines: Iterator[bytes], expected: int) -> Iterator[Row]:
    count = 0
    for count, line in enumerate(lines, 1):
        row = _ROW.decode(line)
        if row[0] != count or row[2] > count or count > expected:
            raise damaged()
        yield row
    if count != expected:
        raise damaged()
