"""Measures the reader on real photos and videos: python -m tools.dice.bench_real DATA [FOLDER...].

Each folder under DATA has a labels.csv (file, faces) and, with videos, a rolls.csv
(video, faces, first_frame, last_frame). Every file goes through `read_file`, as in read-dice.
"""

import argparse
import csv
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import cv2

from companion.vision.dice.files import read_file
from companion.vision.dice.finding.reader import MODELS, Reader
from companion.vision.dice.teaching.taught_reader import TaughtReader
from companion.vision.dice.teaching.teaching import Showing, learn
from companion.vision.dice.watching.throws import ReadsDice
from companion.vision.photos import photo
from tools.dice.baseline import BlobCounter


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines())) if path.exists() else []


def _faces(row: dict[str, str]) -> list[int]:
    return sorted(map(int, row["faces"].split()))


def _cpu_ms(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return (time.process_time() - started) * 1000


def judged(folder: Path, rows: list[dict[str, str]], reader: ReadsDice, *, told: bool) -> str:
    """How many are right and sure, asked about, and sure but unlike their label."""
    right, asked, unlike = 0, 0, []
    for row in rows:
        answer = read_file(folder / row["file"], reader, (len(_faces(row)) or None) if told else None)
        asked += not answer["sure"]
        right += answer["sure"] and answer["faces"] == _faces(row)
        unlike += [Path(row["file"]).stem] if answer["sure"] and answer["faces"] != _faces(row) else []
    return f"{right}, {asked}, {len(unlike)} {' '.join(unlike)}".strip()


def measure_untaught(folder: Path, reader: Reader) -> list[object]:
    rows, baseline = _rows(folder / "labels.csv"), BlobCounter()
    blobs, reader_ms, blobs_ms = 0, 0.0, 0.0
    for row in rows:
        picture = photo(folder / row["file"])
        blobs += list(baseline.faces(picture)) == _faces(row)
        reader_ms, blobs_ms = reader_ms + _cpu_ms(reader.read, picture), blobs_ms + _cpu_ms(baseline.faces, picture)
    tallies = (judged(folder, rows, reader, told=told) for told in (True, False))
    return [len(rows), *tallies, blobs, *(round(ms / max(1, len(rows))) for ms in (reader_ms, blobs_ms))]


def measure_taught(folder: Path, reader: Reader) -> list[object]:
    """Taught on the first photos that show each face once, or three times in a large folder, and on any empty tray."""
    rows, shown, lesson = _rows(folder / "labels.csv"), Counter[int](), []
    for row in rows:
        if not _faces(row) or any(shown[face] < (1 if len(rows) < 20 else 3) for face in _faces(row)):
            lesson.append(row)
            shown.update(_faces(row))
    knowledge = learn([Showing(photo(folder / row["file"]), tuple(_faces(row))) for row in lesson], reader)
    rest, taught = [row for row in rows if row not in lesson], TaughtReader(reader, knowledge) if knowledge else reader
    return [len(lesson), len(rest), judged(folder, rest, reader, told=True), judged(folder, rest, taught, told=True)]


def measure_video(path: Path, rolls: list[dict[str, str]], reader: Reader) -> str:
    """A report belongs to the first roll whose rest it does not come after."""
    throws = read_file(path, reader)["throws"]
    delays, start = [], -1
    for roll in rolls:
        own = [throw for throw in throws if start < throw["frame"] <= int(roll["last_frame"])]
        if len(own) == 1 and own[0]["sure"] and own[0]["faces"] == _faces(roll):
            delays.append(own[0]["frame"] - int(roll["first_frame"]))
        start = int(roll["last_frame"])
    return (
        f"{path.name}: {len(delays)} of {len(rolls)} throws once, right and sure; "
        f"{len(throws) - len(delays)} other reports; frames after rest {delays}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folders", nargs="*", help="all, if none is named")
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument(
        "--taught", action="store_true", help="teach on a few photos of each folder, and judge the rest"
    )
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader = Reader(options.models)
    names = options.folders or sorted(path.parent.name for path in options.data.glob("*/labels.csv"))
    if not names:
        parser.error(f"no folder with a labels.csv under {options.data}")
    print(f"OpenCV {cv2.__version__}, one thread. Tallies are: right and sure, asked, sure and unlike the label.")
    taught = "Taught on | Judged on | Untaught | Taught"
    print("Folder |", taught if options.taught else "Photos | Told the number | Not told | Blobs right | ms | Blobs ms")
    for folder in (options.data / name for name in names):
        print(folder.name, *(measure_taught if options.taught else measure_untaught)(folder, reader), sep=" | ")
        rolls = [] if options.taught else _rows(folder / "rolls.csv")
        for video in sorted({roll["video"] for roll in rolls}):
            print(" ", measure_video(folder / video, [roll for roll in rolls if roll["video"] == video], reader))


if __name__ == "__main__":
    main()
