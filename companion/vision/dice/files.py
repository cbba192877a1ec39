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
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from companion.table.throws import doubt_of
from companion.vision.dice.counting import clips
from companion.vision.dice.pictures import Picture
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


class UnreadableFile(ValueError):
    """One line that names the file and the cause."""

    def __init__(self, path: str | os.PathLike[str], cause: str) -> None:
        name = os.fspath(path)
        super().__init__(f"{name if name.isprintable() else ascii(name)}: {cause}")


def read_file(path: str | os.PathLike[str], reader: ReadsDice, dice: int | None = None) -> dict[str, Any]:
    """The object that `companion read-dice --json` prints for this file. `dice` is how many make a throw."""
    with _opened(path) as (start, length):
        if clips.START.match(start):
            _refuse_over(path, length, MAX_PHOTO_BYTES, "MB")
            return _read_video(path, _clip_frames(path), reader, dice)
        if _VIDEO.match(start) and not _PHOTO.match(start):
            _refuse_over(path, length, MAX_VIDEO_BYTES, "MB")
            return _read_video(path, video_frames(path), reader, dice)
        if not _PHOTO.match(start):
            raise UnreadableFile(path, "not a photo (JPEG, PNG, WebP, BMP, TIFF) or a video")
        picture, started = photo(path), time.perf_counter()
        reading = reader.read(picture)
    ms, sure = round((time.perf_counter() - started) * 1000, 1), reading.sure and dice in (None, len(reading.dice))
    return {"file": os.fspath(path), "faces": list(reading.faces), "sure": sure, "ms": ms}


def photo(path: str | os.PathLike[str]) -> Picture:
    with _opened(path) as (start, length):
        if not _PHOTO.match(start):
            raise UnreadableFile(path, "not a photo (JPEG, PNG, WebP, BMP, TIFF)")
        _refuse_over(path, length, MAX_PHOTO_BYTES, "MB")
        return _decode(path, Path(path).read_bytes())


@contextmanager
def _opened(path: str | os.PathLike[str]) -> Iterator[tuple[bytes, int]]:
    """Gives the file's first bytes and its length, and names the file in any error."""
    try:
        with _libraries_silenced():
            yield _start_and_length(path)
    except OSError as error:
        raise UnreadableFile(path, (error.strerror or "cannot be read").lower()) from error
    except cv2.error as error:
        raise UnreadableFile(path, "the file is damaged") from error


def _start_and_length(path: str | os.PathLike[str]) -> tuple[bytes, int]:
    status = Path(path).stat()
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableFile(path, "is a folder" if stat.S_ISDIR(status.st_mode) else "not a file")
    if not status.st_size:
        raise UnreadableFile(path, "the file is empty")
    with Path(path).open("rb") as file:
        return file.read(256), status.st_size


def _refuse_over(path: str | os.PathLike[str], amount: float, limit: int, millions: str) -> None:
    if amount > limit:
        cause = f"too large: {amount / 1e6:.1f} {millions}, and the limit is {limit / 1e6:g}"
        raise UnreadableFile(path, cause)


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


def _is_whole_photo(path: str | os.PathLike[str], data: bytes) -> bool:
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


def _decode(path: str | os.PathLike[str], data: bytes) -> Picture:
    # OpenCV gives the pixels, as it does for the camera and for training.
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if _is_whole_photo(path, data) else None
    if picture is None:
        raise UnreadableFile(path, "the photo is damaged or cut short")
    return picture


def _clip_frames(path: str | os.PathLike[str]) -> Iterator[tuple[Picture, float]]:
    frames = list(clips.clip_frames(Path(path).read_bytes()))
    if not frames:
        raise UnreadableFile(path, "the video is damaged or has no frames")
    return ((_decode(path, jpeg), seconds) for jpeg, seconds in frames)


def _read_video(
    path: str | os.PathLike[str], frames: Iterable[tuple[Picture, float]], reader: ReadsDice, dice: int | None
) -> dict[str, Any]:
    watcher = ThrowWatcher(reader, dice=dice)
    rests = (watcher.feed(picture, seconds) for picture, seconds in frames)
    throws = [{"frame": rest.frame, "faces": list(rest.faces), "sure": rest.sure} for rest in as_judged(rests)]
    return {"file": os.fspath(path), "throws": throws}


def as_judged(rests: Iterable[DiceAtRest | None]) -> Iterator[DiceAtRest]:
    """With the doubt that a table would have of each."""
    doubt = None
    for rest in filter(None, rests):
        doubt = doubt_of(rest.doubt, partial=rest.partial, follows_doubt=bool(doubt))
        yield replace(rest, doubt=doubt)


def video_frames(path: str | os.PathLike[str]) -> Iterator[tuple[Picture, float]]:
    """Each picture, and the seconds at which it was filmed."""
    # By descriptor, as OpenCV takes some names for patterns or addresses and crashes on others.
    with Path(path).open("rb") as file:
        video = cv2.VideoCapture(f"/dev/fd/{file.fileno()}", cv2.CAP_FFMPEG)
        try:
            yield from _decoded(path, video)
        finally:
            video.release()


def _decoded(path: str | os.PathLike[str], video: cv2.VideoCapture) -> Iterator[tuple[Picture, float]]:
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
            raise UnreadableFile(path, "the video is damaged or has no frames")
        if not found:
            return
        yield picture, number / fps
    raise too_long
