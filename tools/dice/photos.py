"""Cuts training scenes from real photos. Their boxes give each die's face, and the half-trained networks its place."""

import csv
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.dice.finding.faces import FaceNetwork
from companion.vision.dice.finding.finder import FEW_LEVELS, Finder
from companion.vision.dice.pictures import Place
from tools.dice.paints import Rng, log_uniform
from tools.dice.scenes import LABEL, SCENE


class Folder(NamedTuple):
    name: str
    turn: float  # how far a photo may be turned, in degrees
    every: int = 1  # 2 keeps every other photo out of training
    sides: tuple[float, float] = (0.45, 1.05)  # of the top face, as shares of the box
    cup: bool = False  # every die is large, and none lies outside the labelled area


# Only folders whose licence allows training: MIT for matteop-webcam, CC BY 4.0 for the others.
FOLDERS = (
    Folder("rune-cup-mono", 180, sides=(0.55, 1), cup=True),
    Folder("byler-d6-grey", 180),
    Folder("rune-felt-trays", 180),
    Folder("epanemu-roboflow", 12),
    Folder("matteop-webcam", 20, every=2, sides=(0.8, 6)),
)
# These hold unlabelled dice with pips or numerals, which must not be taught as clutter.
_LEFT_OUT = {"00005_0", "00013_2", "00027_0", "00029_1", "00046_2", "00089_2"}
_LEGIBLE = 19
_SCENES_A_PHOTO = 10


def _boxes(folder: Path) -> dict[str, list[dict[str, str]]]:
    """Photos of one die come without boxes, and get the whole picture for one."""
    path = folder / "boxes.csv" if (folder / "boxes.csv").exists() else folder / "labels.csv"
    boxes = defaultdict(list)
    for row in csv.DictReader(path.read_text().splitlines()):
        if Path(row["file"]).stem not in _LEFT_OUT:
            boxes[row["file"]].append({"face": row.get("faces"), "cx": "0.5", "cy": "0.5", "w": "1", "h": "1"} | row)
    return boxes


def _label(place: Place, face: int, *, known: bool) -> tuple[object, ...]:
    unknown = np.nan
    return 0, place.x, place.y, place.size, face, False, False, 0 if known else unknown, unknown, 0


def _labels(
    picture: np.ndarray, boxes: list[dict[str, str]], folder: Folder, finder: Finder, faces: FaceNetwork
) -> np.ndarray:
    height, width = picture.shape[:2]
    views = [faces.view(picture, faces.view(picture, p).place) for p in finder.places(picture, FEW_LEVELS)]
    least, most = folder.sides
    rows, placed = [], []
    for box in boxes:
        side = (float(box["w"]) * width * float(box["h"]) * height) ** 0.5
        middle = Place(float(box["cx"]) * width, float(box["cy"]) * height, side * (least * most) ** 0.5, 0)
        face = int(box["face"])
        fitting = [
            view
            for view in [*views, faces.view(picture, faces.view(picture, middle).place)]
            if view.place.distance(middle) < side * 0.35 and least < view.place.size / side < most
        ]
        best = max(fitting, key=lambda view: view.place.score * (0.1 + view.faces[face - 1]), default=None)
        fits = best is not None and best.faces[face - 1] > 0.05 and best.place.score > 0.3
        place = best.place if best and fits else middle
        # A few labels are wrong.
        disputed = not fits and best is not None and min(best.faces.max(), best.place.score) > 0.99
        known = not disputed and (folder.cup or (fits and place.size > _LEGIBLE))
        rows.append(_label(place, face, known=known))
        placed.append(place)
    # A convincing die without a box is often a real one, in a neighbouring tray or overlooked.
    for view in () if folder.cup else views:
        alone = all(view.place.distance(other) > view.place.size for other in placed)
        if alone and view.place.score > 0.9 and view.faces[1:6].max() > 0.95 and view.numeral < 0.5:
            rows.append(_label(view.place, 1, known=False))
    return np.array(rows, LABEL)


def _cut(rng: Rng, picture: np.ndarray, dice: np.ndarray, turn: float) -> tuple[np.ndarray, np.ndarray]:
    die = dice[rng.integers(len(dice))]
    zoom = min(1.6, log_uniform(rng, 30, 50) / float(die["size"]))
    centre = rng.normal((die["x"], die["y"]), 40 / zoom)
    if rng.random() < 0.35:
        centre = rng.uniform(0.15, 0.85, 2) * picture.shape[1::-1]
    warp = cv2.getRotationMatrix2D(tuple(centre), rng.uniform(-turn, turn), zoom)
    warp[:, 2] += SCENE / 2 - centre
    dice = dice.copy()
    spots = np.column_stack([dice["x"], dice["y"], np.ones(len(dice))]) @ warp.T
    dice["x"], dice["y"] = spots.T
    dice["size"] *= zoom
    diamond = np.array([(0.35, 0), (0, 0.35), (-0.35, 0), (0, -0.35)])
    dice["pips"] = spots[:, None] + diamond * dice["size"][:, None, None]
    inside = np.abs(spots - SCENE / 2).max(axis=1) - SCENE / 2
    dice["covered"][inside > -0.55 * dice["size"]] = np.nan
    smooth = cv2.blur(picture, (round(0.5 + 0.7 / zoom) | 1,) * 2)
    return cv2.warpAffine(smooth, warp, (SCENE, SCENE)), dice[inside < dice["size"] / 2]


def cut_photos(data: Path, scenes: Path, finder: Finder, faces: FaceNetwork) -> None:
    rng = np.random.default_rng(0)
    pictures, labels = [], []
    for folder in FOLDERS:
        for name, boxes in list(_boxes(data / folder.name).items())[:: folder.every]:
            picture = cv2.imread(str(data / folder.name / name))
            dice = _labels(picture, boxes, folder, finder, faces)
            for _ in range(_SCENES_A_PHOTO * folder.every):
                scene, its_dice = _cut(rng, picture, dice, folder.turn)
                its_dice["scene"] = len(pictures)
                pictures.append(scene)
                labels.append(its_dice)
    np.save(scenes / "photos.pictures.npy", np.array(pictures))
    np.save(scenes / "photos.labels.npy", np.concatenate(labels))
