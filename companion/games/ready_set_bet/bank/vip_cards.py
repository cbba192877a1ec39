"""VIP cards: the plain kinds that an owner describes their own cards in, and the two cards that are known."""

from typing import Annotated, Literal

from msgspec import Meta

from companion.games.commands import Strict
from companion.games.people import Name

MAX_CARDS = 64  # the box has 32

CardId = Annotated[str, Meta(min_length=1, max_length=40)]
Horse = Literal["2/3", "4", "5", "6", "7", "8", "9", "10", "11/12"]
Total = Annotated[int, Meta(ge=2, le=12)]
TokenValue = Annotated[int, Meta(ge=1, le=99)]
Rank = Annotated[int, Meta(ge=1, le=9)]
Dollars = Annotated[int, Meta(ge=0, le=999)]
SignedDollars = Annotated[int, Meta(ge=-999, le=999)]


class Described(Strict, frozen=True, tag_field="kind"):
    """`id` stays while the name and the figures are corrected."""

    id: CardId
    name: Name


class ExtraToken(Described, frozen=True, tag="token"):
    """One more token each race. When it loses, it costs `penalty` on top of the square's."""

    value: TokenValue
    penalty: Dollars = 0


class Sharing(Described, frozen=True, tag="share"):
    """The holder's tokens may lie where others do."""


class OnTotal(Described, frozen=True, tag="total"):
    """Money each time that one of these totals is rolled."""

    totals: Annotated[tuple[Total, ...], Meta(min_length=1, max_length=11)]
    amount: SignedDollars


class OnPlaces(Described, frozen=True, tag="side-bet"):
    """Wins if a horse ranks from `best` to `worst`. With no horse on the card, the holder names one each race."""

    best: Rank
    worst: Rank
    gain: Dollars
    penalty: Dollars = 0
    horse: Horse | None = None


class EachBet(Described, frozen=True, tag="each-bet"):
    """Added to what each won and each lost bet comes to."""

    won: SignedDollars = 0
    lost: SignedDollars = 0


class EachRace(Described, frozen=True, tag="each-race"):
    amount: SignedDollars


VipCard = ExtraToken | Sharing | OnTotal | OnPlaces | EachBet | EachRace
VipCards = Annotated[tuple[VipCard, ...], Meta(max_length=MAX_CARDS)]

KNOWN: tuple[VipCard, ...] = (
    EachBet("risky-gambler", "Risky Gambler", won=2, lost=-1),
    OnTotal("snake-eyes", "Snake Eyes & Boxcars", (2, 12), 1),
)
