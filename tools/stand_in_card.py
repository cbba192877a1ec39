"""Stands in for aplay and its sound card: takes samples at the card's pace, and notes when each would be heard.

It is run with aplay's own arguments, and writes to the file that STAND_IN_CARD names.
"""

import os
import struct
import sys
import time
from pathlib import Path

_TIME = struct.Struct("<d")


def heard(path: Path, period: int = 110) -> list[tuple[float, bytes]]:
    """Each period's samples, and when by the monotonic clock the first of them came out."""
    data, size = path.read_bytes() if path.exists() else b"", _TIME.size + 2 * period
    return [
        (_TIME.unpack_from(data, at)[0], data[at + _TIME.size : at + size])
        for at in range(0, len(data) - size + 1, size)
    ]


def main() -> None:
    rate, period_time, buffer_time = (int(sys.argv[sys.argv.index(flag) + 1]) for flag in ("-r", "-F", "-B"))
    period, buffer, due = rate * period_time // 1_000_000, buffer_time / 1e6, 0.0
    with Path(os.environ["STAND_IN_CARD"]).open("ab", buffering=0) as record:
        while True:
            samples = b""
            while len(samples) < 2 * period:
                if not (more := os.read(0, 2 * period - len(samples))):
                    return
                samples += more
            due = max(due, time.monotonic())  # a card that has run dry starts again
            time.sleep(max(0, due + period / rate - buffer - time.monotonic()))
            record.write(_TIME.pack(due) + samples)
            due += period / rate


if __name__ == "__main__":
    main()
