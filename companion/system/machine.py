"""What the companion is running on."""

from importlib.util import find_spec
from pathlib import Path

MODEL = Path("/proc/device-tree/model")
# systemd-timesyncd makes the folder at boot, and the file once a time server has answered.
CLOCK_SET = Path("/run/systemd/timesync/synchronized")


def on_a_pi() -> bool:
    return MODEL.exists() and b"Raspberry Pi" in MODEL.read_bytes()


def knows_the_date() -> bool:
    """A Pi has no battery for its clock, and goes on from the time at which it was shut down."""
    return not CLOCK_SET.parent.exists() or CLOCK_SET.exists() or not on_a_pi()


def may_have_a_header() -> bool:
    """For keys and a display. Their libraries are installed only on Linux."""
    return bool(find_spec("gpiozero"))
