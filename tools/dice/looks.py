"""Invents dice: shape, material, and the pips or numerals on each face."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tools.dice import paints
from tools.dice.paints import Rng

TILE = 56
PLAIN = (1, 6, 2, 5, 3, 4)
TROT = (2, 5, 3, 4, 3, 4)
Glyphs = Mapping[int, Sequence[np.ndarray]]

_DIAGONAL = [(-1, -1), (1, 1)]
_CORNERS = [*_DIAGONAL, (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_V, _U = (np.mgrid[:TILE, :TILE].astype(np.float32) + 0.5) * (2 / TILE) - 1


@dataclass(frozen=True)
class Look:
    """One die. Lengths are in half sides; faces run +x, -x, +y, -y, +z, -z."""

    faces: tuple[int, ...]
    marks: str
    edge_radius: float
    corner_reach: float
    body: np.ndarray
    albedo: np.ndarray  # the six faces side by side
    relief: np.ndarray  # ink, and the slope of the hollows along u and v
    gloss: float
    shininess: float
    clearness: float
    see_through: float = 0  # how much of the table shows between the marks


def trimmed(mask: np.ndarray) -> np.ndarray:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width].copy()


def built_in_glyphs() -> Glyphs:
    def glyph(digit: int, font: int) -> np.ndarray:
        mask = np.zeros((96, 96), np.uint8)
        cv2.putText(mask, str(digit), (16, 76), font, 2.4, (255,), 2, cv2.LINE_AA)
        return trimmed(mask)

    fonts = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)
    return {digit: [glyph(digit, font) for font in fonts] for digit in range(1, 7)}


def _colours(rng: Rng, contrast: float) -> tuple[np.ndarray, np.ndarray]:
    while True:
        body = (paints.white, paints.black, paints.red, paints.any_colour)[rng.choice(4, p=[0.33, 0.1, 0.12, 0.45])](
            rng
        )
        gold = paints.bgr(rng.uniform(0.09, 0.15), rng.uniform(0.4, 0.9), rng.uniform(0.6, 0.95))
        ink = (paints.white(rng), paints.black(rng), gold, paints.any_colour(rng))[
            rng.choice(4, p=[0.37, 0.41, 0.07, 0.15])
        ]
        if abs(paints.luma(body) - paints.luma(ink)) > contrast:
            return body, ink


def _pip_tiles(rng: Rng, faces: Sequence[int], reach: float, asian: bool, casino: bool) -> list[np.ndarray]:
    """For each face, the distance to the nearest pip in pip radii."""
    spread = reach * rng.uniform(0.6, 1)
    radius = min(rng.uniform(0.125, 0.25), spread * 0.53)
    if casino:
        spread, radius = 0.6 + spread / 6, 0.14 + radius / 2
    long_six = rng.uniform(1, 1.2) if spread < 0.5 else 1
    narrow_six = rng.uniform(0.75, 1)
    tight_two = rng.uniform(0.7, 1) if rng.random() < 0.4 else 1
    big_one = rng.uniform(1.3, 2.5) if asian or rng.random() < 0.12 else 1
    norm = rng.choice([2, 1, 6], p=[0.96, 0.02, 0.02])
    tiles = []
    for face in faces:
        across, along = spread * rng.choice([-1, 1]), spread
        size = radius * (big_one if face == 1 else 1)
        if face == 6:
            across, along = across * narrow_six, along * long_six
            size = min(size, along * 0.5)
        if face == 2:
            across, along = (0, along) if asian else (across * tight_two, along * tight_two)
        pips = np.array(_PIPS[face], np.float32) * np.array([across, along], np.float32)
        u, v = np.abs(_U - pips[:, :1, None]), np.abs(_V - pips[:, 1:, None])
        distance = (u ** int(norm) + v ** int(norm)).min(axis=0) ** (1 / int(norm))
        tiles.append(distance / float(size))
    return tiles


def _numeral_tiles(rng: Rng, faces: Sequence[int], reach: float, glyphs: Glyphs) -> list[np.ndarray]:
    font = rng.integers(len(glyphs[1]))
    height = int(TILE * min(0.76, max(0.45, reach * rng.uniform(0.9, 1.4))))
    widen, embolden, six_mark = rng.uniform(0.8, 1.2), rng.integers(1, 6), rng.integers(3)
    turn = cv2.getRotationMatrix2D((TILE / 2, TILE / 2), 45 if rng.random() < 0.08 else 0, 1)
    tiles = []
    for face in faces:
        glyph = cv2.dilate(np.pad(glyphs[face][font], 2), np.ones((embolden, embolden), np.uint8))
        width = min(TILE - 8, max(3, int(height * widen * glyph.shape[1] / glyph.shape[0])))
        tile = np.zeros((TILE, TILE), np.uint8)
        top, left = (TILE - height) // 2, (TILE - width) // 2
        if face == 6 and six_mark == 1:
            top -= 2
            tile[top + height + 1 : top + height + 4, left + 1 : left + width - 1] = 255
        tile[top : top + height, left : left + width] = cv2.resize(glyph, (width, height), interpolation=cv2.INTER_AREA)
        if face == 6 and six_mark == 2:
            cv2.circle(tile, (left + width + 2, top + height - 3), 3, (255,), -1, cv2.LINE_AA)
        tiles.append(cv2.warpAffine(tile, turn, (TILE, TILE)).astype(np.float32) / 255)
    return tiles


def _symbol_tile(rng: Rng) -> np.ndarray:
    """A face of some other game's die, or of a plain cube."""
    tile = np.zeros((TILE, TILE), np.uint8)
    kind = rng.integers(5)
    if kind == 0:
        letter = str(rng.choice(list("AHKMNWXQR?+#&%@")))
        cv2.putText(tile, letter, (14, 42), cv2.FONT_HERSHEY_SIMPLEX, 1.3, (255,), 3, cv2.LINE_AA)
    elif kind == 1:
        cv2.polylines(tile, [rng.integers(9, TILE - 9, (9, 2), np.int32)], True, (255,), 2)
    elif kind == 2:
        cv2.fillPoly(tile, [rng.integers(6, TILE - 6, (10, 2), np.int32)], (255,), cv2.LINE_AA)
    elif kind == 3:
        blots = (paints.noise(rng, TILE, TILE, 5) > 0) & (np.hypot(_U, _V) < rng.uniform(0.6, 0.85))
        tile[blots] = 255
    return tile.astype(np.float32) / 255


