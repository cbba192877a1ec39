"""What the set-up page says of a poor picture."""

import cv2
import numpy as np
import pytest

from companion.vision.dice.advice import BLURRED, TOO_BRIGHT, TOO_DARK, TOO_SMALL, advise
from tools.dice.footage import Rig


@pytest.fixture
def advice(reader):
    return lambda picture: advise(picture, reader.read(picture))


def shot(seed=7, faces=(3, 5), **settings):
    rig = Rig(seed)
    rig.lay(faces)
    vars(rig).update(settings)
    return next(rig.wait(1)).picture


@pytest.mark.parametrize("seed", range(6))
def test_a_good_picture_needs_no_advice(advice, seed):
    assert advice(shot(seed)) == []


def test_a_bare_table_is_not_called_blurred(advice):
    assert advice(np.full((480, 640, 3), 120, np.uint8)) == []


def test_the_lamp_is_off(advice):
    assert advice(shot(brightness=0.12)) == [TOO_DARK]


def test_the_picture_is_burnt_out(advice):
    assert advice(cv2.convertScaleAbs(shot(), alpha=6, beta=200)) == [TOO_BRIGHT]


@pytest.mark.parametrize("blur", [3.5, 7])
def test_the_camera_is_out_of_focus(advice, blur):
    assert advice(shot(blur=blur)) == [BLURRED]


def test_the_camera_is_too_far_away(advice):
    assert advice(cv2.resize(shot(), None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA)) == [TOO_SMALL]
