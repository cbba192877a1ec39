"""What the camera has learnt, as a NumPy archive. It holds arrays of numbers, and nothing that is run."""

import io
import zipfile
import zlib

import numpy as np

from companion.vision.bare_tray import BareTray
from companion.vision.knowledge import Knowledge
from companion.vision.pictures import CROP
from companion.vision.templates import Sample

FORMAT = 1
_MARKED = (False, True, None)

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
            if file["format"] != FORMAT or file["crops"].shape[1:] != (CROP, CROP, 3):
                raise ValueError("another format")
            used: dict[bool, list[Sample]] = {True: [], False: []}
            for (face, size, marked, misread, shown, sure), crop in zip(file["facts"], file["crops"], strict=True):
                used[bool(sure)].append(Sample(int(face), crop, size, _MARKED[int(marked)], bool(misread), bool(shown)))
            bare = BareTray(file["bare"], file["floor"]) if file["bare"].size else None
            return Knowledge(tuple(used[True]), bare, tuple(used[False])), tuple(file["area"].tolist())
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, NotImplementedError) as error:
        raise ValueError("damaged") from error
