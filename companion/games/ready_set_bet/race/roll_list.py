"""Reads a list of rolls, typed or from a spreadsheet. What may be a roll is read or refused, never passed over."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from companion.errors import BadInput
from companion.games.ready_set_bet.race.race import Race, advance
from companion.validation import quoted

_ROLL = re.compile(r"([0-9]{1,3})(?:\+([0-9]{1,3})|[.,]0+)?")
# A spreadsheet's errors begin with # too: #N/A, #DIV/0!, #VÆRDI!, or ### between two cells.
_COMMENT = re.compile(r"(?!#(?i:[a-z]/[a-z]\b)|#[A-ZÆØÅÄÖŚĆ/0]+[!?]|(?<=[,;\t])#[^\s,;]+[,;\t])(?<!#)#.*")
# What is left in place of a number, in the four languages. It is no title, wherever it stands.
_STAND_IN = re.compile(
    r"(?i)#.*|[^\w\"]{1,2}|\?+|[+-]?inf(inity)?|nan|n/?a|null|none"
    r"|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|to|tre|fire|fem|seks|syv|otte|ni|ti|elleve|tolv"
    r"|två|fyra|sex|sju|åtta|nio|tio|elva"
    r"|dwa|trzy|cztery|pięć|sześć|siedem|osiem|dziewięć|dziesięć|jedenaście|dwanaście"
)
_DIE = re.compile(r"(?i)(first |second |[12]\. )?(d|die|dice|face|terning|tärning|kostka|kość)[ _]?[12ab]?")
_TOTAL = re.compile(r"(?i)(dice |roll )?(total|sum|summa|suma|result|resultat|wynik|øjne|oczka)s?")
_THROW = re.compile(r"(?i)(roll|throw)s?|slag|kast|rzuty?")  # the total, or only its number
_NAMES = (_DIE, _TOTAL, _THROW)
_UNCLEAR = "head the columns 'total', or 'die 1' and 'die 2', or write one roll a line"
_EMPTY = "a cell is empty where a roll should be"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060"))
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_MARKS = ",;\t"


class _Line(NamedTuple):
    number: int
    text: str

    @property
    def words(self) -> list[str]:
        """An empty cell between two others is an empty word."""
        return [word.strip(_QUOTES) for word in re.split(r" *[,;\t] *| +", self.text.strip(f"{_QUOTES}{_MARKS} "))]

    @property
    def mark(self) -> str:
        return max(_MARKS, key=self.text.count)

    @property
    def marks(self) -> int:
        return self.text.count(self.mark)

    def cells(self, mark: str) -> list[str]:
        try:
            row = next(csv.reader([self.text], delimiter=mark, skipinitialspace=True))
        except csv.Error:
            return [self.text]  # too long to be a table's
        return [cell.strip(f"{_QUOTES} ") for cell in row]

    def refusal(self, problem: str) -> BadInput:
        return BadInput(f"line {self.number}: {problem}")


_Rolls = dict[_Line, list[int]]


def parse_rolls(text: str) -> list[int]:
    """The totals in order. Raises BadInput, naming the line."""
    plain = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    typed = ("+".join(part.strip(" ") for part in _COMMENT.sub("", line).split("+")) for line in plain.split("\n"))
    # Two quotes alone are the empty cell of a table with one column.
    lines = [line for line in map(_Line._make, enumerate(typed, 1)) if any(line.words) or line.text == '""']
    return _among_titles(lines, _by_headings(lines) or _by_shape(lines))


def _among_titles(lines: list[_Line], rolls: _Rolls) -> list[int]:
    """In mid-race a title must stand out as one, or it may be a mistyped roll."""
    totals: list[int] = []
    race, titles, last = Race(), set(), max(rolls, default=_Line(0, ""))
    for before, line in pairwise([_Line(0, ""), *lines]):
        for total in rolls.get(line, ()):
            race = advance(Race() if race.finished else race, total)
            totals.append(total)
        if line in rolls:
            continue
        shown = quoted(line.text.strip(f"{_MARKS} "))
        if all(map(_STAND_IN.fullmatch, line.words)):
            raise line.refusal(f"{shown} stands where a roll should; write its total in digits")
        is_footer = line > last and len(line.words) > 1
        stands_out = line.text in titles or line.text.endswith(":") or line.number > before.number + 1 or is_footer
        if totals and (len(line.text) == 1 or not (race.finished or stands_out)):
            raise line.refusal(f"{shown} is not a roll; start a note with #")
        titles.add(line.text)
    return totals


def _with_digits(lines: list[_Line]) -> list[_Line]:
    return [line for line in lines if any(map(str.isdigit, line.text))]


def _by_headings(lines: list[_Line]) -> _Rolls:
    """Empty unless a row above the rolls says which of several columns hold them."""
    for at, line in enumerate(lines[:100]):
        headings = line.cells(line.mark) if line.marks else []
        if sum(map(bool, headings)) > 1 and any(name.fullmatch(cell) for name in _NAMES for cell in headings):
            rows = {row: row.cells(line.mark) for row in _with_digits(lines[at + 1 :]) if row.text != line.text}
            if columns := _named(headings, list(rows.values())):
                return {row: [_in_columns(row, cells, columns, len(headings))] for row, cells in rows.items()}
        if any(map(_ROLL.fullmatch, line.words)):
            break
    return {}


def _named(headings: list[str], rows: list[list[str]]) -> list[int]:
    """The total's column; or the faces' two, and then the total's if there is one."""
    dice, total, throw = ([at for at, cell in enumerate(headings) if name.fullmatch(cell)] for name in _NAMES)
    if len(dice) == 2:
        return dice + total[:1]
    like_totals = [
        at
        for at, column in enumerate(zip(*rows, strict=False))
        if all(re.fullmatch("[2-9]|1[0-2]", cell) for cell in column)
    ]
    return total if len(total) == 1 else throw if len(throw) == 1 and like_totals in (throw, []) else []


