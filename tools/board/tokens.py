"""Draws tokens: any of many patterns in two tones of a colour, under a white numeral with an outline."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.board.layout import TOKEN
from tools.board import typefaces
from tools.board.paint import WHITE, Rng, colour, cover, pick

# The hue, saturation and value of each colour's stronger tone.
TONES = {
    "pink": ((325, 352), (0.22, 0.6), (0.88, 1)),
    "blue": ((197, 220), (0.24, 0.62), (0.78, 0.98)),
    "purple": ((272, 308), (0.4, 0.75), (0.48, 0.8)),
    "navy": ((216, 242), (0.42, 0.8), (0.28, 0.52)),
    "orange": ((22, 40), (0.6, 0.92), (0.68, 0.98)),
    "lime": ((66, 98), (0.48, 0.8), (0.68, 0.88)),
    "yellow": ((47, 57), (0.6, 0.92), (0.9, 1)),
    "grey": ((190, 280), (0, 0.08), (0.52, 0.76)),
    "black": ((0, 360), (0, 0.18), (0.08, 0.2)),
    "white": ((0, 360), (0, 0.04), (0.9, 0.96)),
}

# Each is positive where the second tone lies, for a token of radius 1. `n` runs from 0 to 1 and sets the scale.
TRAINING_PATTERNS = {
    "plain": lambda x, y, n: x * 0 - 1,
    "stripes": lambda x, y, n: np.sin(x * (6 + 9 * n) + 20 * n),
    "checks": lambda x, y, n: np.sin(x * (6 + 6 * n) + 20 * n) * np.sin(y * (6 + 6 * n)) * 2,
    "cross": lambda x, y, n: (np.minimum(abs(x), abs(y)) - 0.1 - 0.15 * n) * 9,
    "band": lambda x, y, n: (abs(x) - 0.15 - 0.3 * n) * 9,
    "sectors": lambda x, y, n: np.sin(np.arctan2(y, x) * (1 + int(n * n * 8))) * 3,
    "ring": lambda x, y, n: (0.55 + 0.3 * n - np.hypot(x, y)) * 9,
    "hoops": lambda x, y, n: np.sin(np.hypot(x, y) * (8 + 10 * n)),
    "dots": lambda x, y, n: np.cos(x * (8 + 7 * n)) + np.cos(y * (8 + 7 * n)) - 0.7,
    "chevrons": lambda x, y, n: np.sin((abs(x) + y) * (5 + 6 * n)),
    "star": lambda x, y, n: (0.65 + 0.25 * np.cos(np.arctan2(y, x) * (4 + int(n * 4))) - np.hypot(x, y)) * 9,
}
HELD_OUT_PATTERNS = {
    "waves": lambda x, y, n: np.sin(x * (7 + 5 * n) + 1.5 * np.sin(y * 7)),
    "spiral": lambda x, y, n: np.sin(np.hypot(x, y) * (6 + 5 * n) + 3 * np.arctan2(y, x)),
    "frames": lambda x, y, n: np.sin(np.maximum(abs(x), abs(y)) * (10 + 8 * n)),
    "tartan": lambda x, y, n: np.maximum(np.sin(x * (6 + 5 * n)), np.sin(y * (6 + 5 * n))) - 0.7,
    "honeycomb": lambda x, y, n: sum(np.cos((x * math.cos(a) + y * math.sin(a)) * (7 + 5 * n)) for a in (0, 1.05, 2.1)),
}
PATTERNS = TRAINING_PATTERNS | HELD_OUT_PATTERNS

_HALF = 44
_DOWN, _ACROSS = np.mgrid[-_HALF:_HALF, -_HALF:_HALF].astype(np.float32) + 0.5


@dataclass(frozen=True)
class Numerals:
    typeface: str
    height: float  # these three in parts of the token's width
    fatter: float
    outline: float
    wider: float
    slope: float
    darkness: float  # of the outline


@dataclass(frozen=True)
class Look:
    """How the tokens of one colour are printed."""

    tones: tuple[np.ndarray, np.ndarray]
    pattern: str
    scale: float
    pattern_turn: float
    edge: np.ndarray
    numerals: Numerals
    badge: np.ndarray | None  # the colour of a small disc beside the numeral


def random_numerals(rng: Rng, faces: list[str]) -> Numerals:
    height, fatter, outline = rng.uniform(0.5, 0.7), rng.uniform(0, 0.024), 0.008 * 3.5 ** rng.random()
    return Numerals(
        pick(rng, faces), height, fatter, outline, rng.uniform(0.88, 1.25), rng.normal(0, 0.05), rng.uniform(0.55, 0.95)
    )


def random_look(rng: Rng, name: str, numerals: Numerals, patterns: list[str]) -> Look:
    strong = colour(rng, *TONES[name])
    paler = rng.uniform(0.1, {"navy": 0.25, "black": 0.12, "grey": 0.4, "orange": 0.4}.get(name, 0.6))
    second = strong + (WHITE - strong) * paler if rng.random() < 0.85 else strong * rng.uniform(0.82, 0.93)
    card = colour(rng, (20, 50), (0, 0.2), (0.45, 0.9))
    return Look(
        tones=(strong, second) if rng.random() < 0.7 else (second, strong),
        pattern=pick(rng, patterns),
        scale=rng.random(),
        pattern_turn=pick(rng, (0, math.pi / 4, math.pi / 2, rng.uniform(0, math.tau))),
        edge=card + (strong * 0.7 - card) * rng.random(),
        numerals=numerals,
        badge=colour(rng, saturation=(0.5, 0.9)) if name in ("black", "white") and rng.random() < 0.5 else None,
    )


@dataclass(frozen=True)
class Setting:
    """What the tokens of one photo share."""

    width: float = TOKEN
    rise: complex = 0j  # how far a token's top seems to lie from its foot
    shadow: complex = 2 + 2j
    shade: float = 0.4


def draw_token(picture: np.ndarray, at: complex, look: Look, value: int, turn: float, setting: Setting) -> None:
    """`at` is the middle of its top, in pixels."""
    left, top, radius = round(at.real) - _HALF, round(at.imag) - _HALF, setting.width / 2
    middle = at - complex(left + _HALF, top + _HALF)

    def disc(offset: complex, size: float = radius, soft: float = 1) -> np.ndarray:
        distance = cv2.magnitude(_ACROSS - (middle + offset).real, _DOWN - (middle + offset).imag)
        return ((size - distance) / soft + 0.5).clip(0, 1)

    shadow = setting.shadow - setting.rise
    whole = complex(round(shadow.real), round(shadow.imag))
    shade = disc(shadow - whole, soft=1.5 + abs(setting.shadow) / 2) * setting.shade
    cover(picture, left + int(whole.real), top + int(whole.imag), shade, np.zeros(3))
    cover(picture, left, top, disc(-setting.rise), look.edge)

    cos, sin = math.cos(turn + look.pattern_turn) / radius, math.sin(turn + look.pattern_turn) / radius
    second = PATTERNS[look.pattern](_ACROSS * cos + _DOWN * sin, _DOWN * cos - _ACROSS * sin, look.scale)
    face = cv2.repeat(look.tones[0].astype(np.uint8)[None, None], 2 * _HALF, 2 * _HALF)
    cover(face, 0, 0, (second * 2.5 + 0.5).clip(0, 1), look.tones[1])
    depth = _numeral(look.numerals, value, turn, setting.width, middle)
    outline = (depth + look.numerals.outline * setting.width + 0.5).clip(0, 1)
    cover(face, 0, 0, outline, look.tones[0] * (1 - look.numerals.darkness))
    cover(face, 0, 0, (depth + 0.5).clip(0, 1), WHITE)
    if look.badge is not None:
        cover(face, 0, 0, disc(0.62 * radius * np.exp(1j * (turn + 0.7)).item(), radius * 0.28), look.badge)
    cover(picture, left, top, disc(0j), face)


def _numeral(numerals: Numerals, value: int, turn: float, width: float, middle: complex) -> np.ndarray:
    """How far inside the numeral each pixel of a token's patch is."""
    shape, zoom = typefaces.shape(numerals.typeface, str(value)), numerals.height * width / typefaces.HEIGHT
    wider = min(numerals.wider, 0.98 * typefaces.HEIGHT / (shape.shape[1] - 2 * typefaces.MARGIN))
    cos, sin = math.cos(turn), math.sin(turn)
    linear = np.array([[cos, -sin], [sin, cos]]) @ [[wider, numerals.slope], [0, 1]] * zoom
    shift = np.array([middle.real, middle.imag]) + _HALF - 0.5 - linear @ (np.array(shape.shape[::-1]) - 1) / 2
    depth = cv2.warpAffine(shape, np.column_stack([linear, shift]), (2 * _HALF, 2 * _HALF), borderValue=-99)
    return depth * zoom + numerals.fatter * width
