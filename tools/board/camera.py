"""Photographs a drawn board that does not lie flat: the view, the light, the lens and the sensor."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.board import layout
from companion.vision.board.grid import panel_weights
from tools.board.paint import Rng, Sheet, clouds

_MIDDLE = np.array([layout.WIDTH / 2, layout.HEIGHT / 2])
_OUTLINE = np.array(layout.Box(0, 0, layout.WIDTH, layout.HEIGHT).corners, float)


@dataclass(frozen=True)
class View:
    size: tuple[int, int]
    plane: np.ndarray  # the homography from the table to the photo
    eye: np.ndarray  # across, down and up, in the board's units
    lifts: np.ndarray  # how far each corner of the panels stands above the table

    def _parallax(self, points: np.ndarray) -> np.ndarray:
        lift = panel_weights(points.clip(0, (layout.WIDTH, layout.HEIGHT))) @ self.lifts
        return (self.eye[:2] - points) * (lift / self.eye[2])[:, None]

    def to_board(self, points: np.ndarray) -> np.ndarray:
        far = np.column_stack([points, np.ones(len(points))]) @ np.linalg.inv(self.plane).T
        on_table = (far[:, :2] / np.maximum(far[:, 2:], 1e-9)).clip(-9000, 9000)
        return on_table + self._parallax(on_table)

    def to_photo(self, points: np.ndarray) -> np.ndarray:
        on_table = points = np.asarray(points, float)
        for _ in range(3):
            on_table = points - self._parallax(on_table)
        return cv2.perspectiveTransform(on_table[None], self.plane)[0]

    @property
    def zoom(self) -> float:
        """Pixels to a unit, at the board's middle, along the line that the slant does not shorten."""
        middle, *others = self.to_photo(_MIDDLE + np.array([[0, 0], [1, 0], [0, 1]]))
        return float(np.linalg.norm(np.array(others) - middle, 2))

    def rise(self, thickness: float) -> complex:
        return complex(*((_MIDDLE - self.eye[:2]) * thickness / self.eye[2]))


def random_view(rng: Rng, size: tuple[int, int], slant: float, share: float, side: float | None = None) -> View:
    """From `slant` degrees off the vertical, with the whole board in view, over `share` of the width if that fits."""
    if side is None:
        side = rng.integers(4) * 90 + rng.normal(0, 14) if rng.random() < 0.8 else rng.uniform(0, 360)
        roll = math.radians(rng.normal(0, 5) + (rng.integers(4) * 90 if rng.random() < 0.3 else 0))
    else:
        roll = 0
    tilt, bearing, distance = math.radians(slant), math.radians(side), rng.uniform(1700, 3400)
    towards = np.array([math.sin(bearing), math.cos(bearing)])
    eye = np.array([*(_MIDDLE + towards * distance * math.sin(tilt)), distance * math.cos(tilt)])
    right = np.array([towards[1], -towards[0], 0])
    down = np.array([*towards * math.cos(tilt), -math.sin(tilt)])
    forward = np.array([*-towards * math.sin(tilt), -math.cos(tilt)])
    axes = np.array(
        [right * math.cos(roll) + down * math.sin(roll), down * math.cos(roll) - right * math.sin(roll), forward]
    )
    plane = np.column_stack([axes[:, :2], -axes @ eye])
    outline = cv2.perspectiveTransform(_OUTLINE[None], plane)[0]
    extent = np.ptp(outline, axis=0)
    focal = min(share * size[0] / extent[0], *(0.96 * np.array(size) / extent))
    shift = (np.array(size) - extent * focal) * rng.uniform(0.3, 0.7, 2) - outline.min(axis=0) * focal
    plane = np.array([[focal, 0, shift[0]], [0, focal, shift[1]], [0, 0, 1]]) @ plane
    return View(size, plane, eye, rng.normal(0, rng.uniform(2, 9), 12).clip(-16, 16))


def project(sheet: Sheet, view: View, table: np.ndarray) -> np.ndarray:
    """The sheet as an ideal camera sees it, with `table` as the colour beyond it."""
    width, height = view.size
    across, down = (np.arange(math.ceil(side / 16) + 2) * 16 - 8.5 for side in view.size)
    points = view.to_board(np.dstack(np.meshgrid(across, down)).reshape(-1, 2)) + sheet.margin - 0.5
    coarse = points.reshape(len(down), -1, 2).astype(np.float32)
    source = cv2.resize(coarse, None, fx=16, fy=16)[16 : 16 + height, 16 : 16 + width]
    picture = sheet.picture if view.zoom > 1.1 else cv2.GaussianBlur(sheet.picture, (5, 5), 0.42 / view.zoom)
    return cv2.remap(picture, source, None, cv2.INTER_LINEAR, borderValue=table.tolist())


def develop(rng: Rng, picture: np.ndarray, blur: float) -> np.ndarray:
    """Adds uneven, tinted light with a sheen, a blur of `blur` pixels, noise, a phone's sharpening and JPEG."""
    size = picture.shape[1::-1]
    picture = cv2.GaussianBlur(picture, (0, 0), blur * rng.uniform(0.8, 1.2), sigmaY=blur * rng.uniform(0.8, 1.2))
    light = 1 + clouds(rng, (64, 64), 3) * rng.uniform(0, 0.16)
    if rng.random() < 0.35:  # the photographer's shadow
        light *= 1 - rng.uniform(0.1, 0.4) * (clouds(rng, (64, 64), 4) * rng.uniform(3, 12) - 1).clip(0, 1)
    warmth = rng.normal(0.02, 0.055)
    tint = np.exp(np.array([-1.3 * warmth, rng.normal(0, 0.015), warmth * 0.7]))
    exposure = rng.uniform(1.02, 1.22) if rng.random() < 0.4 else rng.uniform(0.62, 1.05)
    gain = (light[..., None] * tint * exposure * 128).clip(0, 255).astype(np.uint8)
    sheen = (clouds(rng, (64, 64), 4).clip(0, 1) * rng.uniform(0, 1) ** 2 * 60).astype(np.uint8)
    picture = cv2.multiply(picture, cv2.resize(gain, size), scale=1 / 128)
    picture = cv2.add(picture, cv2.resize(cv2.merge([sheen] * 3), size))
    saturation = rng.uniform(0.8, 1.2)
    picture = cv2.transform(picture, saturation * np.eye(3) + (1 - saturation) * np.array([0.11, 0.59, 0.3]))
    picture = cv2.LUT(picture, (255 * np.linspace(0, 1, 256) ** rng.uniform(0.62, 1.2)).round().astype(np.uint8))
    grain = (rng.normal(0, 1, (128, 128, 1)) + rng.normal(0, 0.5, (128, 128, 3))) * rng.uniform(0.5, 5) + 128
    grain = cv2.repeat(grain.astype(np.uint8), size[1] // 128 + 1, size[0] // 128 + 1)[: size[1], : size[0]]
    picture = cv2.addWeighted(picture, 1, grain, 1, -127.5)
    if rng.random() < 0.6:
        sharpen = rng.uniform(0.2, 1.1)
        picture = cv2.addWeighted(
            picture, 1 + sharpen, cv2.GaussianBlur(picture, (5, 5), rng.uniform(0.7, 1.4)), -sharpen, 0
        )
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(65, 97))])[1]
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
