"""VIP cards: the plain kinds that an owner describes their own cards in, and the two cards that are known."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from companion.games.commands import Strict
from companion.games.people import Name, likeness

MAX_CARDS = 64  # the box has 32

CardId = Annotated[str, Meta(min_length=1, max_length=40)]
EffectId = Annotated[str, Meta(min_length=1, max_length=44)]  # a card's id, or one that `effects` has made of it
Horse = Literal["2/3", "4", "5", "6", "7", "8", "9", "10", "11/12"]
Total = Annotated[int, Meta(ge=2, le=12)]
TokenValue = Annotated[int, Meta(ge=1, le=99)]
Rank = Annotated[int, Meta(ge=1, le=9)]
Dollars = Annotated[int, Meta(ge=0, le=999)]
SignedDollars = Annotated[int, Meta(ge=-999, le=999)]


class Described(Strict, frozen=True, kw_only=True, tag_field="kind"):
    """`id` stays while the name and the figures are corrected. With no `name`, a card is called after what it does."""

    id: Annotated[str, Meta(max_length=40)] = ""
    name: Name = ""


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


class Uncounted(Described, frozen=True, tag="other"):
    """A card that fits no kind. It changes no sum, so the host settles it."""


Effect = ExtraToken | Sharing | OnTotal | OnPlaces | EachBet | EachRace | Uncounted


class TwoThings(Described, frozen=True, tag="two"):
    """One card with two effects, which need no id or name of their own."""

    parts: Annotated[tuple[Effect, ...], Meta(min_length=2, max_length=2)]


VipCard = Effect | TwoThings
VipCards = Annotated[tuple[VipCard, ...], Meta(max_length=MAX_CARDS)]

KNOWN: tuple[VipCard, ...] = (
    EachBet(id="risky-gambler", name="Risky Gambler", won=2, lost=-1),
    OnTotal(id="snake-eyes", name="Snake Eyes & Boxcars", totals=(2, 12), amount=1),
)


def effects(card: VipCard, copies: int) -> list[Effect]:
    """What a hand with so many of this card gets. The first effect has the card's id, and the others ID/2 and so on."""
    parts = (card.parts if isinstance(card, TwoThings) else (card,)) * copies
    return [
        replace(part, id=f"{card.id}/{number}" if number > 1 else card.id, name=card.name)
        for number, part in enumerate(parts, 1)
    ]


def meaning(card: VipCard) -> object:
    """What two descriptions of one card have in common. Only its name tells one uncounted card from another."""
    match bare := replace(card, id="", name=""):
        case TwoThings(parts):
            named = any(isinstance(part, Uncounted) for part in parts)
            return frozenset(map(meaning, parts)), likeness(card.name) if named else ""
        case OnTotal(totals):
            return replace(bare, totals=tuple(sorted(set(totals))))
        case OnPlaces(best, worst):
            return replace(bare, best=min(best, worst), worst=max(best, worst))
        case Uncounted():
            return replace(bare, name=likeness(card.name))
    return bare
