"""Holds the last stretches of action in memory, so that a throw which turns out wrong can be kept as a clip."""

import math
from collections import deque

from companion.vision.dice.counting.clips import clip_frame
from companion.vision.dice.pictures import Picture, as_jpeg

MOST_BYTES, MOST_CLIP_BYTES = 10_000_000, 3_000_000
# Seconds: between frames, and for which it goes on after all is still.
_GAP, _AFTER = 0.06, 0.5
_LONGEST_SIDE = 640


class Recorder:
    def __init__(self) -> None:
        self._frames: deque[tuple[float, bytes]] = deque()
        self._bytes, self._moved = 0, -math.inf

    def take(self, picture: Picture, at: float, *, moving: bool) -> None:
        self._moved = at if moving else self._moved
        if at - self._moved > _AFTER or (self._frames and 0 <= at - self._frames[-1][0] < _GAP):
            return
        self._frames.append((at, as_jpeg(picture, _LONGEST_SIDE, quality=80)))
        self._bytes += len(self._frames[-1][1])
        while self._bytes > MOST_BYTES:
            self._bytes -= len(self._frames.popleft()[1])

    def clip(self, start: float, end: float) -> bytes:
        """Empty if nothing moved then. It opens on the tray as it was before, which is where a replay must begin."""
        frames = [(at, jpeg) for at, jpeg in self._frames if start <= at <= end]
        before = [(frames[0][0] - _GAP, jpeg) for at, jpeg in self._frames if frames and at < start][-1:]
        frames = before + frames
        while sum(len(jpeg) for _, jpeg in frames) > MOST_CLIP_BYTES:
            del frames[0]
        return b"".join(clip_frame(jpeg, at - frames[0][0]) for at, jpeg in frames)
