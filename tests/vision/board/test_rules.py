import numpy as np

from companion.vision.board.layout import SPOTS, Spot
from companion.vision.board.reading import COLOURS, PLAYER_COLOURS, VALUES, Doubt, Sighting
from companion.vision.board.rules import judged


def seen(bet, colours, values, square=0, off=(0, 0), presence=1.0):
    """A plain colour or value, or a table of their chances."""

    def chances(given, among):
        given = given if isinstance(given, dict) else {given: 1}
        return np.array([given.get(answer, 0.0002) for answer in among])

    x, y = np.add(SPOTS[Spot(bet, square)].centre, off)
    return Sighting(x, y, presence, 0, chances(colours, COLOURS), chances(values, VALUES), np.zeros(0))


def read(*sightings, seated=None):
    return [(token.colour, token.value, *token.doubts[:1]) for token in judged(sightings, seated)]


def test_a_colours_only_five_settles_another_that_might_be_one():
    unclear = seen("win:9", "pink", {5: 0.6, 3: 0.4})
    assert read(unclear) == [("pink", 3, Doubt.VALUE)]
    assert read(seen("win:4", "pink", 5), unclear) == [("pink", 5), ("pink", 3)]


def test_two_plain_fives_are_both_asked_about_as_they_were_seen():
    assert read(seen("win:4", "pink", 5), seen("win:9", "pink", 5)) == [("pink", 5, Doubt.TOO_MANY)] * 2


def test_the_rules_do_not_quietly_overturn_what_the_photo_shows():
    *_, second = read(seen("win:4", "pink", 5), seen("win:9", "pink", {5: 0.97, 3: 0.03}))
    assert second[:3] == ("pink", 5, Doubt.TOO_MANY)
    assert read(seen("win:4", {"grey": 0.97, "blue": 0.03}, 2), seated=["blue"])[0][:3] == ("grey", 2, Doubt.UNSEATED)


def test_a_colour_has_two_threes_but_only_one_at_a_table_of_seven():
    threes = [seen(bet, "pink", 3) for bet in ("win:4", "win:5", "win:6")]
    assert read(*threes[:2]) == [("pink", 3)] * 2
    assert read(*threes) == [("pink", 3, Doubt.TOO_MANY)] * 3
    assert read(*threes[:2], seated=PLAYER_COLOURS[:7]) == [("pink", 3, Doubt.TOO_MANY)] * 2


def test_the_seated_colours_settle_a_doubt_unless_someones_is_not_known():
    unclear = seen("win:4", {"orange": 0.6, "yellow": 0.4}, 2)
    assert read(unclear, seated=["yellow", "pink"]) == [("yellow", 2)]
    assert read(unclear, seated=["yellow", "red"]) == read(unclear) == [("orange", 2, Doubt.COLOUR)]


def test_two_tokens_on_one_square_are_asked_about_but_not_on_one_exotic_card():
    side_by_side = [seen("colour:red", "pink", 2, off=(-40, 0)), seen("colour:red", "lime", 4, off=(40, 0))]
    assert {token.doubts for token in judged(side_by_side)} == {(Doubt.STACK,)}
    shifted = [seen("exotic-slot:1", "pink", 2, 1, off=(-25, 0)), seen("exotic-slot:1", "lime", 4, 2, off=(-40, 0))]
    assert [(token.square, token.colour, token.sure) for token in judged(shifted)] == [
        (1, "pink", True),
        (2, "lime", True),
    ]


def test_a_token_half_off_the_grid_or_hardly_there_is_asked_about():
    assert read(seen("show:7", "pink", 2, off=(-55, 0))) == [("pink", 2, Doubt.SQUARE)]
    assert read(seen("show:7", "pink", 2, presence=0.6)) == [("pink", 2, Doubt.PRESENCE)]


def test_a_colour_with_clashes_that_might_be_another_is_asked_about_throughout():
    fives = [seen(bet, {"yellow": 0.97, "orange": 0.03}, 5) for bet in ("win:4", "win:5")]
    *_, two, pink = read(*fives, seen("win:6", "yellow", 2), seen("win:7", "pink", 2))
    assert (two, pink) == (("yellow", 2, Doubt.COLOUR), ("pink", 2))
