"""Which of two dice is the trot die."""

import pytest

from companion.games.v65.race.forms import TROT_DIE
from companion.vision.dice.finding.marked_die import learn_look, marked_first
from companion.vision.dice.reading import Die, Reading
from tools.dice.footage import Rig

RED, WHITE = (190, 30, 40), (230, 225, 215)


def learn_trot(reading):
    return learn_look(reading, TROT_DIE)


def trot_and_plain(dice, look=None):
    return marked_first(dice, TROT_DIE, look)


def die(face, colour=WHITE, *, numeral=False, doubt=None):
    return Die(0, 0, 30, face, 1, numeral, colour, doubt)


def faces(pair):
    return pair and (pair[0].face, pair[1].face)


def test_the_die_with_numerals_is_the_trot_die():
    assert faces(trot_and_plain([die(2), die(5, numeral=True)])) == (5, 2)


def test_a_shown_die_is_known_by_its_colour_in_dimmer_light():
    look = learn_trot(Reading((die(3, RED),)))
    assert faces(trot_and_plain([die(2, (150, 150, 140)), die(4, (125, 22, 28))], look)) == (4, 2)


def test_a_shown_die_with_pips_beats_a_plain_die_with_numerals():
    look = learn_trot(Reading((die(3),)))
    assert faces(trot_and_plain([die(2, numeral=True), die(4)], look)) == (4, 2)


def test_twins_are_told_apart_only_by_their_faces():
    look = learn_trot(Reading((die(3),)))
    assert trot_and_plain([die(2), die(4)], look) is None
    assert faces(trot_and_plain([die(6), die(4)], look)) == (4, 6)
    assert faces(trot_and_plain([die(4), die(4)], look)) == (4, 4)


def test_a_throw_that_no_trot_die_could_make_is_not_guessed():
    assert trot_and_plain([die(6, numeral=True), die(3)]) is None
    assert trot_and_plain([die(1), die(6)]) is None
    assert trot_and_plain([die(3, numeral=True)]) is None


@pytest.mark.parametrize("shown", [(), (die(3), die(4)), (die(6),), (die(3, doubt="face"),)])
def test_nothing_is_learnt_from_a_poor_showing(shown):
    assert learn_trot(Reading(shown)) is None


@pytest.mark.parametrize(("seed", "marks"), [(2, "numerals"), (7, "pips")])
def test_the_camera_tells_the_dice_apart_after_a_showing(reader, seed, marks):
    rig = Rig(seed, trot=marks)
    rig.lay([4])
    look = learn_trot(reader.read(next(rig.wait(1)).picture))
    for throw in [(2, 5), (5, 2), (3, 4), (4, 3)]:
        rig.lay(throw)
        assert faces(trot_and_plain(reader.read(next(rig.wait(1)).picture).dice, look)) == throw
