"""Turns a numpad's Linux key events into the button box's keys. The codes are from linux/input-event-codes.h."""

import math
from collections.abc import Callable

from companion.controls.controls import ADDRESS, TYPING
from companion.devices.debounce import HELD, Debouncer, Edge, Held, Holds, Press

# Seconds for the second digit of 10, 11 or 12 to come.
SECOND_DIGIT = 2.0
# Seconds without a key that end the typing of words: for the number block, and for the rest of the keyboard.
WORDS_PAUSE, WORDS_OVER = 5.0, 60.0
# A pad reports once a millisecond at most. Events of one key that are closer than this are a program's, and no bounce.
_QUICKEST = 0.0005
UP, DOWN = 0, 1  # a key that is held repeats with the value 2

# With NumLock off, some pads send the codes of the navigation keys, and some always send those of the top row.
KEYPAD_DIGITS = dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), "0123456789", strict=True))
TOP_ROW = dict(zip(range(2, 12), "1234567890", strict=True))
_NAVIGATION = dict(zip((110, 107, 108, 109, 105, 106, 102, 103, 104, 111), "012346789.", strict=True))
_SIGNS = {98: "/", 55: "*", 74: "-", 78: "+", 83: ".", 121: ".", 96: "enter", 28: "enter", 14: "backspace"}
_CAPS = KEYPAD_DIGITS | TOP_ROW | _NAVIGATION | _SIGNS
_NUMBER_BLOCK, _ESCAPE = {*KEYPAD_DIGITS, 98, 55, 74, 78, 83, 121, 96}, 1
LETTERS = frozenset((*range(16, 26), *range(30, 39), *range(44, 51)))
# Pads type their extra keys, such as = and (, as Alt with digits or Shift with the top row.
_SHIFTS, _ALT_AND_CTRL = {42, 54}, {29, 56, 97, 100}

# What is printed on each key that does something, and the box's key that it is.
MEANINGS = {digit: digit for digit in "23456789"} | {"/": "10", "*": "11", "-": "12"}
MEANINGS |= {"0": "a", "+": "b", ".": "c", "enter": "next", "backspace": "undo"}
_HELD: Held = {**HELD, frozenset("a"): (ADDRESS, 1.0)}


class _Words:
    """Whether somebody is typing words. A stray letter beside the number block leaves that block in play."""

    def __init__(self) -> None:
        self._letters: set[int] = set()
        self._last = -math.inf

    def include(self, code: int, now: float) -> bool:
        """Whether the key that has just gone down is a part of them."""
        pause, self._last = now - self._last, now
        a_word = len(self._letters) > 1 and pause < WORDS_PAUSE
        if code == _ESCAPE or pause >= WORDS_OVER or (code in _NUMBER_BLOCK and not a_word):
            self._letters.clear()
        if code in LETTERS:
            self._letters.add(code)
        return bool(self._letters)


class NumpadKeys:
    """One pad's state. NumLock, which some pads press around every digit, means nothing and interrupts nothing."""

    def __init__(self, takes_ones: Callable[[], bool] = lambda: False) -> None:
        """While `takes_ones` says so, 1 counts at once, and begins no total of two digits."""
        self._takes_ones = takes_ones
        # The pad's own chip has kept out noise, so a press counts at once.
        self._contacts, self._holds, self._words = Debouncer(press=0), Holds(_HELD), _Words()
        self._closed: set[str] = set()
        self._changed: dict[str, float] = {}
        self._modifiers: set[int] = set()
        self._one_at = self._told_at = -math.inf

    @property
    def at_rest(self) -> bool:
        return self._contacts.at_rest

    def feed(self, code: int, value: int, now: float) -> list[Press]:
        """An event, and when it happened."""
        presses, cap = self.wait(now), _CAPS.get(code)
        if code in _SHIFTS | _ALT_AND_CTRL:
            self._modifiers = self._modifiers - {code} if value == UP else self._modifiers | {code}
        if value == DOWN and self._words.include(code, now):
            self._one_at = -math.inf
            if cap and now - self._told_at >= WORDS_PAUSE:
                self._told_at = now
                presses.append(Press(TYPING, now))
            return presses
        shifted = self._modifiers & _ALT_AND_CTRL or (self._modifiers and code in TOP_ROW)
        if cap and (value == UP or (value == DOWN and not shifted)):
            presses += self._change(cap, now, closed=value == DOWN)
        return presses

    def wait(self, now: float) -> list[Press]:
        """What has come of the keys by now, with no further event."""
        return self._join(self._contacts.feed(self._closed, now)) + self._holds.held(now)

    def _change(self, cap: str, now: float, *, closed: bool) -> list[Press]:
        by_a_program = now - self._changed.get(cap, -math.inf) < _QUICKEST or (closed and cap in self._closed)
        presses = self._join(self._contacts.let_go(cap, now)) if by_a_program else []
        self._closed = self._closed | {cap} if closed else self._closed - {cap}
        self._changed[cap] = now
        return presses + self.wait(now)

    def _join(self, edges: list[Edge]) -> list[Press]:
        presses = []
        for cap, down, at in edges:
            key = self._meaning(cap, at) if down else MEANINGS.get(cap)
            presses += self._holds.feed(Edge(key, down, at)) if key else []
        return presses

    def _meaning(self, cap: str, now: float) -> str | None:
        after_one, self._one_at = now - self._one_at <= SECOND_DIGIT, -math.inf
        if after_one and cap in ("0", "1", "2"):
            return f"1{cap}"
        if after_one and cap == "backspace":  # it rubs the 1 out, and not the roll before
            return None
        if cap == "1" and self._takes_ones():
            return cap
        if cap == "1":
            self._one_at = now
        return MEANINGS.get(cap)
