"""Reads the dice in one picture, and says which of them it cannot vouch for."""

import math
from dataclasses import dataclass
from pathlib import Path

from companion.vision.dice.finding.faces import FaceNetwork, View
from companion.vision.dice.finding.finder import Finder
from companion.vision.dice.pictures import Picture, Place, mean_side
from companion.vision.dice.reading import Die, DieDoubt, Reading

MODELS = Path(__file__).parent / "models"

# Zoom and turn of each further view. Small turns only: from a low camera, up must stay up.
_FURTHER_VIEWS = ((1.0, 0.2), (0.9, -0.25), (1.1, -0.05), (0.96, 0.4))
_BEYOND_DOUBT = 0.99
_SURE_FACE = 0.9
_SURE_DIE = 0.8
_NO_DIE = 0.5
_SMALL = 1 / 28  # of the picture's mean side: where the finder begins to overlook dice
_FEWEST_PIXELS = 11
_COCKED = 0.7
_LEANS_MORE = 0.32  # about 19 degrees


@dataclass(frozen=True, eq=False)
class Opinion:
    """Both networks' views of one place, taken together."""

    place: Place
    die: float
    face: int
    face_chance: float
    view: View

    @staticmethod
    def of(proposed: Place, views: list[View]) -> "Opinion":
        view = View.mean(views)
        die = 0.75 * view.place.score + 0.25 * proposed.score
        return Opinion(view.place, die, int(view.faces.argmax()) + 1, float(view.faces.max()), view)

    @property
    def evident(self) -> bool:
        return self.die > _SURE_DIE and self.face_chance > _SURE_FACE


class Reader:
    """Needs no tuning. Give each thread its own: a reader's networks hold state while they run."""

    def __init__(self, models: Path = MODELS) -> None:
        self._finder = Finder(models / "finder.onnx")
        self._faces = FaceNetwork(models / "faces.onnx")

    def read(self, picture: Picture, *, hurry: bool = False) -> Reading:
        """Takes 8-bit BGR of any size. The dice come from left to right.

        In a `hurry` each place gets one look, and a picture that shows no sign of dice is not searched for tiny ones.
        """
        dice = real_dice(self.search(picture, hurry=hurry))
        return Reading(tuple(as_die(opinion, dice, picture) for opinion in dice))

    def search(self, picture: Picture, *, hurry: bool = False) -> list[Opinion]:
        """Every place that was worth a look, dice or not."""
        opinions = self._opinions(picture, self._finder.places(picture), [], hurry)
        evident = [it for it in opinions if it.evident]
        signs = evident or [it for it in opinions if it.die > _SURE_DIE]
        if any(it.place.size < _SMALL * mean_side(picture) for it in signs) or not (evident or hurry):
            small = self._opinions(picture, self._finder.small_places(picture), evident, hurry)
            opinions += _small_dice(small, signs)
        return opinions

    def search_for(self, picture: Picture, size: float, *, hurry: bool = False) -> list[Opinion]:
        """The same for dice of a known size, at under half the cost."""
        places = [place for place in self._finder.places_of_size(picture, size) if 0.6 < place.size / size < 1.6]
        return self._opinions(picture, places, [], hurry)

    def _opinions(self, picture: Picture, places: list[Place], known: list[Opinion], hurry: bool) -> list[Opinion]:
        opinions, evident = [], [it.place for it in known]
        for place in places:
            if not any(_part_of(place, die) for die in evident) and not _misfit(place, evident):
                opinions.append(self.study(picture, place, hurry=hurry))
                if opinions[-1].evident:
                    evident.append(opinions[-1].place)
        return opinions

    def study(self, picture: Picture, place: Place, *, hurry: bool = False) -> Opinion:
        """Looks again, better centred and a little turned, until the views leave no doubt either way."""
        views = [self._faces.view(picture, place)]
        for zoom, turn in _FURTHER_VIEWS:
            opinion = Opinion.of(place, views)
            bar = _BEYOND_DOUBT if len(views) == 1 else 0.95
            no_die = opinion.die < _NO_DIE * len(views) / (len(views) + 1)
            if hurry or no_die or min(opinion.die, opinion.face_chance) > bar:
                return opinion
            views.append(self._faces.view(picture, views[-1].place, zoom, turn))
        return Opinion.of(place, views[1:])


def _part_of(place: Place, die: Place) -> bool:
    return place.distance(die) < 0.6 * die.size and 0.8 < die.size / place.size < 3.5


def _misfit(place: Place, dice: list[Place]) -> bool:
    """Not worth a look: an unlikely place, far smaller or larger than the evident dice."""
    sizes = [die.size for die in dice]
    return bool(sizes) and place.score < 0.85 and not min(sizes) / 2 < place.size < max(sizes) * 2.3


