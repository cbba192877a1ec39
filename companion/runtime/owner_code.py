"""The host code that the owner has written in a file on the card's boot drive."""

import os
from pathlib import Path

from companion.errors import N_, BadInput, Message
from companion.settings import HostCode
from companion.textfile import read_text
from companion.validation import convert

FILE = Path("/boot/firmware/race-companion/host-code.txt")
_ONE_CODE = N_("{file} is not used. Write one line in it, of 4 to 200 plain ASCII characters.")


def owner_code() -> tuple[str | None, Message | None]:
    """The code, or what is wrong with the file. Guests see the complaint, so it quotes nothing."""
    # Notepad adds an ending of its own where Windows hides the one that was typed.
    for path in (FILE, FILE.with_name(f"{FILE.name}.txt")):
        try:
            text = read_text(str(path)) if os.access(path, os.F_OK) else ""
        except BadInput as error:
            return None, error.message
        if lines := [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]:
            try:
                return convert("\n".join(lines), HostCode), None
            except BadInput:
                return None, Message(_ONE_CODE, {"file": path.name})
    return None, None
