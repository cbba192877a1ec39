"""Reads a text file as people's editors and spreadsheets save it."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from companion.errors import N_, BadField, BadInput, Message

MAX_BYTES = 1_000_000
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# For a file that belongs to no table, and so has no language.
_WINDOWS = ("cp1252", "cp1250")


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


def as_text(data: bytes, name: str, encodings: Sequence[str] = _WINDOWS) -> str:
    """The file is in Unicode, or in one of these."""
    import chardet  # slow to load

    encoding = chardet.detect(data, include_encodings=(*_UNICODE, *encodings), max_bytes=MAX_BYTES)["encoding"]
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise BadField(name, Message(N_("This is not a text file. Save it as UTF-8 text.")))
    # Ctrl-Z ends files from old Windows tools, and a code fence comes with text that is copied from a chat.
    return re.sub(r"(?m)^```[a-z]*$", "", text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a"))
