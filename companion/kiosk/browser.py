"""Chromium, on the whole screen of the compositor cage."""

import json
import os
import struct
import subprocess
from contextlib import AbstractContextManager
from pathlib import Path

from companion.system.programs import run_program, running

_CHROMIUM = (
    *("chromium", "--kiosk", "--ozone-platform=wayland", "--no-first-run", "--noerrdialogs", "--password-store=basic"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions"),
    # The profile is in memory. The companion plays the sound.
    *("--disk-cache-size=8000000", "--mute-audio", "--log-level=3"),
)
# A bubble that offers to translate would wait for a click.
_PREFERENCES = {"translate": {"enabled": False}}
# An Xcursor file of one clear pixel: the header, its table of contents, and the image.
_IMAGE = 0xFFFD0002
_NO_POINTER = struct.pack("<4s3I 3I 9I I", b"Xcur", 16, 0x10000, 1, _IMAGE, 24, 28, 36, _IMAGE, 24, 1, 1, 1, 0, 0, 0, 0)


def browser(url: str, scratch: Path) -> AbstractContextManager[subprocess.Popen[bytes]]:
    """All that it writes goes to `scratch`, so each start is a first one, and no power cut can spoil the next."""
    files = {"profile/Default/Preferences": json.dumps(_PREFERENCES).encode()}
    # HDMI's remote control and many numpads pose as mice, and would leave an arrow in the middle of the race.
    files |= {f"icons/default/cursors/{name}": _NO_POINTER for name in ("default", "left_ptr")}
    for name, content in files.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_bytes(content)
    environment = os.environ | {"HOME": str(scratch), "XCURSOR_PATH": str(scratch / "icons")}
    # On a small machine Debian's Chromium shares its frames through temporary files, which must not be on the card.
    environment["TMPDIR"] = "/dev/shm"
    return running("cage", [*_cage(), *_CHROMIUM, f"--user-data-dir={scratch / 'profile'}", url], env=environment)


def _cage() -> list[str]:
    """-s lets Ctrl+Alt+F1 through to the console. -m last keeps the picture to one TV, and crashes Bookworm's cage."""
    bookworms = (run_program(["cage", "-v"]) or "").strip().endswith(" 0.1.4")
    return ["cage", "-d", "-s", *(() if bookworms else ("-m", "last")), "--"]
