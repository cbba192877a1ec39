"""Draws a betting board of our own design on the printed one's layout, with cards, and things lying round it."""

import math
from itertools import pairwise

import cv2
import numpy as np

from companion.games.ready_set_bet.bank.board import SQUARES as PAYS
from companion.vision.board import layout
from companion.vision.board.layout import Box
from tools.board.paint import WHITE, Rng, Sheet, colour, cover, pick

MARGIN = 220
_HORSE_COLOURS = {
    "blue": ((200, 218), (0.4, 0.7), (0.8, 0.95)),
    "orange": ((26, 40), (0.7, 1), (0.9, 1)),
    "red": ((342, 362), (0.55, 0.8), (0.85, 1)),
    "black": ((0, 360), (0, 0.3), (0.1, 0.22)),
}
_ROW_COLOURS = ("blue", "blue", "orange", "red", "black", "red", "orange", "blue", "blue")
_WORDS = ("SHOW", "PLACE", "WIN", "PODIUM", "MIEJSCE", "WYGRANA", "Derby Day", "Long odds", "Runda 4", "Top 3 or 5")


def draw_board(rng: Rng, typeface: str, table: np.ndarray, cards: set[str]) -> Sheet:
    """`cards` names the slots that must hold a card. Others may."""
    size = layout.HEIGHT + 2 * MARGIN, layout.WIDTH + 2 * MARGIN
    sheet = Sheet(cv2.repeat(table.astype(np.uint8)[None, None], *size), MARGIN)
    printer = _Printer(rng, sheet, typeface)
    printer.clutter()
    printer.grid()
    printer.specials_and_horses()
    printer.slots(cards)
    return sheet


