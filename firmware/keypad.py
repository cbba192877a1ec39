"""Scans and debounces the 4x4 key matrix, by the same rules as companion/devices/debounce.py."""

import board
from machine import Pin

# A key must be down this long to count, and up this long before it can count again.
PRESS_MS = 8
RELEASE_MS = 30
_A, _B, _C = 1 << 12, 1 << 13, 1 << 14
# Keys that are held down, a bit for each, with the key that they then are, and after how many milliseconds.
HELD = {_C: (16, 3000), _A | _B: (17, 1000)}
_CAN_BE_HELD = _A | _B | _C


class Keypad:
    def __init__(self) -> None:
        # Keys pull to ground, because Pico 2 inputs can latch with pull-downs. Open drain keeps two keys from
        # shorting one row to another.
        self._rows = [Pin(pin, Pin.OPEN_DRAIN, value=1) for pin in board.ROW_PINS]
        self._columns = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in board.COLUMN_PINS]
        self._count = len(self._rows) * len(self._columns)
        self._down = self._read() or 0  # a key that is stuck from the start is no press
        self._changing: dict[int, int] = {}
        self._holding = self._undecided = self._since = 0

    def scan(self) -> list[int]:
        """The keys that have just been pressed, numbered row by row from 0."""
        closed = self._read()
        if self._undecided in HELD and board.since(self._since) >= HELD[self._undecided][1]:
            held, self._undecided = self._undecided, 0
            return [HELD[held][0]]
        if closed is None or (closed == self._down and not self._changing):
            return []
        pressed = []
        for key in range(self._count):
            bit = 1 << key
            if closed & bit == self._down & bit:
                self._changing.pop(key, None)
            elif key not in self._changing:
                self._changing[key] = board.now()
            elif board.since(self._changing[key]) >= (PRESS_MS if closed & bit else RELEASE_MS):
                del self._changing[key]
                self._down ^= bit
                pressed += self._moved(key)
        return pressed

    def _moved(self, key: int) -> list[int]:
        """A key that can be held counts once it is let go, or another is pressed."""
        bit = 1 << key
        tap = [alone for alone in range(self._count) if self._undecided == 1 << alone]
        if not self._down & bit:
            self._holding &= ~bit
            if not self._undecided & bit:
                return []
            self._undecided = 0
            return tap
        if not bit & _CAN_BE_HELD:
            self._undecided = 0
            return tap + [key]  # noqa: RUF005 - MicroPython cannot unpack into a list
        self._holding |= bit
        together = self._holding in HELD
        self._undecided, self._since = self._holding if together else bit, board.now()
        return [] if together else tap

    def _read(self) -> int | None:
        """A bit for each closed key. None if three keys make a fourth look closed, as they do without diodes."""
        closed = 0
        earlier: list[int] = []
        for index, row in enumerate(self._rows):
            row.value(0)
            board.settle()
            bits = 0
            for place, column in enumerate(self._columns):
                if not column.value():
                    bits |= 1 << place
            row.value(1)
            for other in earlier:
                shared = other & bits
                if shared & (shared - 1):
                    return None
            earlier.append(bits)
            closed |= bits << (index * len(self._columns))
        return closed
