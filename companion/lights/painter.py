"""What a strip shows just now: the race, or the ruler while the host lines it up."""

import math

from companion.lights.arrangement import Arrangement
from companion.lights.frame import CELEBRATION, draw, ruler
from companion.table.reruns import Reruns
from companion.table.table import Table
from companion.timed_mode import TimedMode

# Seconds between frames while the picture moves, and between looks at one that stands still.
FRAME_GAP = 1 / 40
STILL_GAP = 1 / 8


class Painter:
    """One strip's frames. `gap` is the wait until the next, unless something happens at the table."""

    def __init__(self, table: Table, reruns: Reruns, lining_up: TimedMode, strip: Arrangement) -> None:
        self.table, self.reruns, self._lining_up, self._strip = table, reruns, lining_up, strip
        self._frame, self._changed = b"", -math.inf
        self.gap = FRAME_GAP

    def frame(self) -> bytes:
        shown, now = self.reruns.shown, self.table.clock()
        frame = ruler(shown, self._strip) if self._lining_up.held else draw(shown, now, self._strip)
        if frame != self._frame:
            self._frame, self._changed = frame, now
        eventful = any(now - happening.at < CELEBRATION for happening in shown.recent)
        self.gap = FRAME_GAP if eventful or now - self._changed < STILL_GAP else STILL_GAP
        return frame
