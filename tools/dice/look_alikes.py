"""Renders what half-trained networks take for a die: a tray with one in it, a hole in a numeral, a ten-sided die."""

from pathlib import Path

import cv2
import numpy as np

from tools.dice import backdrops, looks, paints
from tools.dice.decoys import lay_sprite, other_die
from tools.dice.finishes import finished
from tools.dice.fonts import font_glyphs
from tools.dice.paints import Rng
from tools.dice.render import Camera, Light, Pose, draw_die, draw_shadow
from tools.dice.scenes import LABEL, SCENE, decoy_label, free_photos

_MIDDLE = SCENE / 2
Labels = list[tuple[object, ...]]


def _die(rng: Rng, picture: np.ndarray, glyphs: looks.Glyphs, x: float, y: float, side: float) -> Labels:
    """From above, and with numerals more often than not."""
    marks = "numerals" if rng.random() < 0.75 else "pips"
    faces = rng.permuted(rng.permutation(np.reshape(looks.PLAIN, (3, 2))), axis=1).ravel()
    look = finished(rng, looks.random_look(rng, marks, faces=faces, glyphs=glyphs, contrast=0.3))
    camera = Camera.aimed((x, y), side, rng.uniform(25, 60), rng.uniform(0, 0.3), rng.uniform(0, 7))
    pose, light = Pose.resting(0, 0, 4, rng.uniform(0, 7)), Light.random(rng)
    draw_shadow(picture, camera, light, pose)
    draw_die(picture, camera, light, look, pose)
    top, size = camera.pixels(np.array([0, 0, 2])), camera.side_at(np.array([0, 0, 2]))
    diamond = top + 0.35 * size * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    return [(0, *top, size, faces[4], marks == "numerals", False, 0, camera.axes[:2, 2], diamond)]


def _tray(rng: Rng, picture: np.ndarray, glyphs: looks.Glyphs) -> Labels:
    outside, reach = picture.copy(), rng.uniform(0.3, 0.5) * SCENE
    picture[:] = backdrops.surface(rng, SCENE, SCENE)
    backdrops.add_tray(rng, picture, outside, reach)
    dice = _die(rng, picture, glyphs, *rng.normal(_MIDDLE, reach / 8, 2), rng.uniform(19, 30))
    return [*dice, *(decoy_label(_MIDDLE, _MIDDLE, reach * rng.uniform(1.2, 2.3)) for _ in range(2))]


def _close_up(rng: Rng, picture: np.ndarray, glyphs: looks.Glyphs) -> Labels:
    side = rng.uniform(70, 130)
    dice = _die(rng, picture, glyphs, _MIDDLE, _MIDDLE, side)
    spots = rng.normal(_MIDDLE, side * 0.22, (4, 2))
    return [*dice, *dice, *(decoy_label(x, y, side * paints.log_uniform(rng, 0.15, 0.45)) for x, y in spots)]


def _other_dice(rng: Rng, picture: np.ndarray, glyphs: looks.Glyphs) -> Labels:
    labels: Labels = []
    for x, y in (np.indices((3, 3)).reshape(2, -1).T + rng.uniform(0.4, 0.6, (9, 2))) * SCENE / 3:
        side = rng.uniform(24, 42)
        if rng.random() < 0.4:
            labels += _die(rng, picture, glyphs, x, y, side)
            continue
        sprite, body = np.zeros((96, 96, 4), np.float32), paints.any_colour(rng)
        other_die(rng, sprite, body, paints.white(rng) if paints.luma(body) < 0.6 else paints.black(rng), glyphs)
        sprite[..., :3] *= paints.three(1 + 0.15 * rng.random() * paints.noise(rng, 96, 96, rng.uniform(5, 30)))
        lay_sprite(rng, picture, sprite, (x, y), side / 60)
        labels.append(decoy_label(x, y, side * rng.uniform(0.85, 1.15)))
    return labels


def render_look_alikes(folder: Path, count: int) -> None:
    rng, glyphs, photos = np.random.default_rng(0), font_glyphs(), free_photos()
    pictures, labels = np.empty((count, SCENE, SCENE, 3), np.uint8), []
    for number in range(count):
        picture = backdrops.surface(rng, SCENE, SCENE, photos)
        labels.append(np.array((_tray, _close_up, _close_up, _other_dice)[number % 4](rng, picture, glyphs), LABEL))
        labels[-1]["scene"] = number
        pictures[number] = cv2.convertScaleAbs(np.maximum(picture, 0), alpha=235)
    np.save(folder / "look-alikes.pictures.npy", pictures)
    np.save(folder / "look-alikes.labels.npy", np.concatenate(labels))