def _small_dice(found: list[Opinion], signs: list[Opinion]) -> list[Opinion]:
    """Close up, any table has specks. They count only beside something that is plainly a die."""
    found = [it for it in found if it.place.size > _FEWEST_PIXELS]
    return found if signs or any(it.die > 0.93 for it in found) else []


def real_dice(opinions: list[Opinion]) -> list[Opinion]:
    """From left to right."""
    opinions = [opinion for opinion in opinions if not any(_holds(opinion, other) for other in opinions)]
    opinions = [opinion for opinion in opinions if not _pip(opinion, opinions)]
    evident = [opinion.place for opinion in opinions if opinion.evident]
    kept: list[Opinion] = []
    for opinion in sorted(opinions, key=lambda opinion: -opinion.die):
        place = opinion.place
        # From afar, a tray with dice in it looks like a die with pips.
        tray = any(place.size > 3.5 * die.size and place.distance(die) < 0.6 * place.size for die in evident)
        faceless = bool(evident) and opinion.die < 0.7 and opinion.face_chance < 0.45
        if opinion.die > _NO_DIE and not (tray or faceless) and not any(_overlap(opinion, other) for other in kept):
            kept.append(opinion)
    # A faint likeness of a die, far smaller or larger than the evident ones, is clutter.
    sizes = [opinion.place.size for opinion in kept if opinion.evident]
    kept.sort(key=lambda opinion: opinion.place.x)
    return [
        it for it in kept if it.die > _SURE_DIE or not sizes or min(sizes) / 1.45 < it.place.size < max(sizes) * 1.6
    ]


def _holds(tray: Opinion, die: Opinion) -> bool:
    """A square tray with a die in its middle looks like a one. A real pip is larger, and has no face of its own."""
    inside = tray.place.size > 4.5 * die.place.size and tray.place.distance(die.place) < 0.5 * tray.place.size
    return inside and die.die > _NO_DIE and die.face_chance > _SURE_FACE and die.face > 1


def _pip(one: Opinion, opinions: list[Opinion]) -> bool:
    """Each pip of a close die looks like a one. That die then shows as many as there are such ones on it."""

    def ones_on(die: Opinion) -> list[Opinion]:
        place, ones = die.place, (it for it in opinions if it.face == 1 and it.die > _NO_DIE)
        return [it for it in ones if it.place.size < 0.6 * place.size and place.distance(it.place) < place.size / 2]

    larger = (it for it in opinions if it.face > 1 and it.die > _NO_DIE and it.place.size < 5 * one.place.size)
    return any(len(ones := ones_on(die)) > 1 and any(one is it for it in ones) for die in larger)


def _overlap(weaker: Opinion, stronger: Opinion) -> bool:
    """Two dice cannot share a spot, so the weaker is a side face, a pip or the same die."""
    one, other = weaker.place, stronger.place
    reach = 0.31 if weaker.evident else 0.39
    return one.distance(other) < max(reach * (one.size + other.size), 0.5 * max(one.size, other.size))


def _lean_beyond(one: Opinion, other: Opinion, diagonal: float) -> float:
    """Dice on one table lean alike, but for what perspective adds along the line between them."""
    apart = complex(one.place.x - other.place.x, one.place.y - other.place.y) / diagonal
    difference = one.view.lean - other.view.lean
    perspective = min(max((difference / apart).real, 0), 1.6)
    return abs(difference - perspective * apart)


def _doubt(opinion: Opinion, dice: list[Opinion], picture: Picture) -> DieDoubt | None:
    height, width = picture.shape[:2]
    view, place = opinion.view, opinion.place
    margin = min(place.x, place.y, width - 1 - place.x, height - 1 - place.y) / place.size
    # Half a six is a fine three, so near the edge a slight suspicion is enough.
    if margin < 0.35 or view.hidden > (0.2 if margin < 0.6 else 0.5):
        return "out-of-view"
    others = [other for other in dice if other is not opinion and other.evident]
    leans_alone = any(abs(other.view.lean) < abs(view.lean) for other in others) and all(
        _lean_beyond(opinion, other, math.hypot(width, height)) > _LEANS_MORE for other in others
    )
    if view.cocked > _COCKED or leans_alone:
        return "cocked"
    return None if opinion.evident else "face"


def as_die(opinion: Opinion, dice: list[Opinion], picture: Picture) -> Die:
    place, view, doubt = opinion.place, opinion.view, _doubt(opinion, dice, picture)
    confidence = min(opinion.face_chance, opinion.die)
    numeral, legible = view.numeral > 0.5, opinion.face_chance > _SURE_FACE
    return Die(place.x, place.y, place.size, opinion.face, confidence, numeral, view.colour, doubt, legible)
