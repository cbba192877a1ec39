"""Learns a table from pictures whose faces are known: those of Camera set-up, or a list of photos."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product
from statistics import median

import cv2
import numpy as np

from companion.vision.dice.finding.reader import Opinion, Reader
from companion.vision.dice.pictures import CROP, CROP_IN_SIDES, Picture, Place, colour_gap, mean_side
from companion.vision.dice.teaching.bare_tray import BareTray, Differences, reduced
from companion.vision.dice.teaching.knowledge import Knowledge
from companion.vision.dice.teaching.templates import Sample, face_crop

MOST_SHOWN = 16  # samples of each face
_ODD_SIZE = 1.7  # times the usual: a pip, or both dice taken for one
_CLEARLY_WORSE = 0.3  # by so much spread, another way of sharing out the pairs is ruled out


@dataclass(frozen=True, eq=False)
class Showing:
    """With no `faces`, the tray is empty."""

    picture: Picture
    faces: tuple[int, ...]


def learn(showings: Sequence[Showing], reader: Reader, marked_faces: Sequence[int] = ()) -> Knowledge | None:
    """None if no die could be found. With `marked_faces`, one die of each pair is the game's marked one."""
    with_dice = [showing for showing in showings if showing.faces]
    empty = next((BareTray(reduced(showing.picture)) for showing in showings if not showing.faces), None)
    candidates = [_candidates(showing.picture, reader, empty) for showing in with_dice]
    found = [_choose(showing, own, []) for showing, own in zip(with_dice, candidates, strict=True)]
    # Again, now that the other pictures say what this table's dice are like.
    looks = [[_sample(showing, *die) for die in dice] for showing, dice in zip(with_dice, found, strict=True)]
    for at, showing in enumerate(with_dice):
        others = [sample for other, own in enumerate(looks) if other != at for sample in own]
        doubtful = [die.place for _, die in found[at] if not die.evident]
        size = median(sample.size for sample in others) * mean_side(showing.picture) if others else 0
        again = [reader.study(showing.picture, place._replace(size=size)) for place in doubtful if size]
        found[at] = _choose(showing, candidates[at] + again, others)
    # Where the networks plainly see a face that was never rightly shown, it was shown under another name.
    rightly = {face for dice in found for face, die in dice if die.face == face}
    shown = [
        {_sample(showing, face, die): die.view.numeral for face, die in dice if die.face in rightly or not die.evident}
        for showing, dice in zip(with_dice, found, strict=True)
    ]
    if not (numeral := {sample: chance for dice in shown for sample, chance in dice.items()}):
        return None
    usual = median(sample.size for sample in numeral)
    looks = [[sample for sample in dice if 1 / _ODD_SIZE < sample.size / usual < _ODD_SIZE] for dice in shown]
    counts = Counter[int]()
    samples = []
    for sample in _told_apart(looks, marked_faces, numeral):
        counts[sample.face] += 1
        samples += [sample] if counts[sample.face] <= MOST_SHOWN else []
    views = [(showing.picture, [die.place for _, die in dice]) for showing, dice in zip(with_dice, found, strict=True)]
    return Knowledge(tuple(samples), _bare_tray(views, empty))


def dice_shown(showing: Showing, reader: Reader, bare: BareTray) -> list[Opinion]:
    """Everything new on the tray that may be a die, the likeliest first."""
    every = Showing(showing.picture, showing.faces[:1] * (len(showing.faces) + 1))
    return [die for _, die in _choose(every, _candidates(showing.picture, reader, bare), [])]


def _candidates(picture: Picture, reader: Reader, bare: BareTray | None) -> list[Opinion]:
    """All that the networks looked at, and what is new on the bare tray, however unlike a die they think it."""
    opinions = reader.opinions(picture)
    new = bare and Differences(bare, picture)
    likeliest = max(opinions, key=lambda opinion: opinion.cube, default=None)
    size = likeliest.place.size if likeliest and likeliest.cube > 0.5 else mean_side(picture) / 12
    if not new or not new.usable(size):
        return opinions
    opinions = [opinion for opinion in opinions if not new.had(opinion.place)]
    for blob in new.blobs(size, [opinion.place for opinion in opinions if opinion.cube > 0.2]):
        x, y = blob.mean(axis=0).tolist()
        side = float(np.sqrt(12 * np.linalg.eigvalsh(np.cov(blob.T))[0]))
        opinions.append(reader.study(picture, Place(x, y, 0.85 * side, 1), hurry=True))
    return opinions


