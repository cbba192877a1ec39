"""Says what is wrong with a camera's picture, for the set-up page and for a phone that is the camera."""

import math
from collections import deque
from statistics import median

import cv2
import numpy as np

from companion.errors import N_, Message
from companion.vision.dice.pictures import CROP, Picture, crop_to_picture, cut_crop, mean_side, shrink
from companion.vision.dice.reading import Reading

_SMALLEST_SIDE = 20  # pixels
_SMALLEST_SHARE = 1 / 30  # of the picture's mean side
_SOFT = 0.82
_SECONDS_APART, _LOOKS_RUNNING = 0.45, 4
_SHAKE = 0.8  # pixels of 160

TOO_DARK = Message(N_("Too dark. Put a lamp beside the tray."))
TOO_BRIGHT = Message(N_("Too bright. Turn the lamp away from the tray."))
BLURRED = Message(N_("Blurred. Focus the lens, or move the camera further away."))
TOO_SMALL = Message(N_("The dice are too small. Move the camera closer, or mark a smaller area."))
SHAKY = Message(N_("Hold it still. Prop the phone against something."))


def advise(picture: Picture, reading: Reading) -> list[Message]:
    """Bad light hides the other faults, and small dice look blurred."""
    whole = shrink(picture, 320, 240)
    crops = [cut_crop(picture, crop_to_picture(d.x, d.y, d.size * 0.6)) for d in reading.dice]
    # A black or a white tray is fine as long as the dice can be seen on it.
    too_dark = max(np.percentile(part.max(axis=2), 99.5) for part in (whole, *crops)) < 55
    too_bright = (whole.max(axis=2) > 250).mean() > 0.6 and not (crops and reading.sure)
    if too_dark or too_bright:
        return [fault for fault, found in ((TOO_DARK, too_dark), (TOO_BRIGHT, too_bright)) if found]
    if crops and median(die.size for die in reading.dice) < max(_SMALLEST_SIDE, _SMALLEST_SHARE * mean_side(picture)):
        return [TOO_SMALL]
    softness = max(_softness(whole), median(map(_softness, crops)) if crops else 0)
    return [BLURRED] if softness > _SOFT else []


class Adviser:
    """Advice that has held for some two seconds, so that a passing hand or a jolt gives none."""

    def __init__(self) -> None:
        self.advice: list[Message] = []
        self._faults: deque[list[Message]] = deque([[]], maxlen=_LOOKS_RUNNING)
        self._grey: Picture | None = None
        self._at = -math.inf

    def look(self, picture: Picture, reading: Reading, at: float) -> None:
        if 0 <= at - self._at < _SECONDS_APART:
            return
        before, grey = self._grey, cv2.cvtColor(shrink(picture, 160, 120), cv2.COLOR_BGR2GRAY).astype(np.float32)
        self._grey, self._at = grey - cv2.blur(grey, (15, 15)), at
        shift, certainty = ((0, 0), 0) if before is None else cv2.phaseCorrelate(before, self._grey)
        self._faults.append([SHAKY] * (certainty > 0.2 and math.hypot(*shift) > _SHAKE) + advise(picture, reading))
        self.advice = [fault for fault in self._faults[-1] if all(fault in faults for faults in self._faults)]


def _softness(picture: Picture) -> float:
    """How much of the steepest edges survives a further blur: near 1 if they were soft already."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)

    def steepest(sigma: float) -> float:
        smooth = cv2.GaussianBlur(grey, (0, 0), sigma)
        slopes = np.hypot(*np.gradient(smooth)).ravel()
        return float(np.sort(slopes)[-CROP:].mean())

    sharp = steepest(0.8)
    return steepest(1.8) / sharp if sharp > 2 else 0  # A bare table has no edges to judge by.
