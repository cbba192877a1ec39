"""Reads the dice in a photo or a video file, with the code that the live camera uses."""

import io
import os
import re
import stat
import sys
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import starmap
from pathlib import Path
from typing import Any

import cv2
from PIL import Image

from companion.table.throws import doubt_of
from companion.vision.dice.counting import clips
from companion.vision.dice.pictures import Picture, decoded
from companion.vision.dice.reading import DiceAtRest
from companion.vision.dice.watching.throws import ReadsDice, ThrowWatcher

MAX_PHOTO_BYTES = 100 * 10**6
MAX_PHOTO_PIXELS = 64 * 10**6
MAX_VIDEO_BYTES = 2000 * 10**6
MAX_VIDEO_PIXELS = 9 * 10**6
MAX_VIDEO_FRAMES = 108_000

_PHOTO_FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "TIFF", "PPM")
# How those begin. Pillow does not tell a damaged photo from a file that is none.
_PHOTO = re.compile(rb"\xff\xd8|\x89PNG|BM|RIFF....WEBP|II\*\0|MM\0\*|P[1-6]\s", re.DOTALL)
# MP4 and MOV, Matroska and WebM, AVI, MPEG, Ogg, FLV, WMV, GIF, Y4M and bare H.264. FFmpeg would
# also take playlists, which can name other files and hosts.
_VIDEO = re.compile(
    rb"....(ftyp|moov|mdat|wide|free)|\x1aE\xdf\xa3|RIFF....AVI |\0\0\0?\x01|G.{187}G"
    rb"|OggS|FLV|0&\xb2u|GIF8|YUV4MPEG",
    re.DOTALL,
)


_NO_FRAMES = "the video is damaged or has no frames"

FileName = str | os.PathLike[str]
# Each picture, and the seconds at which it was filmed.
Frames = Iterator[tuple[Picture, float]]


class UnreadableFile(ValueError):
    """One line that names the file and the cause."""

    def __init__(self, path: FileName, cause: str) -> None:
        name = os.fspath(path)
        super().__init__(f"{name if name.isprintable() else ascii(name)}: {cause}")


def read_file(path: FileName, reader: ReadsDice, dice: int | None = None) -> dict[str, Any]:
    """The object that `companion read-dice --json` prints for this file. `dice` is how many make a throw."""
    with _opened(path) as (start, length):
        if clips.START.match(start):
            _refuse_over(path, length, MAX_PHOTO_BYTES, "MB")
            frames = _clip_frames(path)
        elif _PHOTO.match(start):
            return {"file": os.fspath(path), **_read_photo(photo(path), reader, dice)}
        elif _VIDEO.match(start):
            _refuse_over(path, length, MAX_VIDEO_BYTES, "MB")
            frames = video_frames(path)
        else:
            raise UnreadableFile(path, "not a photo (JPEG, PNG, WebP, BMP, TIFF) or a video")
        rests = as_judged(starmap(ThrowWatcher(reader, dice=dice).feed, frames))
        throws = [{"frame": rest.frame, "faces": list(rest.faces), "sure": rest.sure} for rest in rests]
    return {"file": os.fspath(path), "throws": throws}


def _read_photo(picture: Picture, reader: ReadsDice, dice: int | None) -> dict[str, Any]:
    started, reading = time.perf_counter(), reader.read(picture)
    ms, sure = round((time.perf_counter() - started) * 1000, 1), reading.sure and dice in (None, len(reading.dice))
    return {"faces": list(reading.faces), "sure": sure, "ms": ms}


def photo(path: FileName) -> Picture:
    with _opened(path) as (start, length):
        if not _PHOTO.match(start):
            raise UnreadableFile(path, "not a photo (JPEG, PNG, WebP, BMP, TIFF)")
        _refuse_over(path, length, MAX_PHOTO_BYTES, "MB")
        return _decode(path, Path(path).read_bytes())


