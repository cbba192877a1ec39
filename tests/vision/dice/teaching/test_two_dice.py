"""Camera set-up for V65 must find out by itself which die of each pair is the trot die."""

import numpy as np
import pytest

from companion.vision.dice.finding.marked_die import marked_first
from companion.vision.dice.finding.reader import Reader
from companion.vision.dice.teaching.taught_reader import TaughtReader
from tools.dice.footage import Rig
from tools.dice.looks import PLAIN, TROT, random_look
from tools.dice.play import rig_for, set_up


def read_after_set_up(rig, throws):
    """Each throw's faces, the trot die's first, or None where the table would be asked."""
    reader = TaughtReader(Reader(), set_up(rig, Reader()))
    for faces in throws:
        rig.lay(faces)
        pair = marked_first(reader.read(next(rig.wait(1)).picture).dice, TROT)
        yield pair and tuple(die.face for die in pair)


@pytest.mark.parametrize("seed", [25, 57])
def test_dice_of_much_the_same_shade_are_told_apart_on_every_face(seed):
    throws = [(2, 3), (3, 4), (4, 5), (5, 2)]
    assert list(read_after_set_up(Rig(seed, fps=10, trot="pips"), throws)) == throws


def test_numerals_tell_the_trot_die_from_one_whose_pips_are_of_two_colours():
    throws = [(2, 3), (3, 4), (4, 5), (5, 2)]
    assert list(read_after_set_up(rig_for(140118), throws)) == throws


def test_dice_that_look_the_same_are_not_guessed_at():
    rig = Rig(25, fps=10)
    rig.looks[:2] = [
        random_look(np.random.default_rng(5), "pips", faces=faces, contrast=0.5) for faces in (TROT, PLAIN)
    ]
    assert list(read_after_set_up(rig, [(2, 3), (5, 4), (3, 6)])) == [None, None, (3, 6)]
