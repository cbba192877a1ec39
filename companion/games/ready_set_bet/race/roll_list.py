"""Reads a typed list of rolls."""

import re
import unicodedata
from collections.abc import Iterator

from companion.errors import BadInput
from companion.validation import quoted

_SEPARATORS = re.compile(r"[\s,;]+")
_ROLL = re.compile(r"([0-9]{1,3})(?:\+([0-9]{1,3})|\.0+)?")
# What a spreadsheet or a typist leaves in place of a number. Skipping it as a title would lose a roll.
_SPOILED_CELL = re.compile(
    r"#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)|[+-]?inf(inity)?|nan|n/?a|null|none|\?+"
    r"|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve",
    re.IGNORECASE,
)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060"))
_QUOTES = "\"'\u2018\u2019\u201c\u201d"


def parse_rolls(text: str) -> Iterator[int]:
    """The totals in order. Raises BadInput, naming the line, for anything that might be a mistyped roll."""
    seen_a_roll = False
    for number, line in enumerate(text.split("\n"), 1):
        if spoiled := _SPOILED_CELL.fullmatch(line.strip(_QUOTES + " \t,;")):
            raise BadInput(f"line {number}: {quoted(spoiled[0])} stands where a roll should; write its total in digits")
        line = unicodedata.normalize("NFKC", line.partition("#")[0]).translate(_INVISIBLE)
        if not any(character.isdigit() for character in line):
            if seen_a_roll and _is_lone_letter(line):
                raise BadInput(f"line {number}: {quoted(line.strip())} is not a roll; start a note with #")
            continue
        line = "+".join(part.strip() for part in line.split("+"))
        for word in filter(None, (word.strip(_QUOTES) for word in _SEPARATORS.split(line))):
            try:
                yield _total(word)
            except BadInput as error:
                raise BadInput(f"line {number}: {error}") from None
            seen_a_roll = True


def _is_lone_letter(line: str) -> bool:
    """A slip of the finger among the rolls, such as `y` for 7, and no title."""
    return sum(character.isalpha() for character in line) == 1


def _total(word: str) -> int:
    match = _ROLL.fullmatch(word)
    if not match:
        raise BadInput(f"{quoted(word)} is not a roll; write a total (7) or two faces (3+4), and start a note with #")
    if match[2] is None:
        if not 2 <= int(match[1]) <= 12:
            raise BadInput(f"{quoted(word)} is not a total of two dice (2 to 12)")
        return int(match[1])
    faces = int(match[1]), int(match[2])
    if not all(1 <= face <= 6 for face in faces):
        raise BadInput(f"{quoted(word)} has a face that is not 1 to 6")
    return sum(faces)
