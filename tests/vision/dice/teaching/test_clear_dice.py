"""Clear dice, whose lower pips show through."""

from companion.vision.dice.reading import Expected
from companion.vision.dice.teaching.taught_reader import TaughtReader
from tools.dice.looks import TROT
from tools.dice.play import rig_for, set_up


def test_a_face_that_others_were_taken_for_in_set_up_is_asked_about_rather_than_misread(reader):
    rig = rig_for(130230)
    taught, readings = TaughtReader(reader, set_up(rig, reader)), []
    for face in (3, 4) * 12:
        rig.lay([2, face])
        readings.append((taught.read(next(rig.wait(1)).picture, Expected(2, numerals=TROT)), (2, face)))
    assert any(reading.faces != faces for reading, faces in readings), "this die is no longer hard to read"
    assert all(reading.faces == faces for reading, faces in readings if reading.sure)
