"""Reads a text file as people's editors and spreadsheets save it."""

import sys
from contextlib import suppress
from pathlib import Path

from companion.errors import N_, BadField, BadInput, Message

MAX_BYTES = 1_000_000
_ENCODINGS = ("utf-16", "utf-32", "cp1252", "cp1250")


def display_name(name: str) -> str:
    return "standard input" if name == "-" else name


def read_text(name: str) -> str:
    """The text of a file, or of standard input for `-`, with plain line ends."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{display_name(name)}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise BadInput(N_("{file} is larger than the limit of 1,000,000 bytes."), file=display_name(name))
    try:
        return as_text(data, display_name(name))
    except BadField as error:
        raise BadInput("{file}: {problem}", file=error.field, problem=error.message) from None


def as_text(data: bytes, name: str) -> str:
    text = _decode(data)
    if text is None or "\0" in text:
        raise BadField(name, Message(N_("This is not a text file. Save it as UTF-8 text.")))
    # Ctrl-Z ends files from old Windows tools.
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _decode(data: bytes) -> str | None:
    # UTF-8 needs no guess. chardet would keep 25 MB of models for it, and take a title like "OTTO" for a font file.
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    try:
        return data.decode(encoding) if encoding else None
    except UnicodeDecodeError:
        return None
