"""Rendered dice, as a video file or from a stand-in for rpicam-vid."""

import math
import os
import sys
from itertools import count

import cv2

from companion.devices.camera import device
from companion.devices.camera.newest_frame import NewestFrame
from tools.dice.footage import Rig

SEED = 3

_RPICAM = """#!{python}
import pathlib, sys, time
folder = pathlib.Path({folder!r})
(folder / "arguments").write_text(" ".join(sys.argv[1:]))
shown = len(list(folder.glob("*.jpg"))) - 1
while not (folder / "unplugged").exists():
    shown += (folder / f"{{shown + 1}}.jpg").exists()
    if not (folder / "frozen").exists():
        sys.stdout.buffer.write((folder / f"{{shown}}.jpg").read_bytes())
        sys.stdout.flush()
    print("#", shown, "x" * 2000, file=sys.stderr)
    if "--metadata" in sys.argv:
        print("AfState=2\\nLensPosition=3.250000\\n", file=sys.stderr)
    time.sleep(1 / 30)
sys.exit("ERROR: *** no cameras available ***")
"""


def faces_of(total):
    return (total // 2, total - total // 2)


def write_video(path, frames):
    writer = None
    for picture, _ in frames:
        writer = writer or cv2.VideoWriter(
            str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"MJPG"), 30, picture.shape[1::-1]
        )
        writer.write(picture)
    writer.release()


class _EveryFrame(NewestFrame):
    _film = iter(())

    def drain(self, source):
        self._film = zip(source, count(step=1 / 30))

    def take(self, timeout):
        return next(self._film, None)


def on_the_films_clock(monkeypatch):
    """The film waits for its reader. In real time a busy machine skips frames, and rightly asks about the throw."""
    monkeypatch.setattr(device, "NewestFrame", _EveryFrame)
    monkeypatch.setattr(device, "FROZEN", math.inf)  # the last frame is repeated while the next throw is rendered


class PiCamera:
    """Streams the frames that it is given, and then repeats the last, as a camera over a quiet tray does."""

    def __init__(self, folder, monkeypatch, **rig):
        self.folder, self.rig, self._count = folder / "pi-camera", Rig(SEED, **rig), 0
        self.folder.mkdir()
        program = self.folder / "rpicam-vid"
        program.write_text(_RPICAM.format(python=sys.executable, folder=str(self.folder)))
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{self.folder}:{os.environ['PATH']}")
        self.show(self.rig.wait(0.1))

    def show(self, frames):
        for jpeg in [cv2.imencode(".jpg", picture)[1].tobytes() for picture, _ in frames]:
            (self.folder / "next").write_bytes(jpeg)
            (self.folder / "next").replace(self.folder / f"{self._count}.jpg")
            self._count += 1

    def throw(self, *faces):
        """With time to see the tray between the hand's taking the dice and their landing, however busy the machine."""
        self.show([*self.rig.take(), *self.rig.wait(0.5), *self.rig.throw(faces)])
