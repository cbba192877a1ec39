"""Turns closed contacts into key presses, for a numpad and the header alike. firmware/keypad.py does the same."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from companion.controls.controls import ADMIT, SHUT_DOWN

# Seconds that a contact must be closed to count, and open before it can count again.
PRESS, RELEASE = 0.008, 0.030

# Keys that are held down, with the key that they then are, and after how many seconds.
Held = Mapping[frozenset[str], tuple[str, float]]
HELD: Held = {frozenset("c"): (SHUT_DOWN, 3.0), frozenset("ab"): (ADMIT, 1.0)}


class Edge(NamedTuple):
    key: str
    down: bool
    at: float


class Press(NamedTuple):
    key: str
    at: float


class Debouncer:
    """Each key goes down and up once, however its contact bounces.

    Keys that are `stuck` down at the start count only once they have been let go. Else C would end every boot.
    """

    def __init__(self, press: float = PRESS, stuck: Set[str] = frozenset()) -> None:
        self.stuck, self._down, self._press = set(stuck), set(stuck), press
        self._changing: dict[str, float] = {}

    @property
    def at_rest(self) -> bool:
        return self._down <= self.stuck and not self._changing

    def feed(self, closed: Set[str], now: float) -> list[Edge]:
        self._changing = {key: self._changing.get(key, now) for key in sorted(closed ^ self._down)}
        edges = []
        for key, since in sorted(self._changing.items(), key=lambda change: change[1]):
            if key not in closed and now - since >= RELEASE:
                edges += self.let_go(key, since)
            elif key in closed and now - since >= self._press:
                del self._changing[key]
                self._down.add(key)
                edges.append(Edge(key, True, since))
        return edges

    def let_go(self, key: str, at: float) -> list[Edge]:
        """The key is up for certain."""
        edges = [Edge(key, False, at)] if key in self._down - self.stuck else []
        self._changing.pop(key, None)
        self._down.discard(key)
        self.stuck.discard(key)
        return edges


class Holds:
    """Tells a tap from a hold. A key that can be held counts once it is let go, or another is pressed.

    Keys that are held together, and let go too soon, count as nothing.
    """

    def __init__(self, meanings: Held = HELD) -> None:
        self._meanings = meanings
        self._down: set[str] = set()
        self._undecided: frozenset[str] = frozenset()
        self._since = 0.0

    def feed(self, edge: Edge) -> list[Press]:
        key, down, at = edge
        presses = self.held(at)
        tap = [Press(alone, self._since) for alone in self._undecided if len(self._undecided) == 1]
        if not down:
            self._down.discard(key)
            if key not in self._undecided:
                return presses
            self._undecided = frozenset()
            return presses + tap
        if not any(key in keys for keys in self._meanings):
            self._undecided = frozenset()
            return [*presses, *tap, Press(key, at)]
        self._down.add(key)
        together = frozenset(self._down) in self._meanings
        self._undecided, self._since = frozenset(self._down if together else [key]), at
        return presses if together else presses + tap

    def held(self, now: float) -> list[Press]:
        """What the keys mean, if they have now been down for long enough."""
        if (meaning := self._meanings.get(self._undecided)) and now - self._since >= meaning[1]:
            self._undecided = frozenset()
            return [Press(meaning[0], self._since + meaning[1])]
        return []


class Keypad:
    """The sixteen keys, scanned every few milliseconds."""

    def __init__(self, stuck: Set[str] = frozenset()) -> None:
        self.contacts, self._holds = Debouncer(stuck=stuck), Holds()

    def feed(self, closed: Set[str], now: float) -> list[Press]:
        presses = [press for edge in self.contacts.feed(closed, now) for press in self._holds.feed(edge)]
        return presses + self._holds.held(now)
