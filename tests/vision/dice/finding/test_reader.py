"""Dice laid under the camera. The pictures are rendered, on rigs that the networks never saw."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.vision.dice.reading import Expected
from tools.dice.footage import HEIGHT, WIDTH, Rig
from tools.dice.looks import random_look


def shot(rig):
    return next(rig.wait(1)).picture


def test_dice_are_read_on_all_sorts_of_table_and_never_misread(reader):
    rng, sure = np.random.default_rng(1), 0
    for seed in range(60):
        rig = Rig(seed)
        faces = rng.integers(1, 7, seed % 5 + 1).tolist()
        rig.lay(faces)
        reading = reader.read(shot(rig))
        assert not reading.sure or list(reading.faces) == sorted(faces), f"rig {seed}"
        sure += reading.sure
    assert sure >= 55


def test_an_empty_tray_has_no_dice(reader):
    assert [seed for seed in range(30) if reader.read(shot(Rig(seed))).dice] == []


@pytest.mark.parametrize("face", [2, 3, 4, 5])
def test_numerals_are_read_and_known_for_numerals(reader, face):
    rig = Rig(face, trot="numerals")
    rig.lay([face, 6])
    assert {(die.face, die.numeral) for die in reader.read(shot(rig)).dice} == {(face, True), (6, False)}


@pytest.mark.parametrize("zoom", [0.6, 1, 7])
def test_a_die_is_placed_in_the_pixels_of_the_picture_given(reader, zoom):
    rig = Rig(7)
    rig.poses[0] = rig.landing_pose(0, 4, (300, 120))
    (die,) = reader.read(cv2.resize(shot(rig), None, fx=zoom, fy=zoom)).dice
    assert (die.x / zoom, die.y / zoom) == pytest.approx((300, 120), abs=4)
    assert 26 < die.size / zoom < 46


def test_a_die_may_fill_the_picture(reader):
    rig = Rig(7)
    rig.poses[0] = rig.landing_pose(0, 5, (240, 180))
    assert reader.read(cv2.resize(shot(rig)[148:212, 208:272], (500, 500))).faces == (5,)


def test_a_square_tray_with_a_die_in_its_middle_is_no_one(reader):
    rig = Rig(4, trot="numerals")
    rig.poses[0] = rig.landing_pose(0, 4, (240, 180))
    picture = np.full((420, 560, 3), (120, 150, 230), np.uint8)
    picture[20:400, 90:470] = 8
    picture[193:227, 263:297] = shot(rig)[163:197, 223:257]
    assert 1 not in reader.read(picture).faces


def test_plain_dice_are_read_from_a_phone_that_looks_in_at_50_degrees(reader):
    rigs = [Rig(seed, slant=50) for seed in range(10)]
    for rig in rigs:
        rig.looks[:2] = Rig(7).looks[:2]  # opaque, with bold pips
        rig.lay([2, 5])
    readings = [reader.read(shot(rig), Expected(2)) for rig in rigs]
    assert [reading.faces for reading in readings] == [(2, 5)] * 10
    assert sum(reading.sure for reading in readings) >= 9


def test_a_cube_with_an_unknown_mark_is_asked_about_where_a_die_is_missing_and_else_ignored(reader):
    rig = Rig(7)
    rig.looks[0] = random_look(np.random.default_rng(5), "symbols", contrast=0.5)
    rig.lay([1, 4])
    picture = shot(rig)
    assert (reader.read(picture, Expected(1)).faces, reader.read(picture, Expected(1)).sure) == ((4,), True)
    assert sorted(die.doubt is None for die in reader.read(picture, Expected(2)).dice) == [False, True]


def test_tiny_dice_are_searched_for(reader):
    rig = Rig(7)
    rig.lay([2, 5])
    wide = cv2.copyMakeBorder(shot(rig), 620, 620, 830, 830, cv2.BORDER_CONSTANT, value=(90, 90, 90))
    assert reader.read(wide).faces == (2, 5)


def test_dice_that_touch_side_to_side_are_two(reader):
    rig = Rig(7)
    first = rig.landing_pose(0, 6, (220, 180))
    along = max(first.rotation.T, key=lambda axis: abs(axis[0]))
    rig.poses = {0: first, 1: replace(first, centre=first.centre + 2.02 * along)}
    rig.looks[1] = rig.looks[0]
    reading = reader.read(shot(rig))
    assert (reading.faces, reading.sure) == ((6, 6), True)


@pytest.mark.parametrize("heading", range(6))
def test_a_cocked_die_is_not_vouched_for(reader, heading):
    rig = Rig(heading)
    rig.lay([3, 5])
    rig.poses[0] = rig.poses[0].tipped(heading, np.radians(42))
    reading = reader.read(shot(rig), Expected(2))
    assert not (reading.sure and len(reading.dice) == 2)


def test_a_die_cut_by_the_edge_is_out_of_view(reader):
    rig = Rig(7)
    rig.poses[0] = rig.landing_pose(0, 6, (WIDTH / 2, HEIGHT - 5))
    assert [die.doubt for die in reader.read(shot(rig)).dice] == ["out-of-view"]


@pytest.mark.parametrize("shape", [(1, 1), (2, 5000), (5000, 3), (17, 31), (480, 640)])
def test_noise_of_any_shape_holds_no_dice(reader, shape):
    assert reader.read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)).dice == ()
