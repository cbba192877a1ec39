"""Joins what two photos show of one board."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from numpy.typing import NDArray

from companion.vision.board import layout
from companion.vision.board.layout import Spot
from companion.vision.board.pictures import part
from companion.vision.board.reading import BoardReading, Sighting
from companion.vision.board.rules import spots_of

_MAY_ERR = 0.01  # so that two sure photos that differ give a doubt


def merged(earlier: BoardReading, later: BoardReading) -> BoardReading:
    """With no tokens, since the rules must weigh all the sightings anew."""
    unmatched, sightings = list(earlier.sightings), []
    for new in later.sightings:
        if old := next(
            (old for old in unmatched if math.hypot(old.x - new.x, old.y - new.y) < layout.TOKEN * 0.6), None
        ):
            unmatched.remove(old)
            colours, values = _both(old.colours, new.colours), _both(old.values, new.values)
            sightings.append(replace(new, presence=max(old.presence, new.presence), colours=colours, values=values))
        else:
            sightings += _in_one_only(new, earlier.unseen)
    for old in unmatched:
        sightings += _in_one_only(old, later.unseen)

    fuller, other = sorted((later, earlier), key=lambda reading: len(reading.unseen))
    flat = fuller.flat.copy()
    for spot in set(fuller.unseen).difference(other.unseen):
        box = layout.SLOTS.get(spot.bet, layout.SPOTS[spot]).grown(7)
        part(flat, box)[:] = part(other.flat, box)
    unseen = tuple(spot for spot in later.unseen if spot in earlier.unseen)
    return BoardReading((), unseen, flat, later.corners, tuple(sightings))


def _both(one: NDArray[Any], other: NDArray[Any]) -> NDArray[Any]:
    product: NDArray[Any] = one * other + _MAY_ERR * (one + other)
    product /= product.sum()
    return product


def _in_one_only(sighting: Sighting, unseen_by_the_other: Collection[Spot]) -> list[Sighting]:
    if any(spot in unseen_by_the_other for spot in spots_of(sighting.x, sighting.y)):
        return [sighting]
    return [replace(sighting, presence=0.5)] if sighting.presence >= 0.5 else []
