"""Renders what the networks learn from: flattened boards crowded with tokens, each in a style of its own."""

import cmath
import math
from pathlib import Path

import numpy as np
from numpy.lib.format import open_memmap

from companion.vision.board import layout, pictures
from companion.vision.board.grid import flattened
from companion.vision.board.networks import Finder
from companion.vision.board.reading import COLOURS, EXTRA_COLOURS, VALUES
from tools.board import camera, tokens
from tools.board.boards import draw_board
from tools.board.paint import Rng, Sheet, pick
from tools.board.render import TRAINING, random_setting, random_table

CROPS_A_BOARD = 110
_MOST_TOKENS, _MOST_DECOYS = 96, 40
_COLOUR_ODDS = np.array([1.4, 1.2, 1.1, 0.9, 1, 0.9, 1.1, 1.1, 0.5, 0.6])  # pale ones are the hardest
# A label is: x, y, token or not, colour, value, stacked, the numeral's turn. What is unknown is not a number.
Label = tuple[float, ...]


def _somewhere(rng: Rng) -> complex:
    if rng.random() < 0.2:
        return complex(rng.uniform(30, layout.WIDTH - 30), rng.uniform(30, layout.HEIGHT - 30))
    if rng.random() < 0.2:
        return complex(
            *pick(rng, [*layout.PROP_SLOTS.values(), *layout.SPECIALS.values()]).at(*rng.uniform(0.1, 0.9, 2))
        )
    return complex(*pick(rng, list(layout.SPOTS.values())).at(*rng.normal(0.5, 0.14, 2)))


def _apart(rng: Rng, count: int, taken: list[complex], least: float) -> list[complex]:
    """Up to `count` places, `least` from each other and from those taken."""
    places = list(taken)
    for _ in range(count * 4):
        place = _somewhere(rng)
        if len(places) < len(taken) + count and (not places or abs(np.array(places) - place).min() > least):
            places.append(place)
    return places[len(taken) :]


def _crowd(rng: Rng, sheet: Sheet, setting: tokens.Setting, sparse: bool) -> list[Label]:
    def draw(at: complex, stacked: float) -> Label:
        name = rng.choice(COLOURS, p=_COLOUR_ODDS / _COLOUR_ODDS.sum())
        value = pick(rng, VALUES if name in EXTRA_COLOURS or rng.random() < 0.03 else (2, 3, 4, 5))
        look = tokens.random_look(rng, name, tokens.random_numerals(rng, TRAINING.typefaces), TRAINING.patterns)
        turn = rng.uniform(0, math.tau)
        tokens.draw_token(sheet.picture, at + sheet.margin * (1 + 1j), look, value, turn, setting)
        return at.real, at.imag, 1, COLOURS.index(name), VALUES.index(value), stacked, turn

    labels = []
    for at in _apart(rng, 12 if sparse else _MOST_TOKENS if rng.random() < 0.85 else 30, [], setting.width * 0.9):
        stacked = 0.0
        if rng.random() < 0.08:
            below = cmath.rect(setting.width * rng.uniform(0, 0.6), rng.uniform(0, math.tau)) - setting.rise
            draw(at + below, 0)
            stacked = 1 if abs(below) > 0.1 * setting.width else math.nan
        labels.append(draw(at, stacked))
    return labels


def _board(rng: Rng, sparse: bool = False) -> tuple[np.ndarray, list[Label]]:
    """The photo is only as large as the board, and its tokens are 22 to 65 pixels wide."""
    slant, table = 58 * math.sqrt(rng.random()), random_table(rng)
    side = round(650 * 2.4 ** rng.random())
    view = camera.random_view(rng, (side, side), slant, 1)
    sheet = draw_board(rng, pick(rng, TRAINING.typefaces), table, set())
    labels = _crowd(rng, sheet, random_setting(rng, view), sparse)
    photo = camera.develop(rng, camera.project(sheet, view, table), rng.uniform(0.3, 0.7 + 0.7 * view.zoom**2))
    return pictures.balanced(flattened(photo, view.to_photo, pictures.ZOOM)), labels


def write(folder: Path, boards: int, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    overviews = open_memmap(folder / "overviews.npy", "w+", np.uint8, (boards, *pictures.OVERVIEW[::-1], 3))
    crops = open_memmap(folder / "crops.npy", "w+", np.uint8, (boards, CROPS_A_BOARD, pictures.CROP, pictures.CROP, 3))
    labels = np.full((boards, CROPS_A_BOARD, 7), np.nan, np.float32)
    for board in range(boards):
        rng = np.random.default_rng([seed, board, 2])
        flat, laid = _board(rng)
        overviews[board] = pictures.overview(flat)
        empty = _apart(rng, CROPS_A_BOARD - len(laid), [complex(*label[:2]) for label in laid], 40)
        for index, label in enumerate([*laid, *((at.real, at.imag, 0) for at in empty)]):
            crops[board, index] = pictures.crop_at(flat, *label[:2])
            labels[board, index, : len(label)] = label
    np.save(folder / "labels.npy", labels)


def write_decoys(folder: Path, boards: int, seed: int) -> None:
    """Crops of what the trained finder takes most for tokens: empty circles, printed numerals and the like."""
    finder, decoys = Finder(folder), []
    for board in range(boards):
        flat, laid = _board(np.random.default_rng([seed, board, 3]), sparse=True)
        places = [
            place for place in finder.places(flat, 0.002) if all(math.dist(place[:2], at[:2]) > 45 for at in laid)
        ]
        decoys += [pictures.crop_at(flat, x, y) for x, y, _ in places[:_MOST_DECOYS]]
    np.save(folder / "decoys.npy", decoys)
