"""The file of Save all: gzipped JSON lines. A heading, then the journal's rows, then the carried files in pieces."""

import gzip
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path, PurePath
from typing import IO, Annotated, Any
from urllib.parse import quote, unquote

import msgspec

from companion.errors import N_, BadInput, DamagedJournal, Overrulable, StorageError
from companion.storage.backup import JOURNAL
from companion.storage.data_folder import LEARNT, saving
from companion.storage.journal import Journal, Row, free_space

FORMAT = 2
# What is carried beside the games: the camera's knowledge and focus, and the owner's recordings.
CARRIED = (*LEARNT, "sounds/*", "sounds/*/*")
MAX_FILES, MAX_FILE_BYTES = 10_000, 50_000_000
_MAX_LINE, _PIECE = 1_000_000, 300_000
# Bytes that the rows may take, and how many more for each. Real ones average under 200.
_ROWS_BUDGET, _PER_ROW = 20_000_000, 2000
_SPARE_SPACE = 20_000_000
_BATCH = 2000
_KIND = "race-companion-backup"
_GZIP = 16 + zlib.MAX_WBITS

_ROW = msgspec.json.Decoder(tuple[int, str, int, str, str, str, float])
_FILE_PIECE = msgspec.json.Decoder(tuple[str, bytes])


class Doubtful(BadInput, Overrulable):
    """A file that is whole, but holds what no sound companion stores. Its owner may still want it as it is."""


class _Kind(msgspec.Struct):
    kind: str
    format: int


class _Heading(_Kind):
    entries: Annotated[int, msgspec.Meta(ge=1, le=10**9)]
    settings: dict[str, Any]


@dataclass(frozen=True)
class Files:
    """By their paths within a data folder. What is `left_out` cannot be read, or is beyond a limit."""

    carried: list[PurePath]
    left_out: list[PurePath]

    @classmethod
    def of(cls, folder: Path) -> "Files":
        files = cls([], [])
        for path in sorted(path for pattern in CARRIED for path in folder.glob(pattern)):
            if _is_carried(name := path.relative_to(folder)) and not os.path.isdir(path):  # noqa: PTH112 - never raises
                fits = os.access(path, os.R_OK) and path.is_file() and path.stat().st_size <= MAX_FILE_BYTES
                (files.carried if fits and len(files.carried) < MAX_FILES else files.left_out).append(name)
        return files


def pack(journal: Path, home: Path, settings: dict[str, Any]) -> Iterator[bytes]:
    """Made as it is sent, so that it needs no room on a disk that may be full or failing."""
    packer = zlib.compressobj(5, wbits=_GZIP)
    for lines in _saved_lines(journal, home, settings):
        if packed := packer.compress(msgspec.json.Encoder().encode_lines(lines)):
            yield packed
    yield packer.flush()


def _saved_lines(path: Path, home: Path, settings: dict[str, Any]) -> Iterator[list[Any]]:
    with closing(Journal(path, read_only=True)) as journal:
        length = journal.length
        yield [_Heading(_KIND, FORMAT, length, settings)]
        for first in range(1, length + 1, _BATCH):
            rows = journal.rows(first, min(_BATCH, length + 1 - first))
            yield [(*row[:4], row[4].decode(errors="replace"), *row[5:]) for row in rows]
    for name in Files.of(home).carried:
        with saving(home / name), (home / name).open("rb") as file:
            for _ in range(0, max(1, os.fstat(file.fileno()).st_size), _PIECE):
                yield [(quote(name.as_posix(), errors="surrogateescape"), file.read(_PIECE))]


def unpack(source: IO[bytes], folder: Path, *, as_it_is: bool) -> dict[str, Any]:
    """Fills an empty folder, with one line in memory at a time. Returns the settings, which are yet to be checked."""
    lines = _lines(source)
    first = next(lines, b"")
    try:
        kind = msgspec.json.decode(first, type=_Kind)
    except (ValueError, RecursionError, msgspec.DecodeError):
        kind = None
    if kind is None or kind.kind != _KIND:
        raise _foreign()
    if kind.format > FORMAT:
        raise BadInput(N_("This file is from a newer Race Companion. Upgrade this one first."))
    try:
        heading = msgspec.json.decode(first, type=_Heading)
        rows = _rows(islice(lines, heading.entries), as_it_is=as_it_is)
        with closing(Journal(folder / JOURNAL)) as journal:
            for end in range(_BATCH, heading.entries + _BATCH, _BATCH):
                _require_room(folder)
                journal.add(islice(rows, _BATCH))
                if journal.length != min(end, heading.entries):
                    raise damaged()
            journal.fold_log()
        _write_files(map(_FILE_PIECE.decode, lines), folder)
    except (ValueError, OverflowError, RecursionError, msgspec.DecodeError, DamagedJournal):
        raise damaged() from None
    _require_room(folder)
    return heading.settings


def damaged() -> BadInput:
    return BadInput(N_("This file is damaged or cut short. Nothing has been changed."))


def _foreign() -> BadInput:
    return BadInput(N_("This is not a file of Race Companion's games and settings."))


def _lines(source: IO[bytes]) -> Iterator[bytes]:
    """A line that is too long comes in pieces, none of which is JSON. The checksum is compared after the last."""
    line = b""
    try:
        with gzip.GzipFile(fileobj=source, mode="rb") as packed:
            while line := packed.readline(_MAX_LINE):
                yield line
    except (OSError, EOFError, zlib.error) as error:
        raise _foreign() if isinstance(error, gzip.BadGzipFile) and not line else damaged() from None


def _rows(lines: Iterable[bytes], *, as_it_is: bool) -> Iterator[Row]:
    budget = _ROWS_BUDGET
    for seq, line in enumerate(lines, 1):
        if (budget := budget + _PER_ROW - len(line)) < 0 and not as_it_is:
            raise Doubtful(N_("The entries in this file are far larger than those of real games."))
        if (row := _ROW.decode(line))[0] != seq:
            raise damaged()
        yield row


def _write_files(pieces: Iterable[tuple[str, bytes]], folder: Path) -> None:
    for count, (quoted, own) in enumerate(groupby(pieces, lambda piece: piece[0]), 1):
        name = PurePath(unquote(quoted, errors="surrogateescape"))
        with saving(name):
            if count > MAX_FILES or not _is_carried(name) or (folder / name).exists():
                raise damaged()
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                for _, data in own:
                    _require_room(folder)
                    file.write(data)
                    if file.tell() > MAX_FILE_BYTES:
                        raise damaged()
                file.flush()
                os.fsync(file.fileno())


def _is_carried(name: PurePath) -> bool:
    """So a file can never name a secret, a program or a place outside the folder."""
    fits = any(name.match(pattern) and len(name.parts) == len(PurePath(pattern).parts) for pattern in CARRIED)
    return fits and not any(part.startswith(".") for part in name.parts)


def _require_room(folder: Path) -> None:
    """Also for the backup that the journal will get, and for play."""
    if free_space(folder) < (folder / JOURNAL).stat().st_size + _SPARE_SPACE:
        raise StorageError(N_("The disk has too little room for this file. Nothing has been changed."))
