"""The commands that only Ready Set Bet has."""

from typing import Annotated, ClassVar, Literal, Self

import msgspec
from msgspec import Meta

from companion.games.colours import PlayerColour
from companion.games.commands import Command, NewGame, Throw
from companion.games.people import Name, NoteText
from companion.games.ready_set_bet.horses import RACES

# The longest possible race has 127 rolls.
MAX_THROWS = 500

Total = Annotated[int, Meta(ge=2, le=12)]
RollNumber = Annotated[int, Meta(ge=1, le=MAX_THROWS)]
# Where a command takes one, it means the present race if left out.
RaceNumber = Annotated[int, Meta(ge=1, le=RACES)]
VipCard = Literal["risky-gambler", "snake-eyes"]


class Roll(Throw, frozen=True, tag="roll"):
    total: Total

    @classmethod
    def showing(cls, faces: tuple[int, ...]) -> Self:
        return cls(sum(faces))

    def as_correction(self, roll: int) -> Command:
        return Correct(roll, self.total)


class Correct(Command, frozen=True, tag="correct"):
    """That roll was another total. Also the answer to a question."""

    roll: RollNumber
    total: Total
    race: RaceNumber | None = None


class Insert(Command, frozen=True, tag="insert"):
    """A roll was missed, and belongs at this place."""

    roll: RollNumber
    total: Total


class Player(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The house is the host betting too, with tokens of any value."""

    name: Name
    colour: PlayerColour | None = None
    house: bool = False


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Which kinds of card are in play, and what a prop does when its horse only ties."""

    props: bool = True
    exotics: bool = True
    vip: bool = True
    tied_prop: Literal["loses", "void", "wins"] = "loses"


class NewEvening(NewGame, frozen=True, tag="new-game"):
    players: Annotated[tuple[Player, ...], Meta(max_length=20)] = ()
    rules: Rules = Rules()


class BankCommand(Command, frozen=True):
    """Mended by its opposite and not by undo, so that the host's undo never lifts a guest's token."""

    undoable: ClassVar[bool] = False


class AddPlayer(BankCommand, frozen=True, tag="add-player"):
    name: Name
    colour: PlayerColour | None = None
    house: bool = False


class EditPlayer(BankCommand, frozen=True, tag="edit-player"):
    player: Name
    name: Name | None = None
    colour: PlayerColour | None = None


class RemovePlayer(BankCommand, frozen=True, tag="remove-player"):
    player: Name


class SetRules(BankCommand, frozen=True, tag="rules"):
    rules: Rules


class Place(BankCommand, frozen=True, tag="place"):
    """`square` counts from the left, from 0. `overrule` sets the placing rules aside, as some VIP cards do."""

    player: Name
    bet: Name
    value: Annotated[int, Meta(ge=1, le=99)]
    square: Annotated[int, Meta(ge=0, le=2)] = 0
    overrule: bool = False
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


class Vip(BankCommand, frozen=True, tag="vip"):
    """A player holds this VIP card from that race on, or never did."""

    player: Name
    card: VipCard
    held: bool = True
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


BANK_COMMANDS = (AddPlayer, EditPlayer, RemovePlayer, SetRules, Place, Lift, Card, Vip, Adjust, Unadjust, Overrule)
