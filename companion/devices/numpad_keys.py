"""Turns a numpad's Linux key events into the button box's keys. The codes are from linux/input-event-codes.h."""

import math

from companion.controls.controls import ADDRESS, SHUT_DOWN
from companion.devices.debounce import HOLD

# Seconds for the second digit of 10, 11 or 12 to come.
SECOND_DIGIT = 2.0
UP, DOWN = 0, 1  # a key that is held repeats with the value 2

# With NumLock off, some pads send the codes of the navigation keys, and some always send those of the top row.
KEYPAD_DIGITS = dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), "0123456789", strict=True))
TOP_ROW = dict(zip(range(2, 12), "1234567890", strict=True))
_NAVIGATION = dict(zip((110, 107, 108, 109, 105, 106, 102, 103, 104, 111), "012346789.", strict=True))
_SIGNS = {98: "/", 55: "*", 74: "-", 78: "+", 83: ".", 121: ".", 96: "enter", 28: "enter", 14: "backspace"}
_CAPS = KEYPAD_DIGITS | TOP_ROW | _NAVIGATION | _SIGNS
LETTERS = frozenset((*range(16, 26), *range(30, 39), *range(44, 51)))
# Pads type their extra keys, such as = and (, as Alt with digits or Shift with the top row.
_SHIFTS, _ALT_AND_CTRL = {42, 54}, {29, 56, 97, 100}

# What is printed on each key that does something, and the box's key that it is.
MEANINGS = {digit: digit for digit in "23456789"} | {"/": "10", "*": "11", "-": "12"}
MEANINGS |= {"0": "a", "+": "b", ".": "c", "enter": "next", "backspace": "undo"}
# What holding a key does, and after how many seconds. These keys count when they are let go.
_HOLDS = {"0": (ADDRESS, 1.0), ".": (SHUT_DOWN, HOLD)}


class NumpadKeys:
    """One pad's state. NumLock, which some pads press around every digit, means nothing and interrupts nothing."""

    def __init__(self) -> None:
        self._one_at = -math.inf
        self._holding: dict[str, float] = {}
        self._modifiers: set[int] = set()

    @property
    def at_rest(self) -> bool:
        return not self._holding

    def feed(self, code: int, value: int, now: float) -> str | None:
        if code in _SHIFTS | _ALT_AND_CTRL:
            self._modifiers = self._modifiers - {code} if value == UP else self._modifiers | {code}
        if (cap := _CAPS.get(code)) is None:
            return None
        if value == UP:
            return MEANINGS[cap] if self._holding.pop(cap, None) is not None else None
        if value != DOWN or self._modifiers & _ALT_AND_CTRL or (self._modifiers and code in TOP_ROW):
            return None
        after_one, self._one_at = now - self._one_at <= SECOND_DIGIT, -math.inf
        if after_one and cap in ("0", "1", "2"):
            return f"1{cap}"
        if after_one and cap == "backspace":  # it rubs the 1 out, and not the roll before
            return None
        if cap == "1":
            self._one_at = now
        elif cap in _HOLDS:
            self._holding[cap] = now
        else:
            return MEANINGS[cap]
        return None

    def held(self, now: float) -> str | None:
        """What a key means that has now been down for long enough."""
        for cap, since in self._holding.items():
            meaning, seconds = _HOLDS[cap]
            if now - since >= seconds:
                del self._holding[cap]
                return meaning
        return None
