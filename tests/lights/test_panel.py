"""The 16x16 panel's numbers, signs and oval."""

from itertools import pairwise

import pytest

from companion.games.colours import LIGHTS
from companion.languages import languages, translations
from companion.lights.arrangement import Arrangement
from companion.lights.frame import race_picture
from companion.lights.lettering import lettered
from companion.lights.oval import RINGS
from companion.lights.timing import ORDER, Instant
from tests.support.lights import apart, horses_among
from tests.support.races import CLOSING_ROLL, TIED_RACE
from tests.support.v65 import quick_race


def rows(table, after):
    words = translations(table.snapshot.preferences.language)
    picture = race_picture(Instant.of(table.snapshot, table.clock() + after, words), Arrangement(256, "panel"))
    return [picture[16 * row : 16 * row + 16] for row in range(16)]


def drawn(lines):
    return ["".join("#" if any(pixel) else "." for pixel in line) for line in lines]


def test_the_roll_is_a_big_number_in_its_horses_colour(table):
    table.roll(12)
    band = rows(table, 5)[:7]
    assert drawn(band) == [
        ".....##.####....",
        "....###....##...",
        ".....##...##....",
        ".....##..##.....",
        ".....##.##......",
        ".....##.#####...",
        "................",
    ]
    assert apart(band[0][5], LIGHTS["purple"]) < 5
    table.roll(12)
    assert sum(rows(table, 0)[0][5]) < sum(band[0][5]) / 2
    assert drawn(rows(table, 5))[6] == "...##########...", "a bonus is underlined"


@pytest.mark.parametrize("language", languages())
def test_no_more_bets_is_a_road_sign_and_then_goes_by_in_words(table, language):
    table.command("set", language=language)
    table.roll(*TIED_RACE[:CLOSING_ROLL])
    sign = rows(table, 1)
    assert sign[3][8][0] > sign[3][8][1] == 0 and min(sign[8][8]) > 0 and not any(sign[0][0])
    words = translations(language).gettext("No more bets")
    assert all(lettered(letter) for letter in words), "the font lacks a letter"
    columns = lettered(words)
    entering = [rows(table, 1.5 + (step + 0.5) / 12) for step in range(len(columns))]
    assert [tuple(row for row in range(6) if any(lines[row][15])) for lines in entering] == columns
    assert drawn(rows(table, 30))[0] == "#.....#####....#"


def test_the_winner_fills_the_panel_and_then_stands_on_the_podium(table):
    table.roll(6, 8, 6, 8, 6, 5, *[7] * 15)
    assert drawn(rows(table, ORDER + 1))[2][1:-1] == "..##########.."
    assert horses_among(rows(table, ORDER + 5)[15]) == [*"6666", None, *"777777", None, *"8888"]


def test_the_oval_is_one_closed_rail_and_a_horse_goes_round_it_anticlockwise(table):
    rail = [divmod(step[0], 16) for step in RINGS[0]]
    assert len(set(rail)) == len(rail)
    assert {max(abs(a - c), abs(b - d)) for (a, b), (c, d) in pairwise([*rail, rail[0]])} == {1}
    quick_race(table, 40)
    table.next()
    seen = []
    for _ in range(3):
        table.command("adjust", horse="Cy", by=10)
        lines = rows(table, 5)
        seen += [(row, column) for row in range(12) for column in range(16) if lines[row][column] == LIGHTS["green"]]
    (_, right), (top, _), (_, left) = seen
    assert (right, top, left) == (15, 0, 0)
    order = [pixel.index(max(pixel)) for pixel in lines[15] if any(pixel)]
    assert order == [1, 1, 0, 0, 2, 2], "green leads red and blue"
