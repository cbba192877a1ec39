"""What release 93f52bc's camera learnt of V65's dice, with rendered throws of them. The sample is never changed."""

import csv
import shutil
from pathlib import Path

from companion.vision.dice.finding.reader import Reader
from companion.vision.dice.reading import Expected
from companion.vision.dice.teaching.memory import Memory
from companion.vision.dice.teaching.taught_reader import TaughtReader
from companion.vision.photos import photo

SAMPLE = Path(__file__).parents[3] / "samples" / "learnt-1"


def test_it_opens_whole_and_still_tells_the_trot_die_from_the_other(tmp_path):
    shutil.copy(SAMPLE / "learnt.npz", tmp_path)
    known = Memory(tmp_path, (0, 0, 1, 1)).knowledge
    shown = sum(one.shown for one in known.samples)
    assert (shown, len(known.samples), len(known.unconfirmed), bool(known.bare)) == (10, 13, 1, True)
    reader = TaughtReader(Reader(), known)
    for throw in csv.DictReader((SAMPLE / "faces.csv").read_text().splitlines()):
        reading = reader.read(photo(SAMPLE / throw["file"]), Expected(2))
        assert {die.marked: die.face for die in reading.dice} == {True: int(throw["trot"]), False: int(throw["plain"])}
        assert (reading.sure, reading.change) == (True, None)
