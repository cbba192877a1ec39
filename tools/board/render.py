"""Renders photos of betting boards with tokens on them: python -m tools.board.render SEED OUT.jpg."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.board import layout
from companion.vision.board.layout import SPOTS, Spot
from companion.vision.board.reading import COLOURS, PLAYER_COLOURS, TOKEN_SET
from tools.board import camera, tokens, typefaces
from tools.board.boards import draw_board
from tools.board.paint import Rng, Sheet, colour, pick


class Styles(NamedTuple):
    typefaces: list[str]
    patterns: list[str]


TRAINING = Styles(typefaces.TRAINING, list(tokens.TRAINING_PATTERNS))
HELD_OUT = Styles(typefaces.HELD_OUT, list(tokens.HELD_OUT_PATTERNS))
PLAIN = Styles([typefaces.BUILT_IN], list(tokens.HELD_OUT_PATTERNS))  # needs no download


class Laid(NamedTuple):
    """A token to draw. Later ones lie on top. `off` is from its spot's middle, in the board's units."""

    bet: str
    square: int
    colour: str
    value: int
    off: tuple[float, float] | None = None

    @property
    def spot(self) -> Spot:
        return Spot(self.bet, self.square)


@dataclass(frozen=True)
class Photo:
    picture: np.ndarray
    view: camera.View

    @property
    def corners(self) -> list[tuple[float, float]]:
        """Those of the grid, in parts of the picture's width and height."""
        return [(x, y) for x, y in (self.view.to_photo(np.array(layout.GRID.corners)) / self.view.size).tolist()]

    def jpeg(self) -> bytes:
        return cv2.imencode(".jpg", self.picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()


def random_bets(rng: Rng, count: int, spots: Sequence[Spot] = tuple(SPOTS)) -> list[Laid]:
    """Tokens as the rules allow them, from as few players as can lay so many, or a few more."""
    players = rng.permutation(PLAYER_COLOURS)[: min(8, math.ceil(count / 5) + rng.integers(3))].tolist()
    hands = [(name, value) for name in players for value in TOKEN_SET]
    pairs = zip(rng.permutation(len(spots))[:count], rng.permutation(len(hands)), strict=False)
    return [Laid(*spots[spot], *hands[token]) for spot, token in pairs]


def random_table(rng: Rng) -> np.ndarray:
    felt, wood = ((120, 165), (0.4, 0.8), (0.2, 0.55)), ((18, 40), (0.3, 0.7), (0.25, 0.85))
    return colour(rng, *pick(rng, (felt, wood, ())))


def random_setting(rng: Rng, view: camera.View) -> tokens.Setting:
    width, shadow = layout.TOKEN * rng.uniform(0.92, 1.1), complex(*rng.normal(0, 3, 2))
    return tokens.Setting(width, view.rise(width * rng.uniform(0.05, 0.1)), shadow, rng.uniform(0.15, 0.7))


def lay_tokens(rng: Rng, sheet: Sheet, laid: Sequence[Laid], styles: Styles, setting: tokens.Setting) -> None:
    """As from one box: one typeface, and a look for each colour."""
    numerals = tokens.random_numerals(rng, styles.typefaces)
    looks = {name: tokens.random_look(rng, name, numerals, styles.patterns) for name in COLOURS}
    taken: list[complex] = []
    for token in laid:
        box = SPOTS[token.spot]
        room = np.array([box.right - box.left, box.bottom - box.top]) / 2 - 26
        offs = [token.off] if token.off else (rng.normal(0, 0.45, (30, 2)).clip(-1, 1) * room).tolist()
        places = [complex(*box.centre) + complex(*off) for off in offs]
        taken.append(max(places, key=lambda place: min([setting.width, *(abs(place - other) for other in taken)])))
        at = taken[-1] + setting.rise + complex(sheet.margin, sheet.margin)
        tokens.draw_token(sheet.picture, at, looks[token.colour], token.value, rng.uniform(0, math.tau), setting)


def render(
    laid: Sequence[Laid],
    seed: int = 0,
    *,
    styles: Styles = PLAIN,
    size: tuple[int, int] = (1200, 1600),
    slant: float = 20,
    share: float = 0.9,
    side: float | None = 0,
    blur: float = 0.6,
) -> Photo:
    """`side` is where the photographer stands, in degrees round from the board's foot; None is anywhere."""
    rng = np.random.default_rng(seed)
    table, view = random_table(rng), camera.random_view(rng, size, slant, share, side)
    sheet = draw_board(rng, pick(rng, styles.typefaces), table, {token.bet for token in laid})
    lay_tokens(rng, sheet, laid, styles, random_setting(rng, view))
    return Photo(camera.develop(rng, camera.project(sheet, view, table), blur), view)


def random_photo(seed: int, styles: Styles) -> tuple[Photo, list[Laid]]:
    """10 to 40 tokens, from any side, at up to 55 degrees, with the board over a third of the width or more."""
    rng = np.random.default_rng([seed, 1])
    laid, size = random_bets(rng, int(rng.integers(10, 41))), pick(rng, ((2048, 1536), (2048, 1536), (1536, 2048)))
    slant, share, blur = rng.uniform(0, 55), rng.uniform(1 / 3, 1), rng.uniform(0.4, 1)
    return render(laid, seed, styles=styles, size=size, slant=slant, share=share, side=None, blur=blur), laid


if __name__ == "__main__":
    cv2.imwrite(sys.argv[2], random_photo(int(sys.argv[1]), PLAIN)[0].picture)
