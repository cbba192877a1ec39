import cv2
import numpy as np
import pytest

from companion.games.ready_set_bet.bank.board import SQUARES, token_set
from companion.vision.board import finding, layout
from companion.vision.board.layout import Box, Spot
from companion.vision.board.reading import TOKEN_SET, BadPhoto, Doubt, Flaw
from tools.board.render import Laid, render

SKIN = (130, 160, 215)


def kinds(reading):
    return {(token.bet, token.square, token.colour, token.value) for token in reading.tokens}


def as_laid(laid):
    return {token[:4] for token in laid}


def covered(photo, box, colour):
    return cv2.fillPoly(photo.picture.copy(), [photo.view.to_photo(np.array(box.corners)).astype(np.int32)], colour)


def flaw_of(reader, picture, **options):
    with pytest.raises(BadPhoto) as refusal:
        reader.read(picture, **options)
    return refusal.value.flaw


def test_the_layout_has_the_games_squares_and_tokens():
    printed = {bet: squares for bet, squares in SQUARES.items() if not bet.startswith(("prop", "exotic"))}
    spots = {Spot(bet, square) for bet, squares in printed.items() for square in range(len(squares))}
    assert (spots, token_set(6)) == ({*layout.SQUARES, *layout.SPECIALS}, TOKEN_SET)


def test_every_token_is_read_and_placed_on_the_flattened_photo(reader, photo, laid):
    reading = reader.read(photo.picture)
    assert kinds(reading) == as_laid(laid) and reading.unseen == ()
    assert all(token.sure and layout.SPOTS[token.spots[0]].depth(token.x, token.y) > 0 for token in reading.tokens)
    assert np.allclose(reading.corners, photo.corners, atol=0.004)


@pytest.mark.parametrize(("side", "slant", "share"), [(90, 55, 0.9), (180, 30, 1 / 3), (315, 45, 0.7)])
def test_it_is_read_from_any_side_of_the_table(reader, laid, side, slant, share):
    photo = render(laid, seed=1, size=(2048, 1536), side=side, slant=slant, share=share)
    assert kinds(reader.read(photo.picture)) == as_laid(laid)


def test_an_empty_board_has_no_tokens(reader):
    assert reader.read(render([], seed=2, size=(900, 1200)).picture).tokens == ()


def test_extra_tokens_stacks_and_tokens_across_two_squares_are_asked_about(reader):
    laid = [
        Laid("win:7", 1, "black", 3),
        Laid("show:5", 0, "pink", 2, off=(-8, -6)),
        Laid("show:5", 0, "lime", 4, off=(8, 6)),
        Laid("place:9", 0, "purple", 5, off=(47, 0)),
        Laid("exotic-slot:2", 2, "navy", 3),
        Laid("win:4", 2, "orange", 2, off=(200, 0)),  # a spare one, beyond the horses
    ]
    tokens = {token.bet: token for token in reader.read(render(laid, seed=1, size=(900, 1200)).picture).tokens}
    assert {bet: token.doubts for bet, token in tokens.items()} == {
        "win:7": (Doubt.EXTRA,),
        "show:5": (Doubt.STACK,),
        "place:9": (Doubt.SQUARE,),
        "exotic-slot:2": (),
    }
    assert set(tokens["place:9"].spots) == {Spot("place:9", 0), Spot("place:9", 1)}


def test_dragged_corners_find_a_grid_that_was_not_found(reader, photo, laid, monkeypatch):
    monkeypatch.setattr(finding, "lattices", lambda picture: ())
    assert flaw_of(reader, photo.picture) == Flaw.NO_BOARD
    roughly = np.array(photo.corners)[[2, 0, 1, 3]] + [(0.012, 0), (0, -0.01), (-0.01, 0.008), (0.01, 0.01)]
    assert kinds(reader.read(photo.picture, corners=roughly.tolist())) == as_laid(laid)
    for wrong in ([(0.5, 0.5)] * 4, [(0, 0), (0.1, 0), (0.1, 0.1), (0, 0.1)], [(0, 0), (1, 1), (0.5, 0.5), (0.2, 0.2)]):
        assert flaw_of(reader, photo.picture, corners=wrong) == Flaw.NO_BOARD


def test_a_picture_with_no_board_is_refused(reader):
    tiles = np.full((400, 300, 3), (60, 110, 50), np.uint8)
    tiles[::30] = tiles[:, ::30] = 255
    noise = np.random.default_rng(0).integers(256, size=(200, 300, 3), dtype=np.uint8)
    for picture in (tiles, noise, noise[:1, :1], noise[:1], noise[:, :2], noise * 0):
        assert flaw_of(reader, np.ascontiguousarray(picture)) == Flaw.NO_BOARD


def test_a_bad_photo_is_refused_for_what_is_wrong_with_it(reader, photo):
    assert flaw_of(reader, photo.picture[:620]) == Flaw.HALF_A_BOARD
    assert flaw_of(reader, covered(photo, Box(0, 800, 1000, 1500), SKIN)) == Flaw.HALF_A_BOARD
    assert flaw_of(reader, covered(photo, Box(290, 510, 700, 810), (250, 250, 250))) == Flaw.GLARE
    assert flaw_of(reader, cv2.GaussianBlur(photo.picture, (0, 0), 4)) == Flaw.BLUR
    assert flaw_of(reader, cv2.GaussianBlur(photo.picture, (0, 0), 10)) == Flaw.BLUR
    assert flaw_of(reader, cv2.blur(photo.picture, (15, 1))) == Flaw.BLUR
    assert flaw_of(reader, cv2.resize(photo.picture, (200, 267), interpolation=cv2.INTER_AREA)) == Flaw.TOO_SMALL


def test_a_second_photo_of_a_corner_fills_in_what_a_hand_hid(reader):
    laid = [Laid("show:11/12", 0, "pink", 4), Laid("exotic-slot:1", 0, "navy", 2), Laid("win:4", 1, "lime", 5)]
    photo = render(laid, seed=1, size=(900, 1200))
    first = reader.read(covered(photo, Box(0, 1105, 330, 1500), SKIN))
    assert kinds(first) == as_laid(laid[2:])
    assert {spot.bet for spot in first.unseen} == {"show:11/12", "exotic-slot:1"}

    both = reader.read(photo.picture[560:, :620], earlier=first)
    assert kinds(both) == as_laid(laid) and all(token.sure for token in both.tokens) and both.unseen == ()


def test_two_photos_that_differ_give_questions(reader):
    before = [Laid("win:7", 0, "purple", 4), Laid("show:5", 1, "navy", 2), Laid("place:8", 1, "lime", 3)]
    after = [before[0]._replace(value=5), before[2]]
    first, second = (
        render([t._replace(off=(1, 1)) for t in laid], seed=1, size=(900, 1200)) for laid in (before, after)
    )
    both = reader.read(second.picture, earlier=reader.read(first.picture))
    doubts = {token.bet: token.doubts for token in both.tokens}
    assert doubts == {"win:7": (Doubt.VALUE,), "show:5": (Doubt.PRESENCE,), "place:8": ()}
