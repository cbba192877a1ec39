"""The printed values that only the owner's box has. None is built in: each is asked for when first needed."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from companion.errors import N_, Invalid, Refused
from companion.games.commands import Strict
from companion.games.people import Name, likeness, one_line
from companion.games.v65.box.amounts import Price
from companion.games.v65.box.odds import MAX_ODDS, OddsEntry
from companion.games.v65.race.forms import FORMS, Form

HORSES, RACES, PAWNS = 20, 6, 6

HorseNumber = Annotated[int, Meta(ge=1, le=HORSES)]
Fields = Annotated[int, Meta(ge=1, le=999)]


class HorseCard(Strict, frozen=True):
    number: HorseNumber
    name: Name
    price: Price
    lowest: Form
    highest: Form

    def __post_init__(self) -> None:
        msgspec.structs.force_setattr(self, "name", one_line(self.name))
        if not likeness(self.name):
            raise Invalid(N_("A name cannot be empty."), field="name")
        if FORMS.index(self.lowest) > FORMS.index(self.highest):
            raise Invalid(N_("The lowest form cannot be above the highest, {form}."), field="lowest", form=self.highest)


class Programme(Strict, frozen=True):
    """`prizes` run from the winner down."""

    number: Annotated[int, Meta(ge=1, le=RACES)]
    distance: Literal["short", "long"]
    fee: Price
    prizes: Annotated[tuple[Price, ...], Meta(max_length=PAWNS)]


class Lengths(Strict, frozen=True):
    """In fields along the inner lane, from the start to just over the line. A lap only makes the drawing truer."""

    short: Fields | None = None
    long: Fields | None = None
    lap: Annotated[int, Meta(ge=10, le=999)] | None = None


class Loan(Strict, frozen=True):
    """One certificate, and its interest for each race."""

    amount: Price
    interest: Price


class Box(Strict, frozen=True):
    made_up: bool = False
    horses: Annotated[tuple[HorseCard, ...], Meta(max_length=HORSES)] = ()
    races: Annotated[tuple[Programme, ...], Meta(max_length=RACES)] = ()
    track: Lengths = Lengths()
    loan: Loan | None = None
    odds: Annotated[tuple[OddsEntry, ...], Meta(max_length=MAX_ODDS)] = ()

    def __post_init__(self) -> None:
        _require_distinct("horses", "number", self.horses, N_("Two horses have the number {value}."))
        _require_distinct("horses", "name", self.horses, N_("Two horses have the name {value}."))
        _require_distinct("races", "number", self.races, N_("Two races have the number {value}."))
        first: dict[object, int] = {}
        for place, entry in enumerate(self.odds):
            if first.setdefault(entry.key, place) != place:
                raise Invalid(N_("The odds table has these totals twice."), field=f"odds[{place}].staked")

    def card(self, number: int) -> HorseCard:
        card = next((card for card in self.horses if card.number == number), None)
        if card is None:
            raise Refused(N_("First enter the card of horse {number} in My box."), number=number)
        return card

    def programme(self, number: int) -> Programme:
        race = next((race for race in self.races if race.number == number), None)
        if race is None:
            raise Refused(N_("First enter the programme of race {number} in My box."), number=number)
        return race

    def length(self, number: int) -> int:
        length = self.track.short if self.programme(number).distance == "short" else self.track.long
        if length is None:
            raise Refused(N_("First enter the length of the track in My box."))
        return length

    def loan_terms(self) -> Loan:
        if self.loan is None:
            raise Refused(N_("First enter the terms of a loan in My box."))
        return self.loan


def _require_distinct(part: str, field: str, entries: tuple[Strict, ...], complaint: str) -> None:
    values = [str(getattr(entry, field)) for entry in entries]
    likenesses = [likeness(value) for value in values]
    for place, value in enumerate(values):
        if likenesses[place] in likenesses[:place]:
            raise Invalid(complaint, field=f"{part}[{place}].{field}", value=value)