def _in_columns(line: _Line, cells: list[str], columns: list[int], width: int) -> int:
    if any(cells[width:]):
        raise line.refusal("it has more cells than there are headings")
    return _one_roll(line, [cells[at] if at < len(cells) else "" for at in columns])


def _by_shape(lines: list[_Line]) -> _Rolls:
    """Each way to read the rows is tried, and only one may fit."""
    rows, fitting = _with_digits(lines), {}
    if len(rows) > 1 and all(len(row.words) > 1 for row in rows):
        for name, read in (("totals", _as_list), ("two faces a row", _as_faces), ("numbered rolls", _as_numbered)):
            with suppress(BadInput):
                fitting[name] = read(rows)
    if len(fitting) > 1:
        raise rows[0].refusal(f"the columns could be {' or '.join(fitting)}; {_UNCLEAR}")
    if fitting and "totals" not in fitting:
        return fitting.popitem()[1]
    if len(rows) > 1 and rows[0].marks and all(row.marks == rows[0].marks for row in rows):
        _refuse_columns(rows, lines[: lines.index(rows[0])])
    return _as_list(rows)


def _refuse_columns(rows: list[_Line], titles: list[_Line]) -> None:
    """A table that would lose its meaning if it were read row by row, as one list."""
    if titles and titles[-1].marks == rows[0].marks and sum(map(bool, titles[-1].cells(titles[-1].mark))) > 1:
        raise titles[-1].refusal(f"it is not clear which column holds the rolls; {_UNCLEAR}")
    if max(len(row.words) for row in rows) == 2 and (short := [row for row in rows[:-1] if len(row.words) == 1]):
        raise short[0].refusal(_EMPTY)


def _as_list(rows: list[_Line]) -> _Rolls:
    return {row: [_total(row, word) for word in row.words] for row in rows}


def _as_faces(rows: list[_Line]) -> _Rolls:
    return {row: [_one_roll(row, row.words)] for row in rows}


def _as_numbered(rows: list[_Line]) -> _Rolls:
    """The numbers may begin again with each race."""
    numbers = [int(found[1]) if (found := re.fullmatch(r"([0-9]{1,6})[.):]?", row.words[0])) else -1 for row in rows]
    counts = numbers[1] == numbers[0] + 1 and all(after in (1, number + 1) for number, after in pairwise(numbers))
    if not counts or min(numbers) < 0 or (numbers[0] > 1 and len(rows) < 3):
        raise rows[0].refusal("the rows are not numbered")
    return {row: [_one_roll(row, row.words[1:])] for row in rows}


def _one_roll(line: _Line, cells: Sequence[str]) -> int:
    """From a total, two faces, or two faces and their total."""
    if len(cells) == 1 or not all(cells):
        return _total(line, min(cells))
    total = _total(line, "+".join(re.sub(r"[.,]0+$", "", face) for face in cells[:2]))
    if [_total(line, cell) for cell in cells[2:]] not in ([], [total]):
        raise line.refusal(f"the faces make {total}, and the total is {quoted(cells[2])}")
    return total


def _total(line: _Line, word: str) -> int:
    if not word:
        raise line.refusal(_EMPTY)
    if not (match := _ROLL.fullmatch(word)):
        how = "write a total (7) or two faces (3+4), and start a note with '# '"
        raise line.refusal(f"{quoted(word)} is not a roll; {how}")
    if match[2] is None:
        if not 2 <= int(match[1]) <= 12:
            columns = f"; if it is a face or a row's number, {_UNCLEAR}" * (len(line.words) > 1 and int(match[1]) < 2)
            raise line.refusal(f"{quoted(word)} is not a total of two dice (2 to 12){columns}")
        return int(match[1])
    faces = int(match[1]), int(match[2])
    if not all(1 <= face <= 6 for face in faces):
        raise line.refusal(f"{quoted(word)} has a face that is not 1 to 6")
    return sum(faces)
