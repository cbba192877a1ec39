"""Shows the reader a phone's frames as they were taken, and tells the table when some are missing."""

import math
from collections.abc import Callable

import numpy as np

from companion.devices.camera.sent_frames import LOST, SentFrame, SentFrames, Waiting
from companion.errors import N_, Message
from companion.health import Health, explained, working
from companion.table.table import Table
from companion.vision.dice.advice import Adviser
from companion.vision.dice.counting.throw_reporter import SLOW, ThrowReporter
from companion.vision.dice.pictures import Picture, decoded

# Seconds. A whole throw can hide in a longer hole between two frames.
HOLE = 1.2
# In a race the page sends at least twice a second, so a longer silence is a stall.
_STALL = 0.8
_REPEAT_EVERY, _WARNING_SHOWN, _FROZEN = 0.1, 15.0, 15.0

_NO_PHONE = Message(N_("No phone is sending pictures."))
_WAKE_IT = N_("Unlock the phone and open the camera's page, or scan its code again.")
_LOST = Message(N_("The camera's phone has stopped. Key the rolls until it is back."))
_MISSED = Message(N_("The camera has missed some seconds. Check the last rolls."))
_STUCK = Message(N_("The phone sends the same picture all the time. Reload its page."))


class PhoneWatch:
    """The camera's thread calls `step` again and again."""

    def __init__(
        self, table: Table, frames: SentFrames, reporter: ThrowReporter, say: Callable[[Message], None]
    ) -> None:
        self._table, self._frames, self._reporter, self._say = table, frames, reporter, say
        self.adviser, self.watching = Adviser(), False
        self._last: Waiting | None = None
        self._picture: Picture | None = None
        self._offset = 0.0  # from the sender's clock to the reader's, which must not waver within a stream
        self._missed_at, self._changed_at = -math.inf, math.inf

    def step(self, timeout: float) -> Health:
        """Reads the next frame, if one comes in time."""
        if one := self._frames.take(timeout):
            self._read(one)
        elif self.watching and self._frames.silence > LOST:
            self.watching, self.adviser = False, Adviser()
            self._reporter.lose_sight()
            if self._counting:
                self._say(_LOST)
        elif self.watching and self._frames.silence > _STALL:
            self._table.dice_taken()  # for all that anybody knows, so a key is now for the next throw
        return self._health()

    @property
    def _counting(self) -> bool:
        return self._table.snapshot.status == "running" and self._table.snapshot.camera_plays

    def _health(self) -> Health:
        now = self._table.clock()
        if not self.watching:
            return Health("absent", _NO_PHONE, _WAKE_IT)
        if now - self._missed_at < _WARNING_SHOWN:
            return explained(_MISSED)
        if now - self._changed_at > _FROZEN:  # a sensor has noise
            self._reporter.mention(_STUCK)
            return explained(_STUCK)
        if trouble := self._reporter.trouble:
            return explained(trouble, N_("Close the phone's other apps, and add light.") if trouble is SLOW else "")
        return working(N_("Watching through a phone."))

    def _read(self, one: Waiting) -> None:
        if (picture := self._whole(one.frame)) is None:
            return
        frame, last, before = one.frame, self._last, self._picture
        quiet, taken = frame.quiet or 0, self._frames.on_the_tables_clock(one)
        if not (last and last.stream == one.stream):
            self._offset = taken - frame.taken
            self._break_off()
        elif (gap := frame.taken - last.frame.taken) - quiet > HOLE or before is None or picture.shape != before.shape:
            self._break_off()  # another shape comes from a phone that has been turned
        elif quiet < gap:
            # The watcher's timers need the frames that were not worth sending.
            for since in np.linspace(0, quiet, math.ceil(quiet / _REPEAT_EVERY) + 1)[1:].tolist():
                self._reporter.look(before, last.frame.taken + since + self._offset, taken=taken - gap + since)
        if not (last and last.frame.jpeg == frame.jpeg and self._counting):
            self._changed_at = self._table.clock()
        self._last, self._picture, self.watching = one, picture, True
        self._reporter.look(picture, frame.taken + self._offset, taken=taken)
        if seen := self._reporter.seen:
            self.adviser.look(seen.tray, seen.reading, frame.taken + self._offset)

    def _break_off(self) -> None:
        """Dice that lie there now may have been keyed meanwhile, so they are no throw."""
        self._reporter.lose_sight()
        if self._last and self._counting:
            # A stream that begins with a stale frame has its hole just after that.
            if self._table.clock() - self._missed_at > LOST:
                self._say(_MISSED)
            self._missed_at = self._table.clock()

    def _whole(self, frame: SentFrame) -> Picture | None:
        """A cropped frame is laid on the picture before it, so that every place in it stays where it was."""
        part = decoded(frame.jpeg)
        if part is None or frame.crop is None:
            return part
        left, top, width, height = frame.crop
        before, shape = self._picture, (height, width, 3)
        whole = before.copy() if before is not None and before.shape == shape else np.zeros(shape, np.uint8)
        place = whole[top : top + part.shape[0], left : left + part.shape[1]]
        place[:] = part[: place.shape[0], : place.shape[1]]
        return whole
