"""What every strip shows: the race, or the ruler while the host lines it up."""

import math

from companion.lights.arrangement import Arrangement
from companion.lights.frame import CELEBRATION, draw, ruler
from companion.table.reruns import Reruns
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.timed_mode import TimedMode

# Seconds between frames while the picture moves, and between looks at one that stands still.
FRAME_GAP = 1 / 40
STILL_GAP = 1 / 8


class Lighting:
    def __init__(self, table: Table, reruns: Reruns) -> None:
        self.table, self._reruns = table, reruns
        self.ruler = TimedMode(table.clock)

    @property
    def shown(self) -> Snapshot:
        return self._reruns.shown

    def frame(self, strip: Arrangement) -> bytes:
        shown = self.shown
        return ruler(shown, strip) if self.ruler.held else draw(shown, self.table.clock(), strip)


class Painter:
    """One strip's frames. `gap` is the wait until the next, unless something happens at the table."""

    def __init__(self, lighting: Lighting, strip: Arrangement) -> None:
        self._lighting, self._strip = lighting, strip
        self._frame, self._changed = b"", -math.inf
        self.gap = FRAME_GAP

    def frame(self) -> bytes:
        table = self._lighting.table
        frame, now = self._lighting.frame(self._strip), table.clock()
        if frame != self._frame:
            self._frame, self._changed = frame, now
        eventful = any(now - happening.at < CELEBRATION for happening in self._lighting.shown.recent)
        self.gap = FRAME_GAP if eventful or now - self._changed < STILL_GAP else STILL_GAP
        return frame
