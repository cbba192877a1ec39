"""The seating as every page is told it. A phone goes by its tag, which is no secret and opens nothing."""

from collections.abc import Sequence

from msgspec import Struct

from companion.games.colours import TokenColour


class SeatedPlayer(Struct, frozen=True):
    name: str
    colour: TokenColour
    left: bool
    phone: str | None


class Knock(Struct, frozen=True):
    """A phone that waits for the host. With no `colour`, it asks for the seat of the player who has that name."""

    id: str
    phone: str
    name: str
    colour: TokenColour | None


class SeatingView(Struct, frozen=True):
    """The fields from `colours` to `under_way` are those of the game's Roster."""

    game: int = 0
    players: Sequence[SeatedPlayer] = ()
    colours: Sequence[TokenColour] = ()
    spare_colours: Sequence[TokenColour] = ()
    under_way: bool = False
    locked: bool = False
    waiting: Sequence[Knock] = ()  # the earliest first
    refused: Sequence[str] = ()  # the phones that the host has lately said no to
