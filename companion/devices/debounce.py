"""Turns the contacts that are closed into key presses, as the box's firmware does."""

from collections.abc import Set

from companion.controls.controls import SHUT_DOWN

# Seconds that a key must be down to count, up before it can count again, and held to shut the Pi down.
PRESS, RELEASE, HOLD = 0.008, 0.030, 3.0


class Debouncer:
    """Keys that are `stuck` down at the start count only once they have been let go. Else C would end every boot."""

    def __init__(self, stuck: Set[str] = frozenset()) -> None:
        self.stuck = set(stuck)
        self._down: dict[str, float] = {}
        self._changing: dict[str, float] = {}
        self._held = False

    @property
    def at_rest(self) -> bool:
        return not self._down and not self._changing

    def feed(self, closed: Set[str], now: float) -> list[str]:
        """C counts when it is let go, because only then is it known not to be held."""
        self.stuck &= closed
        closed = closed - self.stuck
        self._changing = {key: self._changing.get(key, now) for key in sorted(closed ^ self._down.keys())}
        pressed = []
        for key, since in list(self._changing.items()):
            if now - since < (PRESS if key in closed else RELEASE):
                continue
            del self._changing[key]
            if key in closed:
                self._down[key] = now
                pressed += [key] if key != "c" else []
            else:
                del self._down[key]
                if key == "c":
                    pressed += [] if self._held else [key]
                    self._held = False
        if "c" in closed and not self._held and now - self._down.get("c", now) >= HOLD:
            self._held = True
            pressed.append(SHUT_DOWN)
        return pressed
