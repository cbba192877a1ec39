"""Watches the tray in each frame, and tells the table of each throw."""

import contextlib
import math
from collections import deque
from dataclasses import dataclass
from typing import Any

import cv2
import msgspec

from companion.devices.camera.kept_pictures import KeptPictures, Shot
from companion.errors import N_, Refused
from companion.table.commands import Choose
from companion.table.preferences import Tray
from companion.table.table import Table
from companion.table.throws import CAMERA, Sighting, Verdict
from companion.vision.advice import advise
from companion.vision.marked_die import learn_look, marked_first
from companion.vision.pictures import Picture
from companion.vision.reading import DiceAtRest, Reading
from companion.vision.throws import ReadsDice, ThrowWatcher

_PREVIEW_SIDE = 640
_KEPT_SIDE = 1280


@dataclass(frozen=True)
class _Seen:
    picture: Picture
    tray: Picture
    corner: tuple[int, int]
    reading: Reading


class ThrowReporter:
    def __init__(self, table: Table, reader: ReadsDice, kept_pictures: KeptPictures) -> None:
        self._table, self._reader, self._kept = table, reader, kept_pictures
        self._watching: tuple[tuple[Tray, int], ThrowWatcher] | None = None
        self._seen: _Seen | None = None
        self._throws: deque[dict[str, Any]] = deque(maxlen=12)

    def look(self, picture: Picture, at: float) -> None:
        snapshot = self._table.snapshot
        self._kept.follow(snapshot)
        view = (snapshot.preferences.tray, len(snapshot.game.dice.faces))
        if self._watching is None or self._watching[0] != view:
            self._watching = (view, ThrowWatcher(self._reader, dice=view[1]))
        tray, corner = _crop(picture, snapshot.preferences.tray)
        watcher = self._watching[1]
        throw = watcher.feed(tray, at)
        self._seen = _Seen(picture, tray, corner, watcher.reading)
        if throw:
            self._tell(throw, tray)

    def forget(self) -> None:
        """The frames have stopped. Whatever lies in the tray when they start again is no throw."""
        self._watching = self._seen = None

    def preview(self) -> dict[str, Any]:
        """For the set-up page. Places are fractions of the picture's width and height."""
        if (seen := self._seen) is None:
            return {}
        height, width = seen.picture.shape[:2]
        left, top = seen.corner
        return {
            "jpeg": _jpeg(seen.picture, _PREVIEW_SIDE, quality=70),
            "dice": [
                {
                    "x": (left + d.x) / width,
                    "y": (top + d.y) / height,
                    "size": d.size / width,
                    "face": d.face,
                    "doubt": d.doubt,
                }
                for d in seen.reading.dice
            ],
            "advice": advise(seen.tray, seen.reading),
            "throws": list(self._throws),
        }

    def learn_marked_die(self) -> None:
        snapshot = self._table.snapshot
        look = learn_look(self._seen.reading, snapshot.game.dice.faces[0]) if self._seen else None
        if look is None:
            raise Refused(N_("Put that die alone in the tray, and try again."))
        self._table.give(Choose(msgspec.structs.replace(snapshot.preferences, marked_die=look)), CAMERA)

    def _tell(self, rest: DiceAtRest, tray: Picture) -> None:
        snapshot = self._table.snapshot
        dice, look = snapshot.game.dice, snapshot.preferences.marked_die
        pair = marked_first(rest.dice, dice.faces[0], look) if dice.marked else None
        faces = tuple(die.face for die in pair or rest.dice)
        self._throws.append({"faces": faces, "doubt": rest.doubt, "marked": faces[0] if pair else None})
        with contextlib.suppress(Refused):  # the race has all the throws that it can hold
            ruling = self._table.see(Sighting(faces, rest.doubt, pair is not None, rest.partial))
            shot = Shot(_jpeg(tray, _KEPT_SIDE, quality=90), rest.faces)
            if ruling.verdict is Verdict.ASKED or (rest.doubt and snapshot.practice):
                self._kept.keep(shot, rest.doubt or "asked")
            elif ruling.verdict is Verdict.COUNTED and ruling.roll_id:
                self._kept.counted(ruling.roll_id, shot, dice.throw.showing(faces))


def _crop(picture: Picture, tray: Tray) -> tuple[Picture, tuple[int, int]]:
    height, width = picture.shape[:2]
    left, top = int(tray.left * width), int(tray.top * height)
    return picture[top : math.ceil(tray.bottom * height), left : math.ceil(tray.right * width)], (left, top)


def _jpeg(picture: Picture, longest: int, quality: int) -> bytes:
    scale = longest / max(picture.shape)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else picture
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
