"""Decodes photos from anyone: within limits, whole, and turned as their EXIF says."""

import io
import os
import re
import stat
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

MAX_PHOTO_BYTES = 100 * 10**6
MAX_PHOTO_PIXELS = 9280 * 6944  # the most that phones call 64 megapixels

_FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "TIFF", "PPM")
# How those begin. Pillow does not tell a damaged photo from a file that is none.
PHOTO_START = re.compile(rb"\xff\xd8|\x89PNG|BM|RIFF....WEBP|II\*\0|MM\0\*|P[1-6]\s", re.DOTALL)
_NOT_A_PHOTO = "not a photo (JPEG, PNG, WebP, BMP, TIFF)"
_DAMAGED = "the photo is damaged or cut short"
_REDUCED = {1: cv2.IMREAD_COLOR, 2: cv2.IMREAD_REDUCED_COLOR_2, 4: cv2.IMREAD_REDUCED_COLOR_4}

FileName = str | os.PathLike[str]


class Undecodable(ValueError):
    """Says why, in English."""


class TooLarge(Undecodable):
    pass


class UnreadableFile(ValueError):
    """One line that names the file and the cause."""

    def __init__(self, path: FileName, cause: str) -> None:
        name = os.fspath(path)
        super().__init__(f"{name if name.isprintable() else ascii(name)}: {cause}")


def photo(path: FileName, longest: int | None = None) -> NDArray[Any]:
    with opened(path) as (start, length):
        if not PHOTO_START.match(start):
            raise Undecodable(_NOT_A_PHOTO)
        refuse_over(length, MAX_PHOTO_BYTES, "MB")
        return decode_photo(Path(path).read_bytes(), longest)


def decode_photo(data: bytes, longest: int | None = None) -> NDArray[Any]:
    """Blue, green and red, with no side over `longest`. A large JPEG is then never held at its full size."""
    if not PHOTO_START.match(data):
        raise Undecodable(_NOT_A_PHOTO)
    side = _longest_side(data)
    reduction = next((by for by in (4, 2) if longest and side / by >= longest * 0.6), 1)
    try:  # OpenCV gives the pixels, as it does for the camera and for training.
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), _REDUCED[reduction])
    except cv2.error:
        picture = None
    if picture is None:
        raise Undecodable(_DAMAGED)
    if longest and (scale := longest / max(picture.shape)) < 1:
        size = [max(1, round(length * scale)) for length in picture.shape[1::-1]]
        return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return picture


def _longest_side(data: bytes) -> int:
    """Refuses a huge photo undecoded. OpenCV cannot, and it may pad a cut-off JPEG with grey, which hides things."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            refuse_over(image.width * image.height, MAX_PHOTO_PIXELS, "megapixels")
            side = max(image.size)
            image.draft(None, (1, 1))  # a JPEG is checked as well at an eighth of its size
            image.load()
    except TooLarge:
        raise
    except Image.DecompressionBombError:
        raise TooLarge(f"too large: the limit is {MAX_PHOTO_PIXELS / 1e6:.0f} megapixels") from None
    except Exception:  # each format fails in its own way
        raise Undecodable(_DAMAGED) from None
    return side


def refuse_over(amount: float, limit: int, millions: str) -> None:
    if amount > limit:
        raise TooLarge(f"too large: {amount / 1e6:.1f} {millions}, and the limit is {limit / 1e6:.0f}")


@contextmanager
def opened(path: FileName) -> Iterator[tuple[bytes, int]]:
    """Gives the file's first bytes and its length, and names the file in any error."""
    try:
        status = Path(path).stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFile(path, "is a folder" if stat.S_ISDIR(status.st_mode) else "not a file")
        if not status.st_size:
            raise UnreadableFile(path, "the file is empty")
        with Path(path).open("rb") as file, _libraries_silenced():
            yield file.read(256), status.st_size
    except Undecodable as error:
        raise UnreadableFile(path, str(error)) from None
    except OSError as error:
        raise UnreadableFile(path, (error.strerror or "cannot be read").lower()) from error
    except cv2.error as error:
        raise UnreadableFile(path, "the file is damaged") from error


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
