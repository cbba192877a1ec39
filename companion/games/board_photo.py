"""A photo of a betting board, as a game is shown it: what the reader saw, and what the table has said about that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from companion.games.commands import Command, Strict
from companion.games.people import Name

MAX_ANSWERS = 200

State = TypeVar("State")
View = TypeVar("View", bound=Struct, covariant=True)
Spot = tuple[str, int]  # a bet, or a card's slot such as `prop-slot:4`, and its square
Key = Annotated[str, Meta(max_length=60)]
# Why a token is asked about. The last two are never the reader's own.
TokenDoubt = Literal[
    "presence", "stack", "square", "extra", "unseated", "too-many", "colour", "value", "under", "rules"
]


class SeenToken(Struct, frozen=True):
    """Each list has the likeliest first. `x` and `y` are on the flattened photo, in the reader's units."""

    id: str
    spots: tuple[Spot, ...]
    colours: tuple[str, ...]
    values: tuple[int, ...]
    doubts: tuple[TokenDoubt, ...] = ()
    x: float = 0
    y: float = 0


class SeenBoard(Struct, frozen=True):
    tokens: tuple[SeenToken, ...]
    unseen: tuple[Spot, ...] = ()  # covered, or outside the photo


class Said(Strict, frozen=True):
    """A token, by the table's word. On a card, `bet` is the slot."""

    bet: Name
    square: Annotated[int, Meta(ge=0, le=2)]
    player: Name
    value: Annotated[int, Meta(ge=1, le=99)]


class Answers(Strict, frozen=True):
    """`tokens` is by id and `cards` by slot, with null for none. An id that the reader has not given adds a token."""

    tokens: Annotated[dict[Key, Said | None], Meta(max_length=MAX_ANSWERS)] = msgspec.field(default_factory=dict)
    cards: Annotated[dict[Key, Name | None], Meta(max_length=20)] = msgspec.field(default_factory=dict)
    taken: Annotated[tuple[Key, ...], Meta(max_length=MAX_ANSWERS)] = ()  # the differences in which the photo is right
    unseen: Literal["empty", "later"] | None = None


@dataclass(frozen=True)
class Proposal(Generic[View]):
    view: View  # for the page
    command: Command | None  # None while a question is open, or if it would change nothing
    for_the_host: bool = False  # something is left over that only the host can book
    confirmed: Mapping[str, tuple[str, int]] = field(default_factory=dict)  # by id, the colour and value to learn


@dataclass(frozen=True)
class BoardPhoto(Generic[State]):
    """Each is given the race's number and a seat, which is None for the host. Both raise Refused."""

    colours: Callable[[State, int, str | None], tuple[str, ...]]  # those that play, if a photo can be taken now
    propose: Callable[[State, int, str | None, SeenBoard, Answers], Proposal[Struct]]
