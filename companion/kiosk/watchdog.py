"""Decides when the kiosk ends: its TV has gone, or its page has."""

from collections.abc import Callable

# Seconds. A TV drops the line for a moment when it changes input or wakes.
TV_AWAY = 10.0
# Seconds in which a running companion has not heard from the page: before it ever has, and after.
FIRST_SILENCE, LATER_SILENCE = 120.0, 10.0


class Watchdog:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._tv_seen = self._page_excused = clock()
        self._patience = FIRST_SILENCE

    def reason_to_end(self, has_tv: bool, condition: str | None) -> str | None:
        """`condition` is the TV's in the companion's health, or None while the companion does not answer."""
        now = self._clock()
        if has_tv:
            self._tv_seen = now
        if condition == "ok":
            self._patience = LATER_SILENCE
        if condition not in ("starting", "fault"):
            self._page_excused = now
        if now - self._tv_seen >= TV_AWAY:
            return "The TV has gone."
        # A page that has crashed, or a browser's own error page, would stay up all evening.
        return "The page has stopped." if now - self._page_excused >= self._patience else None