@contextmanager
def _opened(path: FileName) -> Iterator[tuple[bytes, int]]:
    """Gives the file's first bytes and its length, and names the file in any error."""
    try:
        status = Path(path).stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFile(path, "is a folder" if stat.S_ISDIR(status.st_mode) else "not a file")
        if not status.st_size:
            raise UnreadableFile(path, "the file is empty")
        with Path(path).open("rb") as file, _libraries_silenced():
            yield file.read(256), status.st_size
    except OSError as error:
        raise UnreadableFile(path, (error.strerror or "cannot be read").lower()) from error
    except cv2.error as error:
        raise UnreadableFile(path, "the file is damaged") from error


def _refuse_over(path: FileName, amount: float, limit: int, millions: str) -> None:
    if amount > limit:
        raise UnreadableFile(path, f"too large: {amount / 1e6:.1f} {millions}, and the limit is {limit / 1e6:g}")


@contextmanager
def _libraries_silenced() -> Iterator[None]:
    """libjpeg, libpng and FFmpeg write straight to descriptor 2, past every logging setting."""
    sys.stderr.flush()
    saved = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _is_whole_photo(path: FileName, data: bytes) -> bool:
    """Refuses a huge one undecoded. OpenCV cannot, and it may pad a cut-off JPEG with grey, which hides dice."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_PHOTO_FORMATS) as image:
            _refuse_over(path, image.width * image.height, MAX_PHOTO_PIXELS, "megapixels")
            image.draft(None, (1, 1))  # a JPEG is checked as well at an eighth of its size
            image.load()
    except UnreadableFile:
        raise
    except Image.DecompressionBombError:
        raise UnreadableFile(path, f"too large: the limit is {MAX_PHOTO_PIXELS / 1e6:g} megapixels") from None
    except Exception:  # each format fails in its own way
        return False
    return True


def _decode(path: FileName, data: bytes) -> Picture:
    # OpenCV gives the pixels, as it does for the camera and for training.
    if not _is_whole_photo(path, data) or (picture := decoded(data)) is None:
        raise UnreadableFile(path, "the photo is damaged or cut short")
    return picture


def _clip_frames(path: FileName) -> Frames:
    if not (frames := list(clips.clip_frames(Path(path).read_bytes()))):
        raise UnreadableFile(path, _NO_FRAMES)
    return ((_decode(path, jpeg), seconds) for jpeg, seconds in frames)


def as_judged(rests: Iterable[DiceAtRest | None]) -> Iterator[DiceAtRest]:
    """With the doubt that a table would have of each."""
    doubt = None
    for rest in filter(None, rests):
        doubt = doubt_of(rest.doubt, partial=rest.partial, follows_doubt=bool(doubt))
        yield replace(rest, doubt=doubt)


def video_frames(path: FileName) -> Frames:
    # By descriptor, as OpenCV takes some names for patterns or addresses and crashes on others.
    with Path(path).open("rb") as file:
        video = cv2.VideoCapture(f"/dev/fd/{file.fileno()}", cv2.CAP_FFMPEG)
        try:
            yield from _played(path, video)
        finally:
            video.release()


def _played(path: FileName, video: cv2.VideoCapture) -> Frames:
    too_long = UnreadableFile(path, f"too long: the limit is {MAX_VIDEO_FRAMES} frames")
    width, height = video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT)
    _refuse_over(path, width * height, MAX_VIDEO_PIXELS, "megapixels a frame")
    fps = video.get(cv2.CAP_PROP_FPS)
    if not 1 <= fps <= 480:  # Some containers give their clock's rate, and a frame count to match.
        fps = 30
    elif video.get(cv2.CAP_PROP_FRAME_COUNT) > MAX_VIDEO_FRAMES:
        raise too_long
    for number in range(MAX_VIDEO_FRAMES + 1):
        found, picture = video.read()
        if not found and not number:
            raise UnreadableFile(path, _NO_FRAMES)
        if not found:
            return
        yield picture, number / fps
    raise too_long
