"""Draws a screen, on 128 by 64 pixels."""

import re
import textwrap
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import segno
from PIL import Image, ImageDraw, ImageFont

from companion.display.screens import Note, Options, Scan, Screen
from companion.games.screens import ACROSS, ROWS, GameScreen, Lane, Row

WIDTH, HEIGHT = 128, 64
_LETTER, _LINE = 6, 10
_BODY, _FOOT = 12, 54
# Six lanes fit above the foot. Each has a label, and from there on a bar.
_LANE, _BAR = 9, 70


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(__file__).parent / "fonts" / name, size, layout_engine=ImageFont.Layout.BASIC)


def pages(screen: Screen) -> int:
    """A long note is shown a screenful at a time."""
    return len(_paged(screen)) if isinstance(screen, Note) else 1


def picture(screen: Screen, page: int = 0) -> Image.Image:
    image = Image.new("1", (WIDTH, HEIGHT))
    match screen:
        case GameScreen(lanes=[_, *_]):
            for place, lane in enumerate(screen.lanes):
                _lane(image, lane, place * _LANE)
            _line(image, screen.foot, 0, _FOOT, white=screen.urgent)
        case GameScreen():
            _game_screen(image, screen)
        case Scan():
            _scan(image, screen)
        case Note():
            for place, (text, white) in enumerate(_paged(screen)[page]):
                _line(image, text, 0, 2 + place * _LINE, white=white)
        case Options():
            _options(image, screen)
    return image


def _game_screen(image: Image.Image, shown: GameScreen) -> None:
    _line(image, _spread(shown.heading, shown.page, ACROSS), 0, 0)
    ImageDraw.Draw(image).line((0, _LINE, WIDTH, _LINE), 1)
    left = 0
    if shown.big:
        figure = Image.new("1", (9 * len(shown.big), 18))
        ImageDraw.Draw(figure).text((0, 0), shown.big, 1, _font("9x18B.pcf.gz", 18))
        image.paste(figure.resize((2 * figure.width, 36), Image.Resampling.NEAREST), (18 - figure.width, _BODY + 3))
        left = 44
    for place, text in enumerate(_rows(shown.rows, (WIDTH - left) // _LETTER)[:ROWS]):
        _line(image, text, left, _BODY + place * _LINE)
    _line(image, shown.foot, 0, _FOOT, white=shown.urgent)


def _rows(rows: tuple[Row, ...], across: int) -> list[str]:
    if len(rows) == 1 and not rows[0][1]:
        return textwrap.wrap(rows[0][0], across)
    return [_spread(text, figure, across) for text, figure in rows]


def _spread(text: str, figure: str, across: int) -> str:
    return _cut(text, across - len(figure) - bool(figure)).ljust(across - len(figure)) + figure


def _lane(image: Image.Image, lane: Lane, top: int) -> None:
    """The horse that is to throw is shown white."""
    pen, font, ink = ImageDraw.Draw(image), _font("6x10.pcf.gz", 10), int(not lane.to_throw)
    if lane.to_throw:
        image.paste(1, (0, top, WIDTH, top + _LANE))
    if lane.along is None:
        pen.text((1, top), _spread(lane.label, lane.figure, ACROSS), ink, font)
        return
    label = _spread(lane.label, lane.moved, _BAR // _LETTER)
    pen.text((1, top), _spread(label, lane.figure, ACROSS), ink, font)
    finish = WIDTH - 3 * _LETTER - 4
    pen.point([(column, top + 4) for column in range(_BAR, finish, 3)], ink)
    pen.line((finish, top + 1, finish, top + 7), ink)
    pen.rectangle((_BAR, top + 2, _BAR + round(lane.along * (finish - _BAR)), top + 6), ink)


def _scan(image: Image.Image, scan: Scan) -> None:
    """Dark modules on a lit square, which every phone reads. Up to 53 characters get two pixels a module."""
    code = segno.make(scan.link, error="L", micro=False)
    side = len(code.matrix)
    scale = (HEIGHT - 4) // side
    if scale:
        modules = Image.new("1", (side, side))
        modules.putdata([0 if dark else 1 for row in code.matrix for dark in row])
        margin = (HEIGHT - side * scale) // 2
        image.paste(1, (0, 0, HEIGHT, HEIGHT))
        image.paste(modules.resize((side * scale,) * 2, Image.Resampling.NEAREST), (margin, margin))
    left = HEIGHT + 4
    lines = [piece for text in scan.lines for piece in _folded(text, (WIDTH - left) // _LETTER)]
    most = HEIGHT // _LINE
    for place, text in enumerate(lines if len(lines) <= most else [text for text in lines if text][:most]):
        _line(image, text, left, 2 + place * _LINE)


def _folded(text: str, across: int) -> Iterable[str]:
    """An address is broken after a dot."""
    lines = [""]
    for piece in re.findall(rf"[^.: ]{{1,{across}}}[.: ]?", text):
        if len((lines[-1] + piece).rstrip()) > across and lines[-1]:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines] if " " in text or "." in text else textwrap.wrap(text, across) or [""]


def _paged(note: Note) -> list[list[tuple[str, bool]]]:
    heading = [(text, True) for text in textwrap.wrap(note.heading, ACROSS, max_lines=2, placeholder="…")]
    body, room = [(text, False) for text in textwrap.wrap(note.text, ACROSS)], HEIGHT // _LINE - len(heading)
    return [heading + body[first : first + room] for first in range(0, max(1, len(body)), room)]


def _options(image: Image.Image, menu: Options) -> None:
    _line(image, menu.heading, 0, 0)
    ImageDraw.Draw(image).line((0, _LINE, WIDTH, _LINE), 1)
    first = max(0, min(menu.chosen - 2, len(menu.options) - ROWS))
    for place, text in enumerate(menu.options[first : first + ROWS]):
        _line(image, text, 0, _BODY + place * _LINE, white=first + place == menu.chosen)
    _line(image, menu.foot, 0, _FOOT)


def _line(image: Image.Image, text: str, left: int, top: int, *, white: bool = False) -> None:
    if white:
        image.paste(1, (left, top, WIDTH, top + _LINE))
    text = _cut(text, (WIDTH - left) // _LETTER)
    ImageDraw.Draw(image).text((left + white, top), text, int(not white), _font("6x10.pcf.gz", 10))


def _cut(text: str, across: int) -> str:
    return text if len(text) <= across else text[: across - 1] + "…"
