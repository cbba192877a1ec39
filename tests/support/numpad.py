"""A numpad at the far end of a pipe, which gives the kernel's input events."""

import os
import struct

from tests.support.waiting import until

# From linux/input-event-codes.h.
CODES = dict(zip("7894561230.", (71, 72, 73, 75, 76, 77, 79, 80, 81, 82, 83), strict=True))
CODES |= {"/": 98, "*": 55, "-": 74, "+": 78, "enter": 96, "backspace": 14, "numlock": 69, "a": 30, "alt": 56}
CODES |= {"home": 102, "end": 107, "insert": 110, "row-5": 6, "return": 28, "b": 48, "esc": 1}
UP, DOWN, REPEAT = 0, 1, 2


def events(key, *values, at=0):
    """Each with the scan code before it and the report after it, as a USB keyboard's come."""
    return b"".join(
        struct.pack("llHHi", int(at), int(at % 1 * 1e6), *event)
        for value in values
        for event in ((4, 4, 7), (1, CODES[key], value), (0, 0, 0))
    )


class Pad:
    def __init__(self, path):
        self.path = path
        os.mkfifo(path)

    def send(self, data):
        def opened():
            try:
                return [os.open(self.path, os.O_WRONLY | os.O_NONBLOCK)]
            except OSError:  # nobody reads it yet
                return None

        [pipe] = until(opened)
        os.write(pipe, data)
        os.close(pipe)

    def tap(self, *keys):
        self.send(b"".join(events(str(key), DOWN, UP) for key in keys))
