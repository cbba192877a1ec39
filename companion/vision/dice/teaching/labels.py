"""Reads the list of photos that `read-dice --taught` learns from."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from companion.errors import BadInput
from companion.textfile import read_text
from companion.vision.dice.finding.reader import Reader
from companion.vision.dice.pictures import mean_side, zoomed
from companion.vision.dice.teaching.knowledge import Knowledge
from companion.vision.dice.teaching.teaching import Showing, learn
from companion.vision.photos import UnreadableFile, photo

MAX_PICTURES, MAX_DICE = 200, 30
# Larger pictures are shrunk, so that all of them fit in memory at once.
_MEAN_SIDE = 1200


def taught_by(name: str, reader: Reader) -> Knowledge:
    showings = []
    for line, file, faces in _labels(name):
        try:
            picture = photo(Path(name).parent / file.replace("\\", "/"))
        except UnreadableFile as error:
            raise BadInput("{problem}", problem=f"{name}, line {line}: {error}") from None
        if (zoom := _MEAN_SIDE / mean_side(picture)) < 1:
            picture = zoomed(picture, zoom)
        showings.append(Showing(picture, faces))
    if not (knowledge := learn(showings, reader)):
        raise BadInput("{problem}", problem=f"{name}: no die was found in the pictures that it lists")
    return knowledge


def _labels(name: str) -> Iterator[tuple[int, str, tuple[int, ...]]]:
    def refuse(problem: str, line: int = 0) -> BadInput:
        return BadInput("{problem}", problem=f"{name}{f', line {line}' * bool(line)}: {problem}")

    text = read_text(name)
    try:
        tables = [list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)) for mark in ",;\t"]
    except csv.Error as error:
        raise refuse(str(error)) from None
    headed = ((rows, at) for rows in tables for at, row in enumerate(rows) if {"file", "faces"} <= set(_headings(row)))
    rows, top = next(headed, (None, 0))
    if rows is None:
        raise refuse("it needs the columns file and faces")
    listed = [(line, row) for line, row in enumerate(rows[top + 1 :], top + 2) if "".join(row).strip()]
    if len(listed) > MAX_PICTURES:
        raise refuse(f"it lists more than {MAX_PICTURES} pictures")
    for line, row in listed:
        cells = dict(zip(_headings(rows[top]), map(str.strip, row), strict=False))
        faces = cells.get("faces", "").split()
        if not cells.get("file"):
            raise refuse("no file is named", line)
        if "".join(row[len(rows[top]) :]).strip() or not all(re.fullmatch(r"[1-6]([.,]0+)?", face) for face in faces):
            raise refuse("faces are numbers from 1 to 6, with spaces between them", line)
        if len(faces) > MAX_DICE:
            raise refuse(f"a picture may have at most {MAX_DICE} dice", line)
        yield line, cells["file"], tuple(int(face[0]) for face in faces)


def _headings(row: list[str]) -> list[str]:
    return [cell.strip().casefold() for cell in row]
