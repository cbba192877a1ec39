"""Films rendered play: a hand throws dice into a tray, takes them, passes over and nudges them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from tools.dice import backdrops, flaws, looks
from tools.dice.render import Camera, Light, Pose, draw_die, draw_shadow, turned

WIDTH, HEIGHT = 480, 360
_MIDDLE = np.array([WIDTH, HEIGHT]) / 2


class Frame(NamedTuple):
    picture: np.ndarray
    seconds: float


@dataclass(frozen=True)
class Landing:
    """The truth about a throw: its faces, and the time of the first frame with all its dice at rest."""

    seconds: float
    faces: tuple[int, ...]


def _towards(angle: float) -> np.ndarray:
    return np.array([np.cos(angle), np.sin(angle)])


class Rig:
    """A random tray, camera, lamp and set of dice. Each action yields the frames that show it.

    With `trot`, the first die is V65's 2-3-3-4-4-5, marked with "numerals" or with "pips". The camera looks in at
    `slant` degrees from straight above, by default up to 25.
    """

    def __init__(self, seed: int, *, fps: float = 30, trot: str | None = None, slant: float | None = None) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._fps = fps
        self._side = rng.uniform(26, 42)
        usual, roll = rng.uniform(0, 25), np.radians(rng.normal(0, 8))
        self.slant = usual if slant is None else slant
        self._camera = Camera.aimed(tuple(_MIDDLE), self._side, rng.uniform(30, 60), np.radians(self.slant), roll)
        self._light = Light.random(rng)
        self._table = backdrops.surface(rng, HEIGHT, WIDTH)
        backdrops.add_tray(rng, self._table, backdrops.surface(rng, HEIGHT, WIDTH), HEIGHT * 0.56)
        self._skin, self._heading = backdrops.skin(rng), rng.uniform(0, 2 * np.pi)
        self._outside = _MIDDLE - _towards(self._heading) * (WIDTH * 0.65 + self._side * 6)
        self._grain = rng.uniform(1, 4)
        self.looks = [looks.random_look(rng, contrast=0.4) for _ in range(6)]
        if trot:
            self.looks[0] = looks.random_look(rng, trot, faces=looks.TROT, contrast=0.4)
        self.poses: dict[int, Pose] = {}
        self.landings: list[Landing] = []
        self.brightness, self.flicker, self.sway, self.blur = 1.0, 0.0, 0.0, 0.6
        self._frames = 0
        self._palm: np.ndarray | None = None
        self._offset = np.zeros(2)
        self._drawn: tuple[list[Pose], np.ndarray] = ([], self._table)

    @property
    def seconds(self) -> float:
        """The time of the next frame."""
        return self._frames / self._fps

    def skip(self, seconds: float) -> None:
        """Time passes, and nothing is filmed."""
        self._frames += round(seconds * self._fps)

    def wait(self, seconds: float) -> Iterator[Frame]:
        for _ in self._steps(seconds):
            yield self._shoot()

    def lay(self, faces: Sequence[int]) -> None:
        """Puts dice in the tray between two frames."""
        self.poses = {}
        for die, face in enumerate(faces):
            self.poses[die] = self.landing_pose(die, face)

    def landing_pose(self, die: int, face: int, pixel: Sequence[float] | None = None) -> Pose:
        """At rest under the given pixel, or else on any free spot."""
        rng = self._rng
        while True:
            spot = _MIDDLE + _towards(rng.uniform(0, 7)) * HEIGHT * 0.37 * rng.random() ** 0.5
            x, y, _ = self._camera.point_at(*(spot if pixel is None else pixel), 2)
            if pixel is not None or self._free(die, np.array([x, y])):
                return Pose.resting(x, y, self.looks[die].faces.index(face), rng.uniform(0, 7))

    def lay_flush(self, faces: Sequence[int]) -> None:
        """Two dice side by side, with no gap."""
        self.lay(faces[:1])
        first = self.poses[0]
        sides = [sign * axis for axis in first.rotation.T if abs(axis[2]) < 0.5 for sign in (1, -1)]
        along = min(sides, key=lambda side: np.hypot(*(self._camera.pixels(first.centre + 2 * side) - _MIDDLE)))
        x, y, _ = first.centre + 2.01 * along
        second = Pose.resting(x, y, self.looks[1].faces.index(faces[1]), 0)
        own = next(axis for axis in second.rotation.T if abs(axis[2]) < 0.5)
        yaw = np.arctan2(along[1], along[0]) - np.arctan2(own[1], own[0])
        self.poses[1] = Pose(second.centre, turned((0, 0, yaw)) @ second.rotation)

    def show(self, faces: Sequence[int]) -> Iterator[Frame]:
        """As in Camera set-up. A die alone is the second, which is the plain one."""
        yield from self.take()
        self.poses = {}
        for die, face in enumerate(faces, 2 - len(faces)):
            self.poses[die] = self.landing_pose(die, face)
        yield from self.wait(0.5)

    def throw(self, faces: Sequence[int], rest: float = 0.3, *, flush: bool = False) -> Iterator[Frame]:
        """Takes up any dice that lie there, and throws. The dice stop at different times."""
        yield from self.take(leave=self._rng.random() < 0.5)
        (self.lay_flush if flush else self.lay)(faces)
        yield from self.roll(dict(self.poses))
        self.landings.append(Landing(self.seconds, tuple(faces)))
        yield from self.wait(rest)

    def roll(self, ends: dict[int, Pose]) -> Iterator[Frame]:
        """Tumbles dice from the hand to these poses, while the hand draws back."""
        rng = self._rng
        palm = self._palm
        if palm is None:
            palm = _MIDDLE - _towards(self._heading) * HEIGHT * rng.uniform(0.4, 0.7)
        start = self._camera.point_at(*palm, 1)
        flights = {die: (rng.uniform(0.25, 0.55), rng.normal(0, 5, 3), rng.normal(0, 1.5, 2)) for die in ends}
        seconds = max(duration for duration, _, _ in flights.values())
        withdrawal = seconds * rng.uniform(0.5, 1.3)
        for share in self._steps(seconds)[:-1]:
            for die, (duration, spin, bend) in flights.items():
                left = max(0.0, 1 - share * seconds / duration)
                end = ends[die]
                rotation = turned(spin * left**1.2) @ end.rotation
                centre = end.centre + (start - end.centre) * left**2
                centre[:2] += bend * np.sin(np.pi * left) * left
                centre[2] = np.abs(rotation[2]).sum() + 3 * left * abs(np.sin(8 * left))
                self.poses[die] = Pose(centre, rotation) if left else end
            gone = share * seconds / withdrawal
            self._palm = palm + (self._outside - palm) * gone if gone < 1 else None
            yield self._shoot(tumbling=True)
        self.poses.update(ends)

    def take(self, dice: Iterable[int] | None = None, *, leave: bool = True) -> Iterator[Frame]:
        """Picks dice up. Unless the hand leaves, the tray is never seen empty."""
        for turn, die in enumerate(list(self.poses if dice is None else dice)):
            yield from self._reach(self._pixel(die), 0.1 if turn else 0.16)
            del self.poses[die]
        if leave and self._palm is not None:
            yield from self._withdraw(0.15)

    def pass_hand(self, hover: float = 0) -> Iterator[Frame]:
        """Hides the dice for a moment without touching them."""
        for die in list(self.poses):
            yield from self._reach(self._pixel(die), 0.25)
            for _ in range(round(hover * self._fps)):
                yield self._shoot(holding=True)
        yield from self._withdraw(0.25)

    def nudge(self, die: int, sides: float = 0.6) -> Iterator[Frame]:
        """A fingertip slides one die and turns it a little."""
        rng, old = self._rng, self.poses[die]
        pushes = (_towards(angle) * 2 * sides for angle in rng.uniform(0, 7, 50))
        push = next(push for push in pushes if self._free(die, old.centre[:2] + push))
        twist = rng.normal(0, 0.3)
        fingertip = _towards(self._heading) * self._side * rng.uniform(4, 6.3)
        yield from self._reach(self._pixel(die) - fingertip, 0.2)
        for share in self._steps(0.15):
            centre = old.centre + np.array([*push, 0]) * share
            self.poses[die] = Pose(centre, turned((0, 0, twist * share)) @ old.rotation)
            self._palm = self._pixel(die) - fingertip
            yield self._shoot(holding=True)
        yield from self._withdraw(0.2)

    def push_tray(self, across: float, down: float) -> Iterator[Frame]:
        start = self._offset
        for share in self._steps(0.15):
            self._offset = start + np.array([across, down]) * share
            yield self._shoot()

    def _free(self, die: int, spot: np.ndarray) -> bool:
        others = (pose for other, pose in self.poses.items() if other != die)
        return all(np.hypot(*(pose.centre[:2] - spot)) > 2.3 for pose in others)

    def _pixel(self, die: int) -> np.ndarray:
        return self._camera.pixels(self.poses[die].centre)

    def _steps(self, seconds: float) -> np.ndarray:
        count = max(1, round(seconds * self._fps))
        return np.arange(1, count + 1) / count

    def _reach(self, goal: np.ndarray, seconds: float) -> Iterator[Frame]:
        start = self._outside if self._palm is None else self._palm
        for share in self._steps(seconds):
            self._palm = start + (goal - start) * share
            yield self._shoot(holding=True)

    def _withdraw(self, seconds: float) -> Iterator[Frame]:
        yield from self._reach(self._outside, seconds)
        self._palm = None

    def _scene(self, tumbling: bool) -> np.ndarray:
        depth = self._camera.axes[2]
        dice = sorted(self.poses.items(), key=lambda item: -float(item[1].centre @ depth))
        before, picture = self._drawn
        moved = [pose for _, pose in dice if not any(pose is old for old in before)]
        if moved or len(dice) != len(before):
            picture = self._table.copy()
            for _, pose in dice:
                draw_shadow(picture, self._camera, self._light, pose)
            for die, pose in dice:
                draw_die(picture, self._camera, self._light, self.looks[die], pose)
            for pose in moved if tumbling else ():
                self._smear(picture, pose)
            self._drawn = [pose for _, pose in dice], picture
        return picture

    def _smear(self, picture: np.ndarray, pose: Pose) -> None:
        """Blurs a die in the air, as a slow shutter does."""
        length = int(min(pose.centre[2] - 1, 2) * self._side / 8) + 1
        left, top = np.maximum(self._camera.pixels(pose.centre) - self._side, 0).astype(int)
        patch = picture[top : top + int(2 * self._side), left : left + int(2 * self._side)]
        if patch.size:
            patch[:] = cv2.blur(patch, (length, length // 2 + 1))

    def _shoot(self, *, tumbling: bool = False, holding: bool = False) -> Frame:
        picture, seconds = self._scene(tumbling), self.seconds
        self._frames += 1
        if self._palm is not None and not (tumbling or holding):
            away = self._outside - self._palm
            step = 1200 / self._fps
            self._palm = self._palm + away / np.hypot(*away) * step if np.hypot(*away) > step else None
        if self._palm is not None:
            picture = picture.copy()
            backdrops.draw_hand(picture, self._palm, self._heading, self._side * 1.1, self._skin, 0.8)
        shot = cv2.convertScaleAbs(picture, alpha=235 * self.brightness)
        if self.flicker:  # Mains light under a rolling shutter: bands that crawl down the picture.
            bands = 1 + self.flicker * np.sin(np.arange(HEIGHT) / 45 + seconds * 47)
            gains = np.broadcast_to((bands * 128).astype(np.uint8)[:, None], (HEIGHT, WIDTH * 3)).copy()
            shot = cv2.multiply(shot, gains.reshape(shot.shape), scale=1 / 128)
        dx, dy = self._offset + self.sway * np.sin(np.array([9.0, 13.0]) * seconds)
        if dx or dy:
            shift = np.array([[1, 0, dx], [0, 1, dy]])
            shot = cv2.warpAffine(shot, shift, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
        shot = cv2.GaussianBlur(shot, (0, 0), self.blur)
        return Frame(flaws.grainy(self._rng, shot, self._grain), seconds)


def film(
    throws: Iterable[Sequence[int]], *, seed: int = 0, fps: float = 30, trot: str | None = None
) -> Iterator[Frame]:
    """An empty tray, then these throws at about one a second. With `trot`, its face comes first."""
    rig = Rig(seed, fps=fps, trot=trot)
    yield from rig.wait(0.2)
    for faces in throws:
        yield from rig.throw(faces)
    yield from rig.wait(0.2)
