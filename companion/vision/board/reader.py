"""Reads the tokens in a photo of the betting board."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.vision.board import layout, pictures
from companion.vision.board.finding import find_board
from companion.vision.board.grid import Grid, flattened
from companion.vision.board.lessons import Learnt, Lessons
from companion.vision.board.merging import merged
from companion.vision.board.networks import MODELS, Classifier, Finder, chance, chances
from companion.vision.board.reading import BadPhoto, BoardReading, Doubt, Flaw, Picture, Point, Sighting
from companion.vision.board.rules import judged, spots_of
from companion.vision.board.visibility import hidden

_MOST_UNSEEN, _MOST_GLARING = 15, 5  # of the 63 squares
_SMALLEST_TOKEN = 12  # pixels across
# How wide the lines look, in the board's units. They are printed about 4 wide.
_SOFT, _BLURRED = 9.0, 10.5
_FAINTEST = 0.3  # a token less likely than this is not even asked about


class BoardReader:
    """For one thread at a time."""

    def __init__(self, models: Path = MODELS) -> None:
        self._finder, self._classifier = Finder(models), Classifier(models)
        self._learnt: Learnt | None = None

    def read(
        self,
        picture: Picture,
        corners: Sequence[Point] | None = None,
        seated: Collection[str] | None = None,
        lessons: Lessons | None = None,
        earlier: BoardReading | None = None,
    ) -> BoardReading:
        """Raises BadPhoto if another photo is needed.

        `corners` are those of the ruled grid, in any order, in parts of the picture's width and height. `seated` has
        each player's colour. With an `earlier` reading, the photo may show only a part, and the result is of both.
        """
        size = picture.shape[1], picture.shape[0]
        lines = find_board(picture, corners, earlier.flat if earlier else None)
        if _token_width(lines.grid) < _SMALLEST_TOKEN:
            raise BadPhoto(Flaw.TOO_SMALL)
        if lines.width > _BLURRED:
            raise BadPhoto(Flaw.BLUR)
        flat = pictures.balanced(flattened(picture, lines.grid.to_photo, pictures.ZOOM))
        sightings = self.sightings(flat, lessons)
        unseen, glaring = hidden(flat, lines, size)
        unseen -= {spot for seen in sightings if seen.presence >= 0.5 for spot in spots_of(seen.x, seen.y)[:1]}
        if not earlier and len(glaring & unseen & set(layout.SQUARES)) > _MOST_GLARING:
            raise BadPhoto(Flaw.GLARE)
        if not earlier and len(unseen & set(layout.SQUARES)) > _MOST_UNSEEN:
            raise BadPhoto(Flaw.HALF_A_BOARD)

        found = ((lines.grid.to_photo(np.array(layout.GRID.corners, float)) + 0.5) / size).tolist()
        in_order = tuple(spot for spot in layout.SPOTS if spot in unseen)
        reading = BoardReading((), in_order, flat, tuple((x, y) for x, y in found), sightings)
        if earlier:
            reading = merged(earlier, reading)
        tokens = judged(reading.sightings, seated)
        if lines.width > _SOFT and sum(Doubt.VALUE in token.doubts for token in tokens) > max(3, len(tokens) / 3):
            raise BadPhoto(Flaw.BLUR)
        return replace(reading, tokens=tokens)

    def sightings(self, flat: Picture, lessons: Lessons | None = None) -> tuple[Sighting, ...]:
        """All that may be a token on a flattened and balanced board."""
        if not (places := self._finder.places(flat)):
            return ()
        crops = [pictures.crop_at(flat, place.x, place.y) for place in places]
        opinions = self._classifier.opinions(crops)
        if lessons and lessons.tokens:
            if not self._learnt or self._learnt.lessons != lessons:
                self._learnt = Learnt(lessons, self._classifier)
            opinions = self._learnt.corrected(opinions)
        sightings = []
        for (x, y, found), crop, present, stacked, colours, values, _ in zip(places, crops, *opinions, strict=True):
            presence = chance(present - 1 + 1.5 * min(found, 0))  # the finder may cast doubt, and never lifts one
            sightings.append(Sighting(x, y, presence, chance(stacked), chances(colours), chances(values), crop))
        return tuple(sighting for sighting in sightings if sighting.presence > _FAINTEST)


def _token_width(grid: Grid) -> float:
    """In the photo, at the middle of the grid."""
    square = layout.Box(*layout.GRID.centre, *layout.GRID.centre).grown(layout.TOKEN / 2)
    return float(cv2.contourArea(grid.to_photo(np.array(square.corners)).astype(np.float32)) ** 0.5)
