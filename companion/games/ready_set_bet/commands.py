"""The commands that only Ready Set Bet has."""

from typing import Annotated, ClassVar, Literal, Self

import msgspec
from msgspec import Meta

from companion.games.colours import PlayerColour
from companion.games.commands import Command, NewGame, Strike, Throw
from companion.games.people import Name, NoteText
from companion.games.ready_set_bet.bank.vip_cards import CardId, Horse, TokenValue, Total, VipCards
from companion.games.ready_set_bet.race.horses import RACES

# The longest possible race has 127 rolls.
MAX_THROWS = 500
MAX_PLAYERS = 20  # with those who have left
MAX_PASSES = 20

RollNumber = Annotated[int, Meta(ge=1, le=MAX_THROWS)]
# Where a command takes one, it means the present race if left out.
RaceNumber = Annotated[int, Meta(ge=1, le=RACES)]
CardKind = Literal["props", "exotics", "vip"]


class Roll(Throw, frozen=True, tag="roll"):
    total: Total

    @classmethod
    def showing(cls, faces: tuple[int, ...]) -> Self:
        return cls(sum(faces))

    def as_correction(self, roll: int) -> Command:
        return Correct(roll, self.total)


class Correct(Command, frozen=True, tag="correct"):
    """That roll was another total. Also the answer to a question.

    Here and in the next two, `overrule` accepts that an earlier race is left short of the finish.
    """

    roll: RollNumber
    total: Total
    race: RaceNumber | None = None
    overrule: bool = False


class Insert(Command, frozen=True, tag="insert"):
    """A roll was missed, and belongs at this place."""

    roll: RollNumber
    total: Total
    race: RaceNumber | None = None
    overrule: bool = False


class StrikeRoll(Strike, frozen=True, tag="strike"):
    race: RaceNumber | None = None
    overrule: bool = False


class AddRoll(Command, frozen=True, tag="add-roll"):
    """The next roll of an earlier race that a correction has left short of the finish."""

    total: Total
    race: RaceNumber


class Player(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The house is the host betting too, with tokens of any value.

    `passes` are the names that the player's phones were signed in under, once that is not just their own.
    """

    name: Name
    colour: PlayerColour | None = None
    house: bool = False
    passes: Annotated[tuple[Name, ...], Meta(max_length=MAX_PASSES)] = ()

    @property
    def pass_names(self) -> tuple[str, ...]:
        return self.passes or (self.name,)


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Which kinds of card are in play, and what a prop does when its horse only ties."""

    props: bool = True
    exotics: bool = True
    vip: bool = True
    tied_prop: Literal["loses", "void", "wins"] = "loses"


class NewEvening(NewGame, frozen=True, tag="new-game"):
    players: Annotated[tuple[Player, ...], Meta(max_length=MAX_PLAYERS)] = ()
    rules: Rules = Rules()
    vip_cards: VipCards = ()


class BankCommand(Command, frozen=True):
    """Mended by its opposite and not by undo, so that the host's undo never lifts a guest's token."""

    undoable: ClassVar[bool] = False


class AddPlayer(BankCommand, frozen=True, tag="add-player"):
    """One more player, in all four races."""

    name: Name
    colour: PlayerColour | None = None
    house: bool = False


class Join(BankCommand, frozen=True, tag="join"):
    """One more player, from that race on."""

    name: Name
    colour: PlayerColour | None = None
    house: bool = False
    race: RaceNumber | None = None


class Attend(BankCommand, frozen=True, tag="attend"):
    """A player leaves from that race on, or is back."""

    player: Name
    present: bool = True
    race: RaceNumber | None = None


class EditPlayer(BankCommand, frozen=True, tag="edit-player"):
    player: Name
    name: Name | None = None
    colour: PlayerColour | None = None


class RemovePlayer(BankCommand, frozen=True, tag="remove-player"):
    player: Name


class SetRules(BankCommand, frozen=True, tag="rules"):
    rules: Rules


class UseCards(BankCommand, frozen=True, tag="use-cards"):
    """A kind of card is used from that race on, or is left out and pays nothing."""

    cards: CardKind
    used: bool = True
    race: RaceNumber | None = None


class Place(BankCommand, frozen=True, tag="place"):
    """`square` counts from the left, from 0, and `overrule` sets the placing rules aside.

    The token is one of the player's set, unless it is that of a VIP `card`, or an `extra` one, which also overrules.
    """

    player: Name
    bet: Name
    value: TokenValue
    square: Annotated[int, Meta(ge=0, le=2)] = 0
    overrule: bool = False
    race: RaceNumber | None = None
    extra: bool = False
    card: CardId | None = None


class Done(BankCommand, frozen=True, tag="done"):
    """A player has entered all that they bet in that race."""

    player: Name
    done: bool = True
    race: RaceNumber | None = None


class Lift(BankCommand, frozen=True, tag="lift"):
    player: Name
    bet: Name
    square: Annotated[int, Meta(ge=0, le=2)] = 0
    race: RaceNumber | None = None


class Card(BankCommand, frozen=True, tag="card"):
    """A prop or an exotic finish lies on the table, or no longer does."""

    bet: Name
    dealt: bool = True
    race: RaceNumber | None = None


class Deal(BankCommand, frozen=True, tag="deal"):
    """As `card`, and tokens on a card that does not lie there pay nothing."""

    bet: Name
    dealt: bool = True
    race: RaceNumber | None = None


class SetVipCards(BankCommand, frozen=True, tag="vip-cards"):
    """All the VIP cards that the owner has described. Later games start from them."""

    cards: VipCards


class Vip(BankCommand, frozen=True, tag="vip"):
    """A player holds one of the two known VIP cards from that race on, or never did."""

    player: Name
    card: Literal["risky-gambler", "snake-eyes"]
    held: bool = True
    race: RaceNumber | None = None


class Hold(BankCommand, frozen=True, tag="hold"):
    """From that race on, a player holds a VIP card or does not. The races before stay as they are."""

    player: Name
    card: CardId
    held: bool = True
    race: RaceNumber | None = None


class Back(BankCommand, frozen=True, tag="side-bet"):
    """The horse that a player backs with a VIP card's side bet, or null for none."""

    player: Name
    card: CardId
    horse: Horse | None
    race: RaceNumber | None = None


class Adjust(BankCommand, frozen=True, tag="adjust"):
    player: Name
    amount: Annotated[int, Meta(ge=-9999, le=9999)]
    note: NoteText = ""
    race: RaceNumber | None = None


class Unadjust(BankCommand, frozen=True, tag="unadjust"):
    number: Annotated[int, Meta(ge=1)]


class Overrule(BankCommand, frozen=True, tag="overrule"):
    """The table's word on a bet. An outcome of null gives it back to the rules."""

    bet: Name
    outcome: Literal["won", "lost", "void"] | None
    race: RaceNumber | None = None


# These may name a race that has not been reached.
AHEAD = (Join, Attend, UseCards, Vip, Hold)
BANK_COMMANDS = (
    *AHEAD,
    *(AddPlayer, EditPlayer, RemovePlayer),
    *(Place, Lift, Back, Done, Adjust, Unadjust, Overrule),
    *(SetRules, Card, Deal, SetVipCards),
)