def _choose(showing: Showing, opinions: list[Opinion], like: list[Sample]) -> list[tuple[int, Opinion]]:
    """A die for each face. Where the faces differ, only those that the networks agree with can be told apart."""

    def kinship(opinion: Opinion) -> float:
        if not like:
            return 1
        own = _sample(showing, 0, opinion)
        gaps = sorted(math.log(own.size / one.size) ** 2 + colour_gap(own.colour, one.colour) ** 2 for one in like)
        return 0.002 + math.exp(-gaps[len(gaps) // 5] / 0.12)

    weights = {opinion: (opinion.cube + 0.05) * kinship(opinion) for opinion in opinions}
    left, chosen = list(showing.faces), []
    while left and weights:
        offers = ((face, it) for face in set(left) for it in weights if it.face == face or len(set(left)) == 1)
        face, die = max(offers, key=lambda o: weights[o[1]] * (0.3 + o[1].chances[o[0] - 1]), default=(0, None))
        if die is None:
            break
        left.remove(face)
        chosen.append((face, die))
        reach = {it: 0.6 * max(it.place.size, die.place.size) for it in weights}
        weights = {it: weight for it, weight in weights.items() if it.place.distance(die.place) > reach[it]}
    return chosen


def _sample(showing: Showing, face: int, die: Opinion) -> Sample:
    misread = not die.evident or die.face != face
    place, lean = (die.place, die.view.lean) if die.cube > 0.8 else (_outlined(showing.picture, die.place), 0j)
    return Sample(
        face, face_crop(showing.picture, place, lean), place.size / mean_side(showing.picture), None, misread, True
    )


def _outlined(picture: Picture, place: Place) -> Place:
    """Where the networks hardly see a die, they also place it badly. Its own colour shows its square better."""
    zoom = 1.4
    crop = face_crop(picture, place._replace(size=place.size * zoom))
    middle = slice(CROP * 3 // 8, CROP * 5 // 8)
    gap = np.abs(crop - np.median(crop[middle, middle], axis=(0, 1))).max(axis=2).astype(np.uint8)
    _, body = cv2.threshold(gap, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    body = cv2.morphologyEx(body, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    outlines, _ = cv2.findContours(body, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return place
    (x, y), sides, _ = cv2.minAreaRect(max(outlines, key=cv2.contourArea))
    step = place.size * zoom * CROP_IN_SIDES / CROP
    size = (math.sqrt(sides[0] * sides[1]) + 1) * step
    if max(sides) > 1.3 * min(sides) or not 0.65 < size / place.size < 1.6:
        return place
    return Place(place.x + (x - (CROP - 1) / 2) * step, place.y + (y - (CROP - 1) / 2) * step, size, place.score)


def _told_apart(looks: list[list[Sample]], marked_faces: Sequence[int], numeral: dict[Sample, float]) -> list[Sample]:
    """Only the plain die has the other faces. The pairs are shared out so that each die is most like itself.

    `numeral` is each sample's chance of showing one. A pair that could as well be the other way round is left
    unmarked, and the table is then asked.
    """
    plain = [sample for dice in looks for sample in dice if sample.face not in marked_faces]
    if not marked_faces or not plain:
        return [sample for dice in looks for sample in dice]
    pairs = [dice for dice in looks if len(dice) == 2 and dice[0].face in marked_faces]
    paints = {sample: _paint(sample.crop) for dice in looks for sample in dice}

    @cache
    def gap(one: Sample, other: Sample) -> float:
        body, marks = map(colour_gap, paints[one], paints[other])
        return body + 0.6 * marks + abs(math.log(one.size / other.size)) + abs(numeral[one] - numeral[other])

    def spread(marked: tuple[Sample, ...]) -> float:
        others = [*plain, *(sample for pair in pairs for sample in pair if sample not in marked)]
        return sum(gap(*two) for die in (marked, others) for two in combinations(die, 2))

    best, *rest = sorted(product(*pairs), key=spread)
    rivals = [way for way in rest if spread(way) < spread(best) + _CLEARLY_WORSE]
    settled = [pair for pair in pairs if all((pair[0] in way) == (pair[0] in best) for way in rivals)]
    known = dict.fromkeys(plain, False) | {sample: sample in best for pair in settled for sample in pair}
    return [replace(sample, marked=known.get(sample)) for sample in paints]


def _paint(crop: Picture) -> tuple[Sequence[float], Sequence[float]]:
    """The colours of a face's body and of its marks. Unlike their mean, these are the same on every face."""
    pixels = crop[np.hypot(*(np.indices((CROP, CROP)) - (CROP - 1) / 2)) < CROP / 4]
    body = np.median(pixels, axis=0)
    contrast = np.abs(pixels - body).sum(axis=1)
    return body.tolist(), pixels[contrast >= np.quantile(contrast, 0.95)].mean(axis=0).tolist()


def _bare_tray(views: list[tuple[Picture, list[Place]]], empty: BareTray | None) -> BareTray | None:
    """The empty tray as it was shown, or else what the pictures have in common. None if they share no view."""

    def fits(bare: BareTray, share: float) -> bool:
        clean = 0
        for picture, places in views:
            new, size = Differences(bare, picture), max((place.size for place in places), default=0)
            clean += bool(size) and new.usable(size) and not new.blobs(size, places)
        return clean > share * len(views)

    alike = [view for view in views if view[0].shape == views[0][0].shape]
    under = BareTray.under(alike)
    if empty and fits(empty, 0.3):
        return BareTray(empty.small, under.floor if under.small.shape == empty.small.shape else None)
    return under if len(alike) > 2 and fits(under, 0.8) else None