class _Printer:
    def __init__(self, rng: Rng, sheet: Sheet, typeface: str) -> None:
        self.rng, self.sheet, self.typeface = rng, sheet, typeface
        self.green = colour(rng, (112, 162), (0.35, 0.8), (0.24, 0.58))
        self.bright_green = colour(rng, (95, 135), (0.4, 0.7), (0.6, 0.85))
        self.yellow = colour(rng, (50, 62), (0.45, 0.95), (0.88, 1))
        self.horses = {name: colour(rng, *tone) for name, tone in _HORSE_COLOURS.items()}
        self.penalty = colour(rng, (345, 368), (0.45, 0.8), (0.85, 1))

    def _text(self, text: str, at: tuple[float, float], height: float, paint: np.ndarray, widest: float = 400) -> None:
        self.sheet.text(text, at, height, paint, self.typeface, widest)

    def _words(self, box: Box, down: float, height: float, paint: np.ndarray) -> None:
        self._text(pick(self.rng, _WORDS), box.at(0.5, down), height, paint, (box.right - box.left) * 0.85)

    def _penalty(self, at: tuple[float, float], radius: float, amount: int) -> None:
        self.sheet.disc(at, radius, self.penalty)
        self._text(f"-{amount}", at, radius * 1.1, WHITE, radius * 1.5)

    def _emblem(self, box: Box, paint: np.ndarray, label: str) -> None:
        """A random blob stands for a horse."""
        angles = np.linspace(0, math.tau, 60, endpoint=False)
        waves = sum(self.rng.normal(0, 0.11) * np.cos(k * angles + self.rng.uniform(0, 7)) for k in range(2, 9))
        reach = (0.38 * (1 + waves)).clip(0.15, 0.52)
        points = np.column_stack(box.at(0.5 + reach * np.cos(angles), 0.5 + reach * np.sin(angles)))
        self.sheet.polygon(points, WHITE, 2 + int(box.right - box.left) // 30)
        self.sheet.polygon(points, paint)
        self._text(label, box.centre, (box.bottom - box.top) * 0.28, WHITE, (box.right - box.left) * 0.5)

    def clutter(self) -> None:
        rng = self.rng
        for _ in range(rng.integers(4, 30)):
            x, y = rng.uniform(-110, layout.WIDTH + 110), rng.uniform(-110, layout.HEIGHT + 110)
            paint, kind = colour(rng), rng.random()
            if kind < 0.5:
                self.sheet.disc((x, y), rng.uniform(20, 50), paint)
                self._text(str(pick(rng, (1, 5, 10, 25))), (x, y), 30, WHITE)
            elif kind < 0.8:
                corners = cv2.boxPoints(((x, y), rng.uniform(40, 150, 2).tolist(), rng.uniform(0, 90)))
                self.sheet.polygon(corners, paint)
                self.sheet.polygon(corners, self.yellow, 3)
            else:
                self._emblem(Box(x, y, x, y).grown(50), paint, "8")
        if rng.random() < 0.5:  # the racetrack, which is a grid too
            step, left = rng.uniform(40, 70), rng.uniform(-100, 300)
            self.sheet.box(
                Box(left, -10 - 3 * step, left + 12 * step, -10), colour(rng, (15, 35), (0.3, 0.7), (0.3, 0.7))
            )
            for x, y in np.ndindex(12, 3):
                self.sheet.box(
                    Box(left + x * step, -10 - (y + 1) * step, left + (x + 1) * step, -10 - y * step), WHITE * 0.8, 1
                )

    def grid(self) -> None:
        rng, sheet = self.rng, self.sheet
        sheet.box(Box(0, 0, layout.WIDTH, layout.HEIGHT), self.green)
        gold = colour(rng, (42, 56), (0.45, 0.9), (0.75, 0.98))
        inks, line = {"show": gold, "place": WHITE, "win": self.yellow}, int(rng.integers(2, 6))
        for kind, columns in layout.COLUMNS.items():
            for top, bottom in (layout.ROWS[0][:2], layout.ROWS[-1][-2:]):
                heading = Box(columns[0], top, columns[-1], bottom)
                sheet.box(heading, inks[kind], line)
                self._words(heading, 0.5, rng.uniform(28, 42), inks[kind])
        height, disc, across = rng.uniform(42, 60), rng.uniform(10, 15), rng.uniform(0.3, 0.42)
        for (bet, square), box in layout.SQUARES.items():
            ink, pays = inks[bet.partition(":")[0]], PAYS[bet][square]
            sheet.box(box, ink, line)
            self._text(str(pays.times), box.at(across, 0.5), height, ink, 44)
            self._text("x", box.at(across + 0.38, 0.44), height * 0.52, ink, 32)
            if pays.penalty:
                self._penalty(box.at(0.8, 0.8), disc, pays.penalty)
        crease = (self.green * rng.uniform(0.6, 1.5)).clip(0, 255)
        for x, y in ((layout.FOLDS_ACROSS[1], down) for down in layout.FOLDS_DOWN[1:3]):
            sheet.box(Box(x, 0, x, layout.HEIGHT), crease, 1)
            sheet.box(Box(0, y, layout.WIDTH, y), crease, 1)

    def specials_and_horses(self) -> None:
        rng = self.rng
        for ((bet, _), box), (name, paint) in zip(layout.SPECIALS.items(), self.horses.items(), strict=True):
            ink, pays = WHITE if name == "black" else self.horses["black"], PAYS[bet][0]
            self.sheet.box(box, paint, rounded=rng.uniform(2, 12))
            self._words(box, 0.22, rng.uniform(14, 24), ink)
            self._text(f"{pays.times}x", box.at(0.5, 0.66), rng.uniform(28, 44), ink)
            if pays.penalty:
                self._penalty(box.at(0.78, 0.8), 11, pays.penalty)
        for (horse, box), name in zip(layout.PRINTED_HORSES.items(), _ROW_COLOURS, strict=True):
            self._emblem(box, self.horses[name], horse)

    def slots(self, cards: set[str]) -> None:
        rng = self.rng
        inside = (self.green * rng.uniform(0.9, 1.4, 3)).clip(0, 255)
        for box in (*layout.SLOTS.values(), *layout.DECKS):
            self.sheet.box(box, inside, rounded=9)
            self.sheet.box(box, self.bright_green, 3, 9)
            self._words(box, 0.5, 18, self.bright_green)
        for slot, box in layout.SLOTS.items():
            if slot in cards or rng.random() < 0.6:
                self._lay(box, self._prop_card if slot in layout.PROP_SLOTS else self._exotic_card)
        for box in layout.DECKS:
            if rng.random() < 0.8:
                self._lay(box.grown(rng.uniform(0, 14)), self._picture_card)

    def _lay(self, slot: Box, draw: object) -> None:
        """Draws a card apart, and lays it a little askew."""
        width, height = round(slot.right - slot.left) - 8, round(slot.bottom - slot.top) - 6
        card, board = Box(0, 0, width, height), self.sheet
        self.sheet = Sheet(np.zeros((height + 40, width + 40, 3), np.uint8), 20)
        draw(card)
        outline = Sheet(np.zeros((height + 40, width + 40), np.uint8), 20)
        outline.box(card, np.array([255]), rounded=7)
        turn = cv2.getRotationMatrix2D((width / 2 + 20, height / 2 + 20), self.rng.normal(0, 2.5), 1)
        face, opacity = (cv2.warpAffine(s.picture, turn, (width + 40, height + 40)) for s in (self.sheet, outline))
        left, top = (np.array(slot[:2]) + MARGIN - 16 + self.rng.normal(0, 4, 2)).astype(int).tolist()
        cover(board.picture, left + 2, top + 2, opacity.astype(np.float32) / 600, np.zeros(3))
        cover(board.picture, left, top, opacity.astype(np.float32) / 255, face)
        self.sheet = board

    def _prop_card(self, card: Box) -> None:
        rng = self.rng
        self.sheet.box(card.grown(9), self.green * rng.uniform(0.6, 1.1) if rng.random() < 0.85 else colour(rng))
        self.sheet.box(card.grown(-7), self.bright_green, 2, 8)
        for across in (0.27, 0.73):
            horse = Box(*card.at(across - 0.2, 0.1), *card.at(across + 0.2, 0.55))
            self._emblem(horse, pick(rng, list(self.horses.values())), str(rng.integers(2, 10)))
        self._text(">", card.at(0.5, 0.33), 15, self.yellow)
        self.sheet.box(Box(*card.at(0.14, 0.56), *card.at(0.34, 0.86)), self.yellow, 2)
        self._text(f"{rng.integers(2, 5)}x", card.at(0.24, 0.71), 16, self.yellow)
        self._penalty(card.at(0.73, 0.7), rng.uniform(12, 18), rng.integers(1, 7))

    def _exotic_card(self, card: Box) -> None:
        rng, ink = self.rng, colour(self.rng, saturation=(0.3, 0.8), value=(0.3, 0.85))
        paper = colour(rng, saturation=(0, 0.1), value=(0.75, 0.96))
        self.sheet.box(card.grown(9), paper)
        for left, right in ((0, 0.11), (0.89, 1)):
            self.sheet.box(Box(*card.at(left, 0), *card.at(right, 1)), (ink + paper) / 2)
            for down in rng.random(8):
                self.sheet.disc(card.at((left + right) / 2, down), 4, paper)
        for down, height in ((0.07, 14), (0.15, 7), (0.2, 7)):
            self._words(card, down, height, ink * 0.7)
        self.sheet.box(Box(*card.at(0.2, 0.24), *card.at(0.38, 0.35)), self.green)
        self._text(f"{rng.integers(4, 7)}x", card.at(0.29, 0.295), 14, self.yellow)
        self._penalty(card.at(0.72, 0.29), 13, rng.integers(1, 4))
        radius, line = rng.uniform(29, 35), int(rng.integers(2, 7))
        for circle in layout.CIRCLES:
            self.sheet.disc(card.at(*circle), radius, (paper * 1.03).clip(0, 255))
            self.sheet.disc(card.at(*circle), radius, ink, line)

    def _picture_card(self, card: Box) -> None:
        rng = self.rng
        self.sheet.box(card.grown(9), pick(rng, (WHITE * 0.95, self.green, colour(rng))))
        for top, bottom in pairwise(np.linspace(0.1, 0.9, rng.integers(2, 5))):
            self._emblem(Box(*card.at(0.2, top), *card.at(0.8, bottom + 0.1)), colour(rng), "x")
        self._words(card, rng.uniform(0.1, 0.6), 20, colour(rng))
