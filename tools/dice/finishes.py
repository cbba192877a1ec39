"""What makers add to a plain die: gilding, bare engraving, ornaments and a casino's stamp."""

from dataclasses import replace

import cv2
import numpy as np

from tools.dice import paints
from tools.dice.looks import TILE, Look
from tools.dice.paints import Rng


def _ink_colour(look: Look) -> np.ndarray:
    return np.asarray(look.albedo.reshape(-1, 3)[look.relief[..., 0].argmax()])


def _painted(look: Look, cover: np.ndarray, colour: np.ndarray) -> Look:
    albedo = look.albedo.copy()
    paints.paint(albedo, cover, colour)
    return replace(look, albedo=albedo)


def _gilded(rng: Rng, look: Look) -> Look:
    """Metal leaf is bright in one place and dull in the next."""
    metal = paints.bgr(rng.uniform(0.08, 0.15), rng.uniform(0.4, 0.9) * (rng.random() < 0.75), rng.uniform(0.7, 0.95))
    if abs(paints.luma(metal) - paints.luma(look.body)) < 0.25:
        return look
    sheen = 1 + rng.uniform(0.05, 0.2) * paints.noise(rng, TILE, 6 * TILE, rng.uniform(3, 14))
    return _painted(look, look.relief[..., 0], paints.tinted(sheen, metal))


def _engraved(rng: Rng, look: Look) -> Look:
    """Cut deep and hardly inked, as in wood, stone and metal."""
    relief = look.relief.copy()
    slope_v, slope_u = np.gradient(cv2.GaussianBlur(relief[..., 0], (0, 0), 1) * rng.uniform(1, 3))
    relief[..., 1], relief[..., 2] = slope_u, -slope_v
    dark = paints.luma(look.body) < 0.4
    cut = look.body + rng.uniform(0.17, 0.35) if dark else look.body * rng.uniform(0.35, 0.6)
    return replace(_painted(look, relief[..., 0], cut.astype(np.float32)), relief=relief)


def _ornamented(rng: Rng, look: Look) -> Look:
    """A frame, a ring or foliage round each numeral."""
    tile, middle, kind = np.zeros((TILE, TILE), np.uint8), (TILE // 2, TILE // 2), rng.integers(5)
    if kind == 0:
        margin = int(rng.integers(2, 6))
        cv2.rectangle(tile, (margin, margin), (TILE - 1 - margin,) * 2, (255,), int(rng.integers(1, 3)))
    elif kind == 1:
        cv2.circle(tile, middle, int(rng.integers(22, 27)), (255,), int(rng.integers(1, 3)), cv2.LINE_AA)
    else:
        growth = paints.noise(rng, TILE, TILE, rng.uniform(2.5, 7))
        tile[np.abs(growth) < 0.25 if kind == 2 else growth > rng.uniform(0, 0.7)] = 255
        tile = np.hstack([tile[:, : TILE // 2], tile[:, TILE // 2 - 1 :: -1]])
        cv2.ellipse(tile, middle, (int(rng.integers(10, 19)), int(rng.integers(16, 23))), 0, 0, 360, (0,), -1)
    clear = cv2.dilate(look.relief[..., 0], np.ones((7, 7), np.uint8)) < 0.3
    cover = np.tile(tile, 6) * clear * (rng.uniform(0.5, 1) / 255)
    return _painted(look, cover, _ink_colour(look))


def _stamped(rng: Rng, look: Look) -> Look:
    """Small print between the pips."""
    stamp = np.zeros((TILE, 6 * TILE), np.uint8)
    for at, face in enumerate(look.faces):
        tile = np.zeros((TILE, TILE), np.uint8)
        for y in {1: (15, 48), 2: (32,), 6: (32,)}.get(face, ()):
            words = "".join(rng.choice(list("0123456789ACNOS"), rng.integers(3, 5)))
            cv2.putText(tile, words, (int(rng.integers(9, 15)), y), 0, rng.uniform(0.36, 0.48), (255,), 1, cv2.LINE_AA)
        stamp[:, at * TILE : (at + 1) * TILE] = np.rot90(tile) if face == 6 else tile
    colour = _ink_colour(look) if rng.random() < 0.5 else paints.bgr(0.12, 0.5, 0.95)
    return _painted(look, stamp * (1 - look.relief[..., 0]) * (rng.uniform(0.5, 1) / 255), colour)


def finished(rng: Rng, look: Look) -> Look:
    numerals, finish = look.marks != "pips", rng.random()
    if finish < (0.2 if numerals else 0.05):
        look = _gilded(rng, look)
    elif finish > (0.88 if numerals else 0.96) and not look.clearness:
        look = _engraved(rng, look)
    if numerals:
        return _ornamented(rng, look) if rng.random() < 0.17 else look
    return (
        _stamped(rng, look) if rng.random() < (0.35 if look.edge_radius < 0.09 and look.clearness else 0.02) else look
    )
