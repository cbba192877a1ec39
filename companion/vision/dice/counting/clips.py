"""A clip is JPEG frames one after another, as video players know it. A comment in each gives its time and length."""

import re
from collections.abc import Iterator

_COMMENT = b"\xff\xd8\xff\xfe\x00\x26race-companion %012.3f %08d"
START = re.compile(rb"\xff\xd8\xff\xfe\x00\x26race-companion (\d{8}\.\d{3}) (\d{8})")
_ADDED = len(_COMMENT % (0, 0)) - 2


def clip_frame(jpeg: bytes, seconds: float) -> bytes:
    return _COMMENT % (seconds, len(jpeg) + _ADDED) + jpeg[2:]


def clip_frames(clip: bytes) -> Iterator[tuple[bytes, float]]:
    """Each JPEG and its time, as far as the clip is whole."""
    at = 0
    while (found := START.match(clip, at)) and at < (end := at + int(found[2])) <= len(clip):
        yield clip[at:end], float(found[1])
        at = end
