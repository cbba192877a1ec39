"""What the camera has learnt, as a NumPy archive. It holds arrays of numbers, and nothing that is run."""

import io

import numpy as np

from companion.vision.dice.pictures import CROP
from companion.vision.dice.teaching.bare_tray import BareTray
from companion.vision.dice.teaching.knowledge import Knowledge
from companion.vision.dice.teaching.templates import Sample

FORMAT = 1
_MARKED = (False, True, None)
_SIZES = (0.001, 10)  # of a die, in mean sides of the marked area, which may have become much smaller

# Left, top, right and bottom of the part of the camera's picture that it was learnt from.
Area = tuple[float, ...]


def as_bytes(knowledge: Knowledge, area: Area) -> bytes:
    samples, data = (*knowledge.samples, *knowledge.unconfirmed), io.BytesIO()
    facts = [
        (one.face, one.size, _MARKED.index(one.marked), one.misread, one.shown, at < len(knowledge.samples))
        for at, one in enumerate(samples)
    ]
    bare, floor = (knowledge.bare.small, knowledge.bare.floor) if knowledge.bare else (np.empty(0), np.empty(0))
    np.savez(data, format=FORMAT, area=area, facts=facts, crops=[one.crop for one in samples], bare=bare, floor=floor)
    return data.getvalue()


def from_bytes(data: bytes) -> tuple[Knowledge, Area]:
    """Raises ValueError if it is damaged, or of a newer format."""
    try:
        with np.load(io.BytesIO(data)) as file:
            if file["format"] != FORMAT:
                raise ValueError("another format")
            used: dict[bool, list[Sample]] = {True: [], False: []}
            for (face, size, marked, misread, shown, sure), crop in zip(file["facts"], file["crops"], strict=True):
                used[bool(sure)].append(Sample(int(face), crop, size, _MARKED[int(marked)], bool(misread), bool(shown)))
            bare = BareTray(file["bare"], file["floor"]) if file["bare"].size else None
            knowledge, area = Knowledge(tuple(used[True]), bare, tuple(used[False])), tuple(file["area"].tolist())
            if not _is_sound(knowledge, area):
                raise ValueError("nothing that set-up can have learnt")
            return knowledge, area
    except Exception as error:  # the archive, NumPy and OpenCV each fail in many ways
        raise ValueError("damaged") from error


def _is_sound(knowledge: Knowledge, area: Area) -> bool:
    """Anything else would stop the camera at every frame, or be read as faces that no die has."""
    (left, top, right, bottom), samples = area, (*knowledge.samples, *knowledge.unconfirmed)
    if bare := knowledge.bare:
        small, floor = bare.small, bare.floor
        if not (small.shape == (*floor.shape, 3) and small.dtype == floor.dtype == np.uint8 and floor.any()):
            return False
    return (
        0 <= left < right <= 1
        and 0 <= top < bottom <= 1
        and any(one.shown for one in knowledge.samples)
        and all(1 <= one.face <= 6 and _SIZES[0] < one.size < _SIZES[1] for one in samples)
        and all(one.crop.shape == (CROP, CROP, 3) and one.crop.dtype == np.uint8 for one in samples)
    )
