from pathlib import Path

import numpy as np
import pytest

from companion.vision.board.lessons import KEPT_OF_A_KIND, Lessons
from companion.vision.board.pictures import CROP
from tools.board import tokens
from tools.board.render import Laid, render

SAMPLE = Path(__file__).parents[2] / "samples" / "board-tokens-1.msgpack"


def crop(shade):
    return np.full((CROP, CROP, 3), shade, np.uint8)


def test_a_box_whose_orange_is_nearly_red_is_read_after_one_race(reader, monkeypatch):
    monkeypatch.setitem(tokens.TONES, "orange", ((355, 356), (0.6, 0.61), (0.9, 0.91)))

    def race(*rows):
        hands = [(colour, value) for colour in ("orange", "navy") for value in (2, 3, 4, 5)]
        laid = [Laid(f"{kind}:{row}", 1, *hands.pop()) for row in rows for kind in ("show", "win")]
        return render(laid, seed=1, size=(900, 1200)).picture, {token.bet: token[2:4] for token in laid}

    def misread(lessons):
        read = reader.read(second, lessons=lessons).tokens
        return [token for token in read if not token.sure or (token.colour, token.value) != later[token.bet]]

    (first, confirmed), (second, later) = race("4", "5", "6", "7"), race("10", "9", "8", "2/3")
    lessons = Lessons().with_confirmed((token.crop, *confirmed[token.bet]) for token in reader.read(first).tokens)
    assert len(misread(None)) == 4
    assert misread(Lessons.from_bytes(lessons.to_bytes())) == []


def test_only_the_newest_of_each_kind_are_kept_and_a_mend_replaces_its_token():
    lessons = Lessons()
    for shade in range(5):
        lessons = lessons.with_confirmed([(crop(shade), "pink", 2), (crop(9), "red", 2), (crop(9), "pink", 30)])
    assert len(lessons.tokens) == KEPT_OF_A_KIND
    mended = lessons.with_confirmed([(crop(4), "grey", 2)])
    assert [(token.colour, token.crop[0, 0, 0]) for token in mended.tokens] == [("grey", 4), ("pink", 3), ("pink", 2)]


def test_stored_lessons_open_and_damaged_ones_are_refused():
    data = SAMPLE.read_bytes()
    assert [token[:2] for token in Lessons.from_bytes(data).tokens] == [("pink", 4)]
    for damaged in (b"", data[:-9], data.replace(b"pink", b"punk"), data.replace(b"PNG", b"GNP")):
        with pytest.raises(ValueError):
            Lessons.from_bytes(damaged)
