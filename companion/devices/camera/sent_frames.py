"""The frames that a phone or a script has sent, waiting in the order in which they were taken."""

import bisect
import io
import math
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from companion.devices.camera.mjpeg import Splitter
from companion.errors import N_, BadInput, Refused, TooOften

MAX_FRAME_BYTES = 1_000_000
LEAST_SIDE, MOST_SIDE, MOST_PIXELS = 16, 4096, 2_100_000
MOST_WAITING, MOST_BYTES_WAITING = 300, 20_000_000
# Frames a second, by both clocks, and how many more may come in a bunch.
MOST_RATE, BUNCH = 100, 150
# Seconds of silence after which the sender is given up, and another may take its place.
LOST = 4.0
# The quickest frame of the last so many seconds, or of the last so many frames, shows how the two clocks differ.
_SECONDS_TIMED, _FRAMES_TIMED = 10.0, 30
# Seconds: for which a frame waits for earlier ones that it may have overtaken, and for the reader before it is thinned.
_REORDER, _BEHIND, _THINNED_TO = 0.2, 2.0, 0.09
_FEW = 4  # that have waited only for a frame before them
_TOO_OFTEN = N_("The pictures come faster than they can be read.")


class Crop(NamedTuple):
    """Where a frame lies in the camera's whole picture, and that picture's size, in pixels."""

    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True)
class SentFrame:
    """`taken` is in seconds on the sender's clock.

    `quiet` is for how long after its last frame the sender saw nothing worth sending.
    `after` is when that last frame was taken, so that this one can wait for it.
    """

    jpeg: bytes
    taken: float
    sender: str = ""
    quiet: float | None = None
    crop: Crop | None = None
    after: float | None = None

    def check(self) -> None:
        """Raises BadInput. Only the headers are read, so that a huge picture is never decoded."""
        from PIL import JpegImagePlugin  # slow to load, and seldom needed

        try:
            width, height = JpegImagePlugin.JpegImageFile(io.BytesIO(self.jpeg)).size
        except (SyntaxError, OSError, ValueError):
            width = height = 0
        if not (width and Splitter().feed(self.jpeg)):
            raise BadInput(N_("What was sent is not a whole JPEG picture."))
        whole = self.crop or Crop(0, 0, width, height)
        if min(width, height) < LEAST_SIDE or max(whole[2:]) > MOST_SIDE or whole.width * whole.height > MOST_PIXELS:
            raise BadInput(N_("A picture must have 16 to 4,096 pixels each way, and at most 2,100,000 in all."))
        if whole.left + width > whole.width or whole.top + height > whole.height:
            raise BadInput("X-Crop puts the picture outside the whole")


class Waiting(NamedTuple):
    """A `stream` is an unbroken run of frames from one sender. `arrived` is on the table's clock."""

    stream: int
    frame: SentFrame
    arrived: float


class SentFrames:
    """Any thread may `put`, which never waits for the reader."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._changed = clock, threading.Condition()
        self._waiting: list[Waiting] = []
        self._sender: str | None = None
        self._stream, self._heard, self._began = 0, -math.inf, -math.inf
        self._offsets: deque[tuple[float, float]] = deque()  # when each frame arrived, and how long after its own time
        self._given, self._newest = (0, -math.inf), -math.inf  # the stream and time of the last one read; latest time
        self._passed = self._given  # likewise, but perhaps left unread
        self._gaps: deque[float] = deque(maxlen=5)
        self._allowed_from = -math.inf

    @property
    def silence(self) -> float:
        return self._clock() - self._heard

    def put(self, frame: SentFrame) -> bool:
        """Returns whether it begins a stream. One that is repeated, or too late for its place, is dropped."""
        with self._changed:
            now = self._clock()
            if self._sender not in (None, frame.sender) and self.silence <= LOST:
                raise Refused(N_("Another phone is the camera."))
            self._require_room(frame, now)
            # A time that lies far back comes from a clock that has been set.
            if begins := self._sender is None or self.silence > LOST or frame.taken < self._newest - _SECONDS_TIMED:
                self._stream, self._sender, self._newest = self._stream + 1, frame.sender, frame.taken
                self._began = now
                self._offsets.clear()
            self._heard, self._newest = now, max(self._newest, frame.taken)
            self._offsets.append((now, now - frame.taken))
            while len(self._offsets) > _FRAMES_TIMED and now - self._offsets[0][0] > _SECONDS_TIMED:
                self._offsets.popleft()
            self._place(Waiting(self._stream, frame, now))
            return begins

    def take(self, timeout: float) -> Waiting | None:
        """The earliest frame, once none before it is likely to come."""
        with self._changed:
            if not self._ready():
                self._changed.wait(min(timeout, _REORDER / 4) if self._waiting else timeout)
            while self._ready():
                first = self._waiting.pop(0)
                self._passed = _order(first)
                gap, behind = self._gap(first), self._clock() - first.arrived
                # A reader that cannot keep up gets fewer frames, and at last none of those that it has fallen behind.
                if behind > _SECONDS_TIMED:
                    self._passed = _order((first, *self._waiting)[-1])
                    self._waiting.clear()
                elif behind < _BEHIND or gap >= _THINNED_TO or len(self._waiting) < _FEW:
                    self._given = _order(first)
                    self._gaps.extend([gap] if gap < math.inf else [])
                    return first
            return None

    def on_the_tables_clock(self, one: Waiting) -> float:
        """When it was taken. A recording that is sent faster than it was filmed dates from its first frame."""
        with self._changed:
            if one.stream != self._stream:
                return one.arrived
            return max(self._began, one.frame.taken + min(offset for _, offset in self._offsets))

    def dismiss(self) -> None:
        """Forgets the sender, and all that it has sent."""
        with self._changed:
            self._waiting.clear()
            self._sender, self._heard = None, -math.inf

    def _require_room(self, frame: SentFrame, now: float) -> None:
        held = sum(len(one.frame.jpeg) for one in self._waiting) + len(frame.jpeg)
        if now < self._allowed_from or len(self._waiting) >= MOST_WAITING or held > MOST_BYTES_WAITING:
            raise TooOften(_TOO_OFTEN)
        self._allowed_from = max(self._allowed_from, now - BUNCH / MOST_RATE) + 1 / MOST_RATE

    def _place(self, one: Waiting) -> None:
        at = bisect.bisect(self._waiting, _order(one), key=_order)
        beside = [self._passed, *map(_order, self._waiting[max(0, at - 1) : at + 1])]
        nearest = min((abs(one.frame.taken - taken) for stream, taken in beside if stream == one.stream), default=1)
        if nearest and _order(one) > self._passed:
            if nearest < 0.5 / MOST_RATE:  # half, as a camera's frames are not evenly spaced
                raise TooOften(_TOO_OFTEN)
            self._waiting.insert(at, one)
            self._changed.notify()

    def _gap(self, one: Waiting) -> float:
        return one.frame.taken - self._given[1] if one.stream == self._given[0] else math.inf

    def _ready(self) -> bool:
        if not self._waiting:
            return False
        first = self._waiting[0]
        waited, (stream, passed) = self._clock() - first.arrived, self._passed
        if first.frame.after is not None:
            return stream != first.stream or first.frame.after <= passed or waited >= LOST
        return waited >= _REORDER or (bool(self._gaps) and self._gap(first) < 1.5 * median(self._gaps))


def _order(one: Waiting) -> tuple[int, float]:
    return one.stream, one.frame.taken
