"""Weighs all the readings of a die that has come to rest, since one frame can mislead."""

from dataclasses import replace

import numpy as np

from companion.vision.dice.finding.reader import SURE_FACE
from companion.vision.dice.reading import Die
from companion.vision.dice.watching.lying_dice import IN_PLACE

_ENOUGH_ALONE = 0.995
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
        own = np.array([it.chances for it in dice])
        # A blurred or half-covered reading favours no face, and counts for little.
        chance = np.average(own[:, die.face - 1], weights=own.max(axis=1) ** 6 + 1e-9)
        enough = chance > (SURE_FACE if len(own) > 1 else _ENOUGH_ALONE)
        return die if enough or die.doubt else replace(die, doubt="face")
