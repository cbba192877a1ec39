"""Paints all that is not a die: table tops, trays, clutter and hands."""

from collections.abc import Sequence

import cv2
import numpy as np

from tools.dice import paints
from tools.dice.paints import Rng


def _ink(colour: np.ndarray) -> tuple[float, ...]:
    return tuple(float(channel) for channel in colour)


def _spun(rng: Rng, picture: np.ndarray, size: tuple[int, int], scale: float = 1) -> np.ndarray:
    centre = rng.uniform(0, 1, 2) * picture.shape[1::-1]
    turn = cv2.getRotationMatrix2D(tuple(centre), rng.uniform(0, 360), scale)
    turn[:, 2] += np.array(size) / 2 - centre
    return cv2.warpAffine(picture, turn, size, borderMode=cv2.BORDER_REFLECT)


def surface(rng: Rng, height: int, width: int, photos: Sequence[np.ndarray] = ()) -> np.ndarray:
    """Felt, paper, wood, stone, checked or dotted cloth, or a piece of one of the photos."""
    if photos and rng.random() < 0.25:
        photo = photos[rng.integers(len(photos))]
        piece = _spun(rng, photo, (width, height), paints.log_uniform(rng, 0.5, 3))
        return piece[..., rng.permutation(3)].astype(np.float32, order="C") / 255
    colour = paints.white(rng) if rng.random() < 0.2 else paints.any_colour(rng)
    kind = rng.choice(["plain", "wood", "stone", "checks", "dots"], p=[0.45, 0.23, 0.17, 0.1, 0.05])
    grain = paints.noise(rng, height, width, rng.uniform(1.3, 4)) * 0.15 * rng.random() ** 2
    marks = np.zeros((height, width), np.float32)
    if kind == "wood":
        colour = paints.bgr(rng.uniform(0.04, 0.12), rng.uniform(0.15, 0.8), rng.uniform(0.3, 0.95))
        streaks = paints.noise(rng, height, width, rng.uniform(1.5, 8), rng.uniform(15, 150))
        grain += _spun(rng, streaks, (width, height)) * rng.uniform(0.02, 0.18)
    elif kind == "stone":
        blots = paints.noise(rng, height, width, paints.log_uniform(rng, 3, 40))
        marks = np.clip((blots + grain * 4 - rng.uniform(0, 1.5)) * rng.uniform(0.5, 4), 0, 1)
    elif kind == "checks":
        step = int(rng.integers(6, 60))
        line = max(1, int(step * 0.5 * rng.random() ** 3))
        marks[np.arange(height) % step < line] += 0.5
        marks[:, np.arange(width) % step < line] += 0.5
        marks = _spun(rng, marks, (width, height))
    elif kind == "dots":
        step = int(rng.integers(8, 50))
        dot = np.zeros((step, step), np.float32)
        cv2.circle(dot, (step // 2, step // 2), int(step * rng.uniform(0.13, 0.4)), (1,), -1)
        marks = _spun(rng, np.tile(dot, (8, 8)), (width, height))
    picture = paints.tinted(1 + grain, colour)
    if kind not in ("plain", "wood"):
        paints.paint(picture, marks * rng.uniform(0.15, 1), paints.any_colour(rng))
    return picture


def add_tray(rng: Rng, picture: np.ndarray, outside: np.ndarray, reach: float) -> None:
    """Walls a round, square or six-sided tray in, about `reach` pixels from the centre."""
    height, width = picture.shape[:2]
    corners = int(rng.choice([4, 6, 8, 48]))
    angles = np.arange(corners) * 2 * np.pi / corners + rng.uniform(0, 7)
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * reach / np.cos(np.pi / corners)
    middle = np.array([width, height]) / 2
    floor = (middle + ring).astype(np.int32)
    rim = (middle + ring * rng.uniform(1.05, 1.4)).astype(np.int32)
    wall = picture.mean(axis=(0, 1)) if rng.random() < 0.5 else paints.any_colour(rng)
    for i in range(corners):
        shade = 0.75 + 0.3 * np.cos(angles[i])
        panel = np.array([floor[i - 1], floor[i], rim[i], rim[i - 1]])
        cv2.fillConvexPoly(outside, panel, _ink(wall * shade))
    cv2.polylines(outside, [rim], True, _ink(paints.any_colour(rng)), int(rng.integers(1, 6)))
    cover = np.ones((height, width), np.float32)
    cv2.fillConvexPoly(cover, floor, (0,))
    picture *= paints.three(1 - cv2.blur(cover, (15, 15)) * rng.uniform(0, 0.7))
    paints.paint(picture, cover, outside)


def _keys(rng: Rng, colour: tuple[float, ...], legend: tuple[float, ...]) -> np.ndarray:
    """A corner of a keyboard or a calculator, whose keys look much like dice with numerals."""
    keys = np.full((100, 164, 3), paints.any_colour(rng) * rng.random() * 255, np.uint8)
    gap, height = int(rng.integers(2, 5)), rng.uniform(0.3, 0.65)
    for row, column in np.ndindex(3, 5):
        x, y = 2 + column * 32, 2 + row * 32
        cv2.rectangle(keys, (x + gap, y + gap), (x + 31 - gap, y + 31 - gap), _byte(colour), -1)
        letter = str(rng.choice(list("123456789QWERTYASDFGZXC.,:-=")))
        cv2.putText(keys, letter, (x + 10, y + 21), 0, height, _byte(legend), 1, cv2.LINE_AA)
    return keys


def _print(rng: Rng, paper: tuple[float, ...], ink: tuple[float, ...]) -> np.ndarray:
    """A label or a card with a few lines of print."""
    height, width = int(rng.integers(25, 80)), int(rng.integers(45, 150))
    card = np.full((height, width, 3), _byte(paper), np.uint8)
    y = 0
    while y < height:
        size = rng.uniform(0.3, 1.1)
        y += int(size * 30)
        words = "".join(rng.choice(list("0123456 .:|aeoOSBUxkmT"), 14))
        cv2.putText(card, words, (3, y), 0, size, _byte(ink), int(rng.integers(1, 4)), cv2.LINE_AA)
    return card


def _byte(colour: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(channel * 255 for channel in colour)


def _lay(rng: Rng, picture: np.ndarray, thing: np.ndarray, at: tuple[int, int], zoom: float) -> None:
    middle = np.array(thing.shape[1::-1]) / 2
    warp = cv2.getRotationMatrix2D(tuple(middle), rng.uniform(0, 360), zoom)
    warp[:, 2] += at - middle
    thing = cv2.GaussianBlur(thing, (0, 0), 0.4 / zoom).astype(np.float32) / 255
    cv2.warpAffine(thing, warp, picture.shape[1::-1], picture, borderMode=cv2.BORDER_TRANSPARENT)


def add_clutter(rng: Rng, picture: np.ndarray) -> None:
    """One thing that lies on tables: a cable, print, a token, a card, crumbs, keys or a glint."""
    height, width = picture.shape[:2]
    x, y = int(rng.integers(width)), int(rng.integers(height))
    size = int(paints.log_uniform(rng, 5, 70))
    colour, other = (_ink((paints.white, paints.black, paints.any_colour)[i](rng)) for i in rng.permutation(3)[:2])
    kind = rng.integers(11)
    if kind == 0:
        path = np.cumsum(np.cumsum(rng.normal(0, 3, (20, 2)), axis=0) + rng.normal(0, 6, 2), axis=0)
        path = np.add(path, (x, y)).astype(np.int32)
        cv2.polylines(picture, [path], False, colour, size // 7 + 1)
        plug = path[[8, 10]].tolist()
        cv2.line(picture, *plug, colour, size // 3 + 4)
    elif kind == 1:
        for line in range(rng.integers(1, 4)):
            words = "".join(rng.choice(list("0123456789 .:aeoOSBxkmT"), rng.integers(2, 12)))
            mask = np.zeros((height, width), np.uint8)
            cv2.putText(mask, words, (x - 40, y + line * size), 0, size / 45, (255,), size // 20 + 1)
            picture[mask > 127] = colour
    elif kind == 2:
        axes = (size, int(size * rng.uniform(0.6, 1)))
        cv2.ellipse(picture, (x + 2, y + 2), axes, 0, 0, 360, _ink(paints.black(rng)), -1)
        cv2.ellipse(picture, (x, y), axes, 0, 0, 360, colour, -1)
        cv2.circle(picture, (x, y), int(size * rng.uniform(0.5, 0.9)), other, size // 12 + 1)
    elif kind in (3, 4):
        shape = (size * rng.uniform(1, 5), size * rng.uniform(0.3, 2))
        box = cv2.boxPoints(((x, y), shape, rng.uniform(0, 180))).astype(np.int32)
        cv2.fillConvexPoly(picture, box, colour)
        cv2.polylines(picture, [box], True, other, int(rng.integers(1, 4)))
    elif kind == 5:
        for dx, dy in rng.normal(0, size, (rng.integers(1, 7), 2)).astype(int):
            cv2.circle(picture, (int(x + dx), int(y + dy)), size // 8 + 1, colour, -1)
    elif kind in (6, 7):
        _lay(rng, picture, _keys(rng, colour, other), (x, y), rng.uniform(0.3, 1.2))
    elif kind in (8, 9):
        _lay(rng, picture, _print(rng, colour, other), (x, y), rng.uniform(0.25, 1.3))
    else:
        glint = np.zeros((height, width), np.float32)
        cv2.circle(glint, (x, y), size // 2, (rng.uniform(0.2, 0.9),), -1)
        picture += paints.three(cv2.blur(glint, (size // 2 + 1, size // 2 + 1)))


def skin(rng: Rng) -> np.ndarray:
    return paints.bgr(rng.uniform(0.02, 0.08), rng.uniform(0.25, 0.6), rng.uniform(0.3, 0.95))


def draw_hand(
    picture: np.ndarray,
    palm: np.ndarray,
    heading: float,
    side: float,
    colour: np.ndarray,
    openness: float = 1,
) -> np.ndarray:
    """A hand with its arm and shadow, to the scale of a die's `side`. Returns what it covers."""
    height, width = picture.shape[:2]
    swell = np.zeros((height // 2, width // 2), np.float32)

    def at(angle: float, length: float) -> np.ndarray:
        return palm + side * length * np.array([np.cos(heading + angle), np.sin(heading + angle)])

    limbs = [(at(np.pi, 2), at(np.pi, 40), 3.2), (at(np.pi, 0.6), at(0, 0.3), 4.4)]
    for angle, length in ((-0.6, 2.3), (-0.2, 3.2), (0.2, 3.5), (0.6, 3.1), (1.5, 2.2)):
        limbs.append((at(angle, 1.8), at(angle * 0.75, 2.4 + length * openness), 1.05))
    for share in (1, 0.8, 0.5):
        for start, end, girth in limbs:
            ends = [(point / 2).astype(int).tolist() for point in (start, end)]
            cv2.line(swell, *ends, (1.5 - share * 0.8,), max(1, int(side * girth * share / 2)))
    cover = (swell > 0).astype(np.float32)
    soft = int(side / 8) + 1
    shadow = cv2.warpAffine(cover, np.array([[1, 0, side / 3], [0, 1, side / 2]]), swell.shape[::-1])
    shadow = cv2.blur(shadow, (soft * 4, soft * 4))
    shading = cv2.blur(np.maximum(swell, 0.6), (soft, soft))
    kept, skin = paints.three((1 - 0.3 * shadow) * (1 - cover)), paints.tinted(shading * cover, colour)
    cv2.multiply(picture, cv2.resize(kept, (width, height)), picture)
    cv2.add(picture, cv2.resize(skin, (width, height)), picture)
    return cv2.resize(cover, (width, height))
