"""The last tenth of a second of frames: whether the view moves, which dice have rested, and how the frames come."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.vision.dice.pictures import Picture
from companion.vision.dice.watching.lying_dice import DiePatch
from companion.vision.dice.watching.thumbnail import Thumbnail

# Seconds. The first three are a little under a whole number of frames at 30 and 60 a second.
_FRAME = 0.03
_ENOUGH = 0.055  # between frames, except while dice are settling
REST = 0.09  # a third of the shortest rest in fast play
_STALL = 0.15
BLIND = 0.3  # a gap between frames that a whole rest fits into
_SWAY = 0.7  # sides of a die a second


class Frame(NamedTuple):
    picture: Picture
    at: float
    thumbnail: Thumbnail

    def still_shows(self, patches: Sequence[DiePatch]) -> Iterator[bool]:
        return (patch.traced_back([self.picture]) is not None for patch in patches)


class RecentFrames:
    def __init__(self) -> None:
        self.gaps: deque[float] = deque(maxlen=30)
        self.forget()

    def forget(self) -> None:
        """The gaps are kept, since they tell of the camera and not of the view."""
        self._frames: deque[Frame] = deque(maxlen=16)
        self.moving = self._noisy = False

    @property
    def oldest(self) -> Frame:
        return self._frames[0]

    @property
    def lagging(self) -> bool:
        """Whether frames come so seldom that a quick throw can pass unseen."""
        return sum(gap > BLIND / 2 for gap in self.gaps) > len(self.gaps) / 3 > 3

    def wants(self, at: float, *, settling: bool) -> bool:
        return not (self._frames and 0 <= at - self._frames[-1].at < (_FRAME if settling else _ENOUGH))

    def is_broken_by(self, now: Frame) -> bool:
        """By another size of picture, or by a clock that has gone back."""
        last = self._frames[-1] if self._frames else now
        return now.picture.shape != last.picture.shape or now.at < last.at

    def add(self, now: Frame) -> bool:
        """Whether the frame shows anything, and so was kept."""
        if now.thumbnail.blank or self._stalled(now):
            return False
        frames = self._frames
        self.gaps.extend([now.at - frames[-1].at] if frames else [])
        frames.append(now)
        while len(frames) > 2 and now.at - frames[1].at >= REST:
            frames.popleft()
        before = next((frame for frame in reversed(frames) if now.at - frame.at >= _FRAME), frames[0])
        self.moving = not now.thumbnail.still_since(before.thumbnail)
        self._noisy |= not self.moving and not now.thumbnail.repeats(before.thumbnail)
        return True

    def _stalled(self, now: Frame) -> bool:
        """A camera that repeats a frame in mid-throw shows no rest: true rest has fresh noise."""
        last = self._frames[-1] if self._noisy and self.moving else None
        return last is not None and now.at - last.at < _STALL and now.thumbnail.repeats(last.thumbnail)

    def resting(self, seen: Sequence[DiePatch]) -> list[DiePatch]:
        """Those in the newest frame that have kept their look throughout, and moved only as the whole view has."""
        if (lasted := self._frames[-1].at - self.oldest.at) < REST:
            return []
        earlier = [frame.picture for frame in self._frames][-2::-1]
        shifts = {patch: shift for patch in seen if (shift := patch.traced_back(earlier)) is not None}
        drift = sum(shifts.values()) / len(shifts) if len(shifts) == len(seen) > 1 else 0
        slack = 0.06 + _SWAY * lasted
        return [patch for patch, shift in shifts.items() if min(abs(shift), abs(shift - drift) * 2) < slack]
