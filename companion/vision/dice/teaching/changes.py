"""Notices that the table is no longer the one that was taught: other dice, a moved camera or other light."""

from collections import deque

from companion.errors import Message
from companion.vision.dice.pictures import Picture, Place
from companion.vision.dice.reading import DiceAtRest
from companion.vision.dice.teaching.bare_tray import BareTray, Differences
from companion.vision.dice.teaching.set_up import MOVED, OTHER_DICE, OTHER_LIGHT

# One odd throw is a sleeve in the picture.
_THROWS_RUNNING = 3


class Changes:
    def __init__(self) -> None:
        self.other_dice = False
        self._foreign = 0
        self._misfits: deque[tuple[Picture, list[Place]]] = deque()

    def follow(self, rest: DiceAtRest, tray: Picture, old: BareTray | None) -> tuple[Message | None, BareTray | None]:
        """What is newly noticed, and the bare tray as it is now, if the old one has had its day."""
        self._foreign = self._foreign + 1 if any(die.foreign for die in rest.dice) else 0
        noticed, self.other_dice = self.other_dice, self._foreign >= _THROWS_RUNNING
        if rest.change or rest.stray or not old:
            self._misfits.append((tray.copy(), [die.place for die in rest.dice]))
        else:
            self._misfits.clear()
        bare = None
        if len(self._misfits) >= _THROWS_RUNNING:
            bare = BareTray.under([view for view in self._misfits if view[0].shape == tray.shape])
            self._misfits.clear()
        if self.other_dice and not noticed:
            return OTHER_DICE, bare
        # Arms are never in the same place three times, so they are not in the new picture of the tray.
        change = Differences(old, bare.small).change if old and bare else None
        return {"moved": MOVED, "light": OTHER_LIGHT, None: None}[change], bare
