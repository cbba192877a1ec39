"""Draws a frame of the lights as glowing LEDs."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

BOARD = (10, 12, 11)


def glowing(rgb: bytes, rows: int = 1, pitch: int = 12) -> Image.Image:
    """`rgb` is row after row. An LED's values are linear light, and are converted to a screen's."""
    levels = np.frombuffer(rgb, np.uint8).reshape(rows, -1, 3) / 255
    margin, fine = pitch, 3 * pitch
    size = (levels.shape[1] * pitch + 2 * margin, rows * pitch + 2 * margin)
    lamps, halos = Image.new("RGB", (3 * size[0], 3 * size[1]), BOARD), Image.new("RGB", size)
    lamp, halo = ImageDraw.Draw(lamps), ImageDraw.Draw(halos)
    for (row, column), _ in np.ndenumerate(levels[..., 0]):
        light = levels[row, column]
        x, y = margin + (column + 0.5) * pitch, margin + (row + 0.5) * pitch
        colour = tuple(int(level) for level in 255 * light ** (1 / 2.2))
        lamp.circle((3 * x, 3 * y), fine * (0.26 + 0.2 * light.max() ** 0.5), colour if light.any() else (17, 19, 18))
        if light.max() > 0.15:
            halo.circle((x, y), 0.6 * pitch, tuple(int(level * light.max()) for level in colour))
    return ImageChops.lighter(lamps.reduce(3), halos.filter(ImageFilter.GaussianBlur(0.45 * pitch)))
