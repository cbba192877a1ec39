"""The box as a file of its own, and its horses as a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from companion.errors import N_, BadField, BadInput, Invalid, Message, joined
from companion.games.json_file import JsonFile
from companion.games.spreadsheet import as_csv
from companion.games.v65.box.amounts import LEAST_PRICE, Price, plain_text
from companion.games.v65.box.box import HORSES, Box, HorseCard
from companion.games.v65.race.forms import FORMS
from companion.validation import convert, one_of, plain, quoted

FORMAT_VERSION = 2

_COLUMNS = ("number", "name", "price", "lowest", "highest")
_LOW = r"\b(low|min(\b|im|dste|sta|pris)|lavest|lägst|najniż|worst|dårligst|sämst|najgor|(from|fra|från|od)\b)"
_HIGH = r"\b(high|max|maks|højest|högst|najwyż|best|bedst|bäst|najlep|(to|till?|do)\b)"
_COST = r"price|\bcost|pris\b|\bcena"
# What a heading may say, in the four languages. The first that fits a cell names it, and wins over later ones.
_HEADINGS = (
    ("price", rf"(?=.*({_LOW})).*({_COST})"),  # the cards say "lowest price"
    ("price", rf"({_COST})( ?\(.*\))?$"),
    ("price", rf".*({_COST})"),
    ("lowest", rf"(?=.*form).*{_LOW}"),
    ("highest", rf"(?=.*form).*{_HIGH}"),
    ("number", r"(horse|hest(ens|e)?|häst(ens)?|card|kort)? ?(number|no\b|nr\b|nummer|numer)"),
    ("name", r"((horse('s)?|hest(ens|e)?|häst(ens)?) ?)?(name|navn|namn|imię|imie|nazwa)"),
    ("lowest", _LOW),
    ("highest", _HIGH),
    ("name", r"(horse|hest|häst|koń)$"),
    ("number", r"(horse )?#|(l\.? ?p\.?|id)$"),  # or only the row's
)
# What My box calls each part of the file.
_LABELS = {
    "horses": N_("Horse cards"),
    "number": N_("Number"),
    "name": N_("Name"),
    "price": N_("Price"),
    "lowest": N_("Lowest form"),
    "highest": N_("Highest form"),
    "races": N_("Race programme"),
    "distance": N_("Distance"),
    "fee": N_("Entry fee"),
    "prizes": N_("Prize"),
    "track": N_("Fields from the start to just over the line"),
    "short": N_("Short"),
    "long": N_("Long"),
    "lap": N_("Fields in a lap, if you like"),
    "loan": N_("Loan"),
    "amount": N_("Amount on the certificate"),
    "interest": N_("Interest after each race"),
    "odds": N_("Odds table"),
    "staked": N_("Staked in all"),
    "on_winner": N_("On the winner"),
    "times": N_("Odds"),
    "stake": N_("Stake"),
    "pays": N_("Winnings"),
}
_NO_BOX_FILE = N_('This is not a box file. It must have "game": "v65" and a "format" number.')
_BOX_FILE = JsonFile("v65", FORMAT_VERSION, _NO_BOX_FILE, _LABELS)


def export_box(box: Box) -> str:
    """One without odds is written in format 1, which earlier releases read too."""
    fields = plain(box)
    if box.odds:
        return _BOX_FILE.write(fields)
    return _BOX_FILE.write({name: part for name, part in fields.items() if name != "odds"}, version=1)


def export_horses(box: Box) -> str:
    cards = sorted(box.horses, key=lambda card: card.number)
    return as_csv([_COLUMNS, *((c.number, c.name, int(c.price), c.lowest, c.highest) for c in cards)])


def imported(box: Box, text: str) -> Box:
    """A box file replaces the box, and its odds if it has any. A spreadsheet replaces the horses that it lists."""
    if text.lstrip().startswith("{") or re.search(r'"(format|game|horses)"\s*:', text):
        read = _BOX_FILE.read(text, Box)
        return replace(read, odds=read.odds or box.odds)
    cards = {card.number: card for card in (*box.horses, *_read_horses(text))}
    return convert(plain(box) | {"horses": plain([cards[number] for number in sorted(cards)])}, Box)


def _rows(text: str) -> list[list[str]]:
    """Split by whichever mark fills the five columns best. Semicolons first: amounts may hold commas."""
    try:
        tables = [list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)) for mark in ";\t,|"]
    except csv.Error:
        raise BadInput(N_("This file cannot be read as a table.")) from None
    rows = max(tables, key=lambda table: sum(min(len(row), len(_COLUMNS)) for row in table))
    return [[cell.strip() for cell in row] for row in rows]


def _headings(row: list[str]) -> dict[str, list[int]]:
    """For each column that is named, the cells that name it best."""
    cells = {at: re.sub(r"[_\s]+", " ", plain_text(cell).casefold()) for at, cell in enumerate(row) if cell}
    found: dict[str, list[int]] = {}
    for name, pattern in _HEADINGS:
        if places := [at for at, cell in cells.items() if re.match(pattern, cell)]:
            found.setdefault(name, places)
            cells = {at: cell for at, cell in cells.items() if at not in places}
    return found


def _columns(row: list[str], number: int) -> dict[str, int]:
    found = _headings(row)
    if missing := [name for name in _COLUMNS if name not in found]:
        raise BadInput(N_("Row {row} lacks these columns: {columns}."), row=number, columns=_listed(missing))
    for name, (first, *others) in found.items():
        if others:
            twice = N_("{cell} has such a heading too. Remove one of the two columns.")
            raise _in_cell({name: others[0]}, name, number, Message(twice, {"cell": _cell(first, number)}))
    return {name: places[0] for name, places in found.items()}


def _listed(columns: Iterable[str]) -> Message:
    return joined(*(Message(_LABELS[name]) for name in columns), by=", ")


def _read_horses(text: str) -> list[HorseCard]:
    rows = _rows(text)
    heading = next((at for at, row in enumerate(rows) if len(_headings(row)) >= 3), None)
    if heading is None:
        columns = {name: at for at, name in enumerate(_COLUMNS)}
        first = next((at for at, row in enumerate(rows) if sum(map(bool, row)) >= 3), len(rows))
    else:
        columns, first = _columns(rows[heading], heading + 1), heading + 1
    cards: dict[int, HorseCard] = {}
    for number, row in enumerate(rows[first:], first + 1):
        if any(row) and (heading is None or row != rows[heading]):
            card = _card(row, number, columns)
            if card.number in cards:
                twice = Message(N_("Two horses have the number {value}."), {"value": card.number})
                raise _in_cell(columns, "number", number, twice)
            cards[card.number] = card
    if not cards:
        why = N_("No horses were found. Give each a row with these columns: {columns}.")
        raise BadInput(why, columns=_listed(_COLUMNS))
    return list(cards.values())


def _card(row: list[str], number: int, columns: dict[str, int]) -> HorseCard:
    readers: dict[str, Callable[[str], object]] = {
        "number": _number,
        "name": lambda cell: cell.removeprefix("'"),
        "price": _price,
        "lowest": _form,
        "highest": lambda cell: _form(cell, top=True),
    }
    fields = {}
    for name, read in readers.items():
        cell = row[columns[name]] if columns[name] < len(row) else ""
        try:
            if not cell:
                raise Invalid(N_("Fill this in."))
            fields[name] = read(cell)
        except Invalid as error:
            raise _in_cell(columns, name, number, error.message) from None
    try:
        return convert(fields, HorseCard)
    except BadField as error:
        raise _in_cell(columns, error.field, number, error.message) from None


def _in_cell(columns: dict[str, int], name: str, row: int, problem: Message) -> BadInput:
    cell, label = _cell(columns[name], row), Message(_LABELS[name])
    return BadInput(N_("Cell {cell} ({label}): {problem}"), cell=cell, label=label, problem=problem)


def _cell(column: int, row: int) -> str:
    return f"{chr(ord('A') + column)}{row}" if column < 26 else f"R{row}C{column + 1}"


def _number(cell: str) -> int:
    match = re.fullmatch(r"'?0*([0-9]{1,2})(?:[.,]0*)?", plain_text(cell))
    if not match or not 1 <= int(match[1]) <= HORSES:
        raise Invalid(N_("Enter a whole number from {least} to {most}."), least=1, most=HORSES)
    return int(match[1])


def _price(cell: str) -> int:
    price = int(Price.from_plain(cell))
    if price < LEAST_PRICE:
        raise Invalid(
            N_("{typed} may be thousands that a spreadsheet took for decimals. Write it as {price}."),
            typed=quoted(cell),
            price=price * 1000,
        )
    return price


def _form(cell: str, *, top: bool = False) -> str:
    """Spreadsheets make -5 or (5) of 5-, and drop a plus. A range cannot end on 5-, so there a 5 is 5+."""
    text = re.sub(r"[.,]0+$", "", re.sub(r"""[\s'"=]""", "", plain_text(cell)))
    if text in ("5-", "-5", "(5)"):
        return "5-"
    if text in ("0", "+0", "0+"):
        return "0"
    if text == "5" and not top:
        raise Invalid(N_("A 5 could be 5- or 5+. Write the sign."))
    if not re.fullmatch(r"\+?[2-5]|[2-5]\+", text):
        raise Invalid(N_("{typed} is not a form. {choices}"), typed=quoted(cell), choices=one_of(FORMS))
    return f"{text.strip('+')}+"
