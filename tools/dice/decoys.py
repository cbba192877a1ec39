"""Paints things that lie beside dice and look like them: coins, tokens, keys and dice with other numbers of sides."""

from functools import cache
from itertools import product

import cv2
import numpy as np
from scipy.spatial import ConvexHull

from tools.dice import paints
from tools.dice.looks import Glyphs
from tools.dice.paints import Rng
from tools.dice.render import turned

_SIDE, _MIDDLE = 96, (48, 48)
_GOLDEN = (1 + 5**0.5) / 2


def _solid(colour: np.ndarray) -> tuple[float, ...]:
    return (*colour.tolist(), 1.0)


def _number(value: int, height: float) -> np.ndarray:
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    (width, tall), _ = cv2.getTextSize(str(value), cv2.FONT_HERSHEY_DUPLEX, height / 22, 3)
    corner = (_SIDE - width) // 2, (_SIDE + tall) // 2 - 2
    cv2.putText(mask, str(value), corner, cv2.FONT_HERSHEY_DUPLEX, height / 22, (255,), 3)
    return mask


def _coin(rng: Rng, sprite: np.ndarray, body: np.ndarray, ink: np.ndarray) -> None:
    """Or a betting token, or a poker chip."""
    if rng.random() < 0.4:
        body = paints.bgr(rng.uniform(0.06, 0.14), rng.uniform(0, 0.7), rng.uniform(0.5, 0.9))
        ink = body * rng.choice([0.6, 1.3])
    cv2.circle(sprite, (48, 51), 42, _solid(body * 0.5), -1)
    cv2.circle(sprite, _MIDDLE, 42, _solid(body), -1)
    cv2.circle(sprite, _MIDDLE, int(rng.integers(28, 41)), _solid(ink if rng.random() < 0.5 else body * 0.8), 2)
    for angle in range(0, 360, 45) if rng.random() < 0.3 else ():
        cv2.ellipse(sprite, _MIDDLE, (38, 38), angle, 0, 14, _solid(ink), 6)
    if rng.random() < 0.75:
        sprite[_number(int(rng.choice([1, 2, 3, 4, 5, 5, 10, 20, 50])), rng.uniform(25, 48)) > 127] = _solid(ink)
    else:  # a button
        for dx, dy in [(-9, -9), (9, 9), (9, -9), (-9, 9)][: rng.choice([2, 4])]:
            cv2.circle(sprite, (48 + dx, 48 + dy), 4, _solid(body * 0.3), -1)


def _key(rng: Rng, sprite: np.ndarray, body: np.ndarray, _: np.ndarray) -> None:
    metal = paints.bgr(0.12, rng.uniform(0, 0.6), rng.uniform(0.5, 0.9))
    teeth = [(x, 52 + rng.integers(6)) for x in range(94, 46, -4)]
    cv2.fillPoly(sprite, [np.array([(48, 43), (92, 43), *teeth], np.int32)], _solid(metal))
    head = cv2.ellipse2Poly((40, 48), (19, 19), 45, 0, 360, int(rng.choice([10, 45, 90])))
    cv2.fillConvexPoly(sprite, np.array(head), _solid(metal if rng.random() < 0.6 else body))
    cv2.circle(sprite, (int(rng.integers(29, 38)), 48), int(rng.integers(3, 6)), (0, 0, 0, 0), -1)


@cache
def _shapes() -> list[tuple[np.ndarray, np.ndarray]]:
    """The corners and the faces' normals of dice with 8, 10, 12 and 20 sides."""

    def cycled(a: float, b: float) -> list[np.ndarray]:
        return [np.roll((0, x, y), turn) for x in (a, -a) for y in (b, -b) for turn in range(3)]

    belt = [(np.cos(n * np.pi / 5), np.sin(n * np.pi / 5), 0.10557 * (-1) ** n) for n in range(10)]
    twelve = [*product((-1, 1), repeat=3), *cycled(1 / _GOLDEN, _GOLDEN)]
    solids = [np.array(it, float) for it in (cycled(0, 1), [*belt, (0, 0, 1), (0, 0, -1)], twelve, cycled(1, _GOLDEN))]
    solids = [corners / np.linalg.norm(corners, axis=1).max() for corners in solids]
    return [(it, np.unique(ConvexHull(it).equations[:, :3].round(2) + 0.0, axis=0)) for it in solids]


