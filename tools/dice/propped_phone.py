"""Rendered play as a propped phone films it, and as it then arrives over Wi-Fi that stalls."""

import math
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from companion.devices.camera.sent_frames import SentFrame
from companion.vision.dice.pictures import as_jpeg
from tools.dice.footage import WIDTH, Frame, Rig
from tools.dice.render import Pose

MOST_SLANT = 50  # degrees
# As in web/static/js/camera/frames.js and motion.js.
_LOOK, _SETTLING, _STILL, _CHANGE, _LEAST_CHANGED = 0.06, 0.8, 0.48, 20, 6
# Seconds that a frame takes on a link that works.
_JOURNEY = 0.025


class ProppedPhone(Rig):
    """It looks in from the side, is jolted as the dice land, and hunts for focus and exposure while a hand passes."""

    def __init__(self, seed: int, *, fps: float = 30, trot: str | None = None, slant: float | None = None) -> None:
        self._own = own = np.random.default_rng([seed, 3])
        super().__init__(seed, fps=fps, trot=trot, slant=own.uniform(15, MOST_SLANT) if slant is None else slant)
        self._wobble, self._soft, self._gain = own.uniform(1, 6), own.uniform(0.5, 2), own.uniform(-0.3, 0.3)
        self._jolt, self._jolted = np.zeros(2), -math.inf
        self._misled = self._speed = 0.0  # how far the camera has set itself for the hand: a spring, which overshoots

    def roll(self, ends: dict[int, Pose]) -> Iterator[Frame]:
        self._jolt, self._jolted = self._own.normal(0, self._wobble, 2), self.seconds + 0.15
        self._offset = self._offset + self._jolt * 0.05  # it does not quite come back
        yield from super().roll(ends)

    def _shoot(self, *, tumbling: bool = False, holding: bool = False) -> Frame:
        for _ in range(10):
            pull = (self._palm is not None) - self._misled
            self._speed += (100 * pull - 9 * self._speed) / self._fps / 10
            self._misled += self._speed / self._fps / 10
        since, steady = self.seconds - self._jolted, (self._offset, self.blur, self.brightness)
        if 0 <= since < 1:
            self._offset = self._offset + self._jolt * math.exp(-6 * since) * math.sin(50 * since)
        self.blur += self._soft * abs(self._misled)
        self.brightness *= 1 + self._gain * self._misled
        frame = super()._shoot(tumbling=tumbling, holding=holding)
        self._offset, self.blur, self.brightness = steady
        return frame


def as_the_page_sends(frames: Iterable[Frame]) -> Iterator[SentFrame]:
    """In a race: 15 frames a second while anything moves, and two while all is still."""
    known, looked, sent, moved = None, -math.inf, -math.inf, -math.inf
    for picture, at in frames:
        if at - looked < _LOOK:
            continue
        small = cv2.resize(picture, (96, 72), interpolation=cv2.INTER_AREA).astype(np.float32)
        if known is None or (abs(small * known.mean() / small.mean() - known) > _CHANGE).sum() >= _LEAST_CHANGED:
            known, moved = small, at
        if at - moved < _SETTLING or at - sent >= _STILL:
            yield SentFrame(
                as_jpeg(picture, WIDTH, quality=75), at, quiet=looked - sent if looked > sent else 0, after=sent
            )
            sent = at
        looked = at


def over_a_link(
    frames: Iterable[SentFrame], stalls: Iterable[tuple[float, float]]
) -> Iterator[tuple[float, SentFrame]]:
    """When each arrives. Nothing does from the start to the end of a stall, and then the rest come in a bunch."""
    free, stalls = -math.inf, list(stalls)
    for frame in frames:
        free = max(free, frame.taken) + _JOURNEY
        free = next((end for start, end in stalls if start <= free < end), free)
        yield free, frame
