"""The shape of a photo's review, as the page gets it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from companion.games.board_photo import Said, Spot, TokenDoubt
from companion.games.ready_set_bet.bank.facts import Token

# What booking does with a token: places it, finds it entered, or leaves it out for one of three reasons.
Fate = Literal["asked", "new", "entered", "differs", "for-the-host", "dropped"]


class Choice(Struct, frozen=True):
    token: Said
    marked: bool  # only the host can book it


class Ring(Struct, frozen=True):
    """One token on the photo. Without `at`, it lies in the middle of its spot."""

    id: str
    spot: Spot
    at: tuple[float, float] | None
    token: Said | None
    fate: Fate
    marked: bool
    doubt: TokenDoubt | None
    choices: Sequence[Choice]


class Slot(Struct, frozen=True):
    """One with a token on it."""

    slot: str
    card: str | None
    asked: bool
    choices: Sequence[str]


class Difference(Struct, frozen=True):
    """Entered tokens that are not in the photo, and the rings that would take their place."""

    id: str
    entered: Sequence[Token]
    rings: Sequence[str]
    allowed: bool
    taken: bool


class Tally(Struct, frozen=True):
    """A player's tokens once the photo is booked."""

    name: str
    values: Sequence[int]
    waiting: bool


class Review(Struct, frozen=True):
    rings: Sequence[Ring]
    slots: Sequence[Slot]
    differences: Sequence[Difference]
    unseen: Sequence[Spot]  # only while a token could lie there
    tallies: Sequence[Tally]
    same_as: int | None  # another race whose tokens lay like these, as in an old photo
