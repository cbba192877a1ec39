"""Lays a frame on a matrix of another size, whose LEDs go row by row."""

import numpy as np

from companion.lights.arrangement import Arrangement


def fits(strip: Arrangement, size: tuple[int, int]) -> bool:
    """Either way up."""
    return min(strip.shape) <= min(size) and max(strip.shape) <= max(size)


def on_matrix(frame: bytes, strip: Arrangement, size: tuple[int, int]) -> bytes:
    """In the middle, as many times larger as there is room for, and turned if it fits no other way."""
    (rows, columns), (high, wide) = strip.shape, size
    start = 0 if strip.layout == "loop" else 3 * strip.offset
    picture = np.frombuffer(frame, np.uint8, 3 * rows * columns, start).reshape(rows, columns, 3)
    if rows > high or columns > wide:
        picture, rows, columns = np.rot90(picture, -1), columns, rows
    scale = min(high // rows, wide // columns)
    top, left = (high - scale * rows) // 2, (wide - scale * columns) // 2
    matrix = np.zeros((high, wide, 3), np.uint8)
    matrix[top : top + scale * rows, left : left + scale * columns] = picture.repeat(scale, 0).repeat(scale, 1)
    return matrix.tobytes()