def _body_pattern(rng: Rng, body: np.ndarray, marks: str) -> np.ndarray:
    shape = (TILE, 6 * TILE)
    albedo = paints.tinted(1 + rng.uniform(0, 0.04) * paints.noise(rng, *shape, 12), body)
    pattern = rng.random()
    vein = paints.any_colour(rng) if rng.random() < 0.4 else body * rng.uniform(0.2, 1.8) + rng.uniform(0, 0.3)
    if pattern < (0.4 if marks == "numerals" else 0.15):  # Role-players' dice are often marbled.
        swirl = paints.noise(rng, *shape, paints.log_uniform(rng, 8, 60), rng.uniform(10, 60))
        marble = np.sin(swirl * rng.uniform(1, 5) + paints.noise(rng, *shape, 6) * 0.4)
        paints.paint(albedo, np.clip(marble, 0, 1) * rng.uniform(0.2, 0.85), vein)
    elif pattern > 0.93:
        flecks = paints.noise(rng, *shape, rng.uniform(1.2, 3))
        paints.paint(albedo, np.clip(flecks - 0.3, 0, 1) * rng.uniform(0.2, 0.7), vein)
    return albedo


def random_look(
    rng: Rng,
    marks: str = "pips",
    *,
    faces: Sequence[int] = PLAIN,
    glyphs: Glyphs | None = None,
    contrast: float = 0.2,
    rare_styles: float = 1,
) -> Look:
    """A die with "pips", "numerals" or "symbols", whose ink stands out by at least `contrast`.

    Asian, ringed, hollow and casino dice come `rare_styles` times as often as usual.
    """
    corner_reach = rng.uniform(1.3, 1.52) if rng.random() < 0.5 else 1.8
    edge_radius = rng.uniform(0.03, 0.2) if rng.random() < 0.55 else rng.uniform(0.2, 0.42)
    reach = min(0.62, 0.72 - edge_radius / 2, 0.5 if corner_reach < 1.42 else 1)
    body, ink_colour = _colours(rng, contrast)
    style = rng.random() / rare_styles
    asian, ringed, hollow = style < 0.1, 0.1 < style < 0.16, 0.16 < style < 0.18
    casino = 0.18 < style < 0.24 and marks == "pips"  # sharp and clear, with wide pips right in the corners
    if casino:
        edge_radius, corner_reach = edge_radius / 6 + 0.02, 1.8
        body, ink_colour = body * min(1, 0.35 / paints.luma(body)), 0.9 + ink_colour / 10
    if asian:
        body = paints.white(rng)
        ink_colour = paints.black(rng) if rng.random() < 0.5 else paints.bgr(0.62, 0.85, 0.5)
    albedo = _body_pattern(rng, body, marks)
    if ringed and marks != "numerals":
        reach = min(reach, 0.46)
        disc = np.tile(np.hypot(_U, _V) < rng.uniform(0.8, 0.95), 6)
        surround = paints.white(rng) if rng.random() < 0.7 else paints.any_colour(rng)
        paints.paint(albedo, 1 - disc.astype(np.float32), surround)

    if marks == "pips":
        distance = np.hstack(_pip_tiles(rng, faces, reach, asian, casino))
        ink = np.clip((rng.uniform(0.9, 1.02) - distance) * 5 + 0.5, 0, 1)
        if hollow:
            ink *= np.clip((distance - rng.uniform(0.3, 0.6)) * 5 + 0.5, 0, 1)
        depth = np.clip(1.05 - distance**2, 0, 1) * rng.uniform(0, 3.5)
    else:
        numerals = marks == "numerals"
        ink = np.hstack(
            _numeral_tiles(rng, faces, reach, glyphs or built_in_glyphs())
            if numerals
            else [_symbol_tile(rng) for _ in faces]
        )
        depth = cv2.GaussianBlur(ink, (0, 0), 1) * rng.uniform(0, 2)
    wear = 0.4 * rng.random() ** 3 * np.clip(paints.noise(rng, *ink.shape, 7) + 0.5, 0, 1)
    paints.paint(albedo, ink * (1 - wear), ink_colour)
    if asian:
        in_red = np.repeat(np.isin(faces, (1, 4) if rng.random() < 0.7 else (1,)), TILE)
        paints.paint(albedo, ink * in_red, paints.red(rng))
    slope_v, slope_u = np.gradient(depth.astype(np.float32))
    return Look(
        faces=tuple(faces),
        marks=marks,
        edge_radius=edge_radius,
        corner_reach=corner_reach,
        body=body,
        albedo=albedo,
        relief=cv2.merge([ink.astype(np.float32), slope_u, -slope_v]),
        gloss=rng.uniform(0, 1.2),
        shininess=paints.log_uniform(rng, 12, 200),
        clearness=rng.uniform(0.2, 0.8) if rng.random() < (0.8 if casino else 0.2) and paints.luma(body) < 0.6 else 0,
    )