def other_die(rng: Rng, sprite: np.ndarray, body: np.ndarray, ink: np.ndarray, glyphs: Glyphs | None = None) -> None:
    """With `glyphs`, only its shape tells it from a cube: the lettering is the same, and its facets hardly differ."""
    corners, normals = _shapes()[rng.integers(4)]
    axis = np.cross(normals[0], (0, 0, 1))
    turn = turned(rng.normal(0, 0.2, 3)) @ turned(axis / np.linalg.norm(axis) * np.arccos(normals[0, 2]))
    corners, lamp, contrast = corners @ turn.T * 44, rng.normal((0, 0, 1), 0.4), rng.uniform(0.2, 0.6)
    for normal in (it for it in normals @ turn.T if it[2] > 0.05):
        face = corners[corners @ normal > (corners @ normal).max() - 1]
        outline = cv2.convexHull((face[:, :2] + 48).astype(np.int32))
        shade = 1 - contrast * (0.4 if glyphs else 1) + contrast * (0.4 if glyphs else 1) * max(0, normal @ lamp)
        cv2.fillConvexPoly(sprite, outline, _solid(body * shade))
        right = face[0] - face.mean(axis=0)
        right /= np.linalg.norm(right)
        plane = np.column_stack([right, np.cross(normal, right)])[:2] * 0.6
        placing = np.column_stack([plane, face.mean(axis=0)[:2] + 48 - plane @ _MIDDLE])
        number = _number(int(rng.integers(1, len(normals) + 1)), 95 / len(normals) ** 0.42)
        if glyphs and rng.random() < 0.75:
            x, y, width, height = cv2.boundingRect(_number(5, 105 / len(normals) ** 0.42))
            number[:] = 0
            glyph = glyphs[int(rng.integers(1, 7))][rng.integers(len(glyphs[1]))]
            width = min(width, max(4, height * glyph.shape[1] // glyph.shape[0]))
            number[y : y + height, x : x + width] = cv2.resize(glyph, (width, height), interpolation=cv2.INTER_AREA)
        sprite[cv2.warpAffine(number, placing, (_SIDE, _SIDE)) > 127] = _solid(ink * shade)


def add_decoy(rng: Rng, picture: np.ndarray, x: float, y: float, side: float, squeeze: float) -> None:
    """About as large as a die of this `side`, and flattened by a slanted view."""
    sprite, body = np.zeros((_SIDE, _SIDE, 4), np.float32), paints.any_colour(rng)
    ink = paints.white(rng) if paints.luma(body) < 0.55 else paints.black(rng)
    draw, across, flat = ((_coin, 1.35, True), (_key, 2.6, True), (other_die, 1.5, False))[
        rng.choice(3, p=[0.4, 0.1, 0.5])
    ]
    draw(rng, sprite, body, ink)
    lay_sprite(rng, picture, sprite, (x, y), side * across / _SIDE, squeeze if flat else 1)


def lay_sprite(
    rng: Rng, picture: np.ndarray, sprite: np.ndarray, at: tuple[float, float], zoom: float, squeeze: float = 1
) -> None:
    warp = np.diag([1, squeeze]) @ cv2.getRotationMatrix2D(_MIDDLE, rng.uniform(0, 360), zoom)
    warp[:, 2] = at - warp[:, :2] @ _MIDDLE
    layer = cv2.warpAffine(cv2.GaussianBlur(sprite, (0, 0), 0.45 / zoom), warp, picture.shape[1::-1])
    shadow = cv2.blur(np.roll(layer[..., 3], rng.integers(-3, 4, 2), (0, 1)), (5, 5)) * rng.uniform(0.1, 0.6)
    picture *= paints.three((1 - shadow) * (1 - layer[..., 3]))
    picture += layer[..., :3]
