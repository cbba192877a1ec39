"""Weighs all the readings of a die that has come to rest, since one frame can mislead."""

from dataclasses import replace

import numpy as np

from companion.vision.dice.finding.reader import SURE_FACE
from companion.vision.dice.reading import Die
from companion.vision.dice.watching.lying_dice import IN_PLACE

# After one reading, two, and more. The first are often taken while a lens still hunts.
_ENOUGH = (0.998, 0.99, SURE_FACE)
_REMEMBERED = 0.5  # seconds, which is too short for another throw


class Evidence:
    def __init__(self) -> None:
        self._readings: list[tuple[float, Die]] = []

    def weighed(self, die: Die, at: float) -> Die:
        """A face is sure only if the readings agree on it, and one alone must be beyond doubt."""
        if not die.chances:
            return die
        self._readings = [*(one for one in self._readings if at - one[0] < _REMEMBERED), (at, die)]
        dice = [it for _, it in self._readings if it.place.distance(die.place) < IN_PLACE * die.size]
        if 2 * sum(it.doubt == "cocked" for it in dice) >= len(dice):
            return replace(die, doubt=die.doubt or "cocked")
        if die.doubt not in (None, "face"):
            return die
        own = np.array([it.chances for it in dice]) + 1e-4
        # A blurred or half-covered reading favours no face, and counts for little.
        pooled = np.exp(np.average(np.log(own), axis=0, weights=own.max(axis=1) ** 6))
        enough = pooled[die.face - 1] / pooled.sum() > _ENOUGH[: len(dice)][-1]
        plain = any(it.face == die.face and not it.doubt for it in dice)
        return replace(die, doubt=None if enough and plain else "face")
