"""Names that people type, and how money ranks them."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from companion.errors import N_, BadField, Message, NameTaken

MAX_NAME = 40
Name = Annotated[str, Meta(max_length=MAX_NAME)]
NoteText = Annotated[str, Meta(max_length=200)]
# The CSV heading by which a game with numbered horses asks for the table's own name for each row's `horse`.
OWN_NAME = "horse name"


@dataclass(frozen=True)
class Standing:
    name: str
    colour: str
    money: int
    rank: int


def one_line(text: str) -> str:
    """Without control characters, or the marks that turn the text around them backwards."""
    kept = (" " if unicodedata.category(c) == "Cc" else c for c in text if c not in _DIRECTION_MARKS)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


_DIRECTION_MARKS = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))


def new_name(typed: str, taken: Iterable[str]) -> str:
    name = one_line(typed)
    if not likeness(name):
        raise BadField("name", Message(N_("A name cannot be empty.")))
    if twin := next((other for other in taken if likeness(other) == likeness(name)), None):
        raise NameTaken(N_("The name {name} is taken."), name=twin)
    return name


def likeness(name: str) -> str:
    """What is left when case and invisible characters are ignored."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(character for character in folded if unicodedata.category(character) != "Cf").strip()


def standings(money: Mapping[str, int], colours: Mapping[str, str]) -> tuple[Standing, ...]:
    """Richest first. A tie is shared."""
    return tuple(
        Standing(name, colours[name], own, 1 + sum(other > own for other in money.values()))
        for name, own in sorted(money.items(), key=lambda entry: -entry[1])
    )


def sole_leader(table: Sequence[Standing]) -> str | None:
    return table[0].name if len(table) > 1 and table[1].rank > 1 else None
