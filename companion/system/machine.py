"""What the companion is running on."""

from pathlib import Path

MODEL = Path("/proc/device-tree/model")


def on_a_pi() -> bool:
    return MODEL.exists() and b"Raspberry Pi" in MODEL.read_bytes()
