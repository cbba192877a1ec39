"""What a strip shows just now, and when its next frame is due."""

import math

from companion.languages import translations
from companion.lights.arrangement import Arrangement
from companion.lights.frame import as_frame, race_picture, ruler_picture
from companion.lights.pixels import DARK, Picture
from companion.lights.timing import FALLING_ASLEEP, UNUSED, Instant
from companion.table.reruns import Reruns
from companion.table.table import Table
from companion.timed_mode import TimedMode

# Seconds between frames while the picture moves, and between looks at one that stands still.
FRAME_GAP = 1 / 40
STILL_GAP = 1 / 8
# A picture counts as moving for this long after it has changed, so that a pause in a rhythm does not slow the rate.
_SETTLING = 0.6


class Painter:
    """One strip's frames: the race, the ruler while the host lines it up, or darkness once nobody plays.

    The next frame is `due` on a fixed beat, however long this one takes to draw and send. Whatever happens at the
    table is drawn at once, without waiting for that.
    """

    def __init__(self, table: Table, reruns: Reruns, lining_up: TimedMode, strip: Arrangement) -> None:
        self.table, self.reruns, self._lining_up, self.strip = table, reruns, lining_up, strip
        self.picture: Picture = []  # of the latest frame
        self._frame, self._changed = b"", -math.inf
        self._seq, self._used = table.snapshot.seq, table.clock()
        self.gap, self.due = FRAME_GAP, -math.inf

    def wake(self) -> None:
        self._used = self.due = self.table.clock()

    @property
    def wait(self) -> float:
        """Seconds until the next frame."""
        return max(0, self.due - self.table.clock())

    def frame(self, milliamps: int | None = None, *, dimmer: float = 1.0) -> bytes:
        shown, now = self.reruns.shown, self.table.clock()
        if shown.seq != self._seq or self.reruns.steps.value or self._lining_up.held:
            self._seq, self._used = shown.seq, now
        awake = min(1, 1 - (now - self._used - UNUSED) / FALLING_ASLEEP)
        if awake <= 0:
            self.picture = [DARK] * math.prod(self.strip.shape)
        elif self._lining_up.held:
            self.picture = ruler_picture(shown.track, self.strip)
        else:
            instant = Instant.of(shown, now, translations(shown.preferences.language), self.strip.shape[0])
            self.picture = race_picture(instant, self.strip)
        frame = as_frame(self.picture, self.strip, awake * dimmer, milliamps)
        if frame != self._frame:
            self._frame, self._changed = frame, now
        self.gap = FRAME_GAP if now - self._changed < _SETTLING else STILL_GAP
        self.due = (math.floor(now / self.gap + 0.01) + 1) * self.gap
        return frame
