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
import numpy as np

from companion.vision.dice.files import read_file
from companion.vision.dice.finding.reader import MODELS, Reader
from companion.vision.dice.teaching.taught_reader import TaughtReader
from companion.vision.dice.teaching.teaching import Showing, learn
from companion.vision.dice.watching.throws import ThrowWatcher
from companion.vision.photos import photo
from tools.dice.baseline import BlobCounter
from tools.dice.footage import Rig


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines())) if path.exists() else []


def _faces(row: dict[str, str]) -> list[int]:
    return sorted(map(int, row["faces"].split()))


def _cpu_ms(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return (time.process_time() - started) * 1000


def measure_photos(folder: Path, reader: Reader, baseline: BlobCounter) -> tuple[Counter[str], list[str]]:
    tally: Counter[str] = Counter()
    misread = []
    for row in _rows(folder / "labels.csv"):
        answer = read_file(folder / row["file"], reader)
        right = answer["faces"] == _faces(row)
        picture = cv2.imread(answer["file"])
        tally.update(
            photos=1,
            good=right and answer["sure"],
            asked=not answer["sure"],
            wrong=answer["sure"] and not right,
            phantom=bool(answer["faces"]) and not _faces(row),
            blobs=list(baseline.faces(picture)) == _faces(row),
            reader_ms=_cpu_ms(reader.read, picture),
            blobs_ms=_cpu_ms(baseline.faces, picture),
        )
        if answer["sure"] and not right:
            misread.append(f"{folder.name}/{row['file']}: read {answer['faces']}, labelled {_faces(row)}")
    return tally, misread


def measure_taught(folder: Path, reader: Reader) -> str:
    """Taught on the first photos that show each face once, or three times in a large folder, and on any empty tray."""
    rows, shown, lesson = _rows(folder / "labels.csv"), Counter[int](), []
    for row in rows:
        if not _faces(row) or any(shown[face] < (1 if len(rows) < 20 else 3) for face in _faces(row)):
            lesson.append(row)
            shown.update(_faces(row))
    knowledge = learn([Showing(photo(folder / row["file"]), tuple(_faces(row))) for row in lesson], reader)
    tally, taught = Counter[str](), TaughtReader(reader, knowledge) if knowledge else reader
    for row in (row for row in rows if row not in lesson):
        answer = read_file(folder / row["file"], taught)
        right = answer["faces"] == _faces(row)
        tally["asked" if not answer["sure"] else "right and sure" if right else f"WRONG {row['file']}"] += 1
    return f"{folder.name}: taught on {len(lesson)}, judged on {tally.total()}: {dict(tally)}"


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


def watching_ms(reader: Reader) -> float:
    """The cost of a rendered frame of 1280 by 960 in which dice lie still, under flicker and noise."""
    rig, watcher = Rig(0), ThrowWatcher(reader)
    rig.lay([3, 4])
    rig.flicker = 0.05
    costs = [_cpu_ms(watcher.feed, cv2.resize(picture, (1280, 960)), at) for picture, at in rig.wait(10)]
    return float(np.mean(costs[30:]))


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
    reader, baseline = Reader(options.models), BlobCounter()
    names = options.folders or sorted(path.parent.name for path in options.data.glob("*/labels.csv"))
    if not names:
        parser.error(f"no folder with a labels.csv under {options.data}")
    if options.taught:
        print(*(measure_taught(options.data / name, reader) for name in names), sep="\n")
        return
    print(f"OpenCV {cv2.__version__}, one thread, CPU time\n")
    print("| Folder | Photos | Right and sure | Asked | Sure and wrong | Dice on an empty table", end=" ")
    print("| Blobs right | Reader ms | Blobs ms |\n" + "|---" * 9 + "|")
    total: Counter[str] = Counter()
    notes = []
    for name in [*names, "all"]:
        tally = total
        if name != "all":
            tally, misread = measure_photos(options.data / name, reader, baseline)
            total.update(tally)
            rolls = _rows(options.data / name / "rolls.csv")
            notes += misread + [
                measure_video(options.data / name / video, [roll for roll in rolls if roll["video"] == video], reader)
                for video in sorted({roll["video"] for roll in rolls})
            ]
        count = tally["photos"] or 1
        print(
            f"| {name} | {count} | {tally['good']} ({tally['good'] / count:.1%}) | {tally['asked']} "
            f"| {tally['wrong']} | {tally['phantom']} | {tally['blobs'] / count:.0%} "
            f"| {tally['reader_ms'] / count:.1f} | {tally['blobs_ms'] / count:.1f} |"
        )
    print("", *notes, f"Only watching: {watching_ms(reader):.2f} ms a frame", sep="\n")


if __name__ == "__main__":
    main()
