"""The commands that only V65 has."""

from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta

from companion.games.colours import PlayerColour
from companion.games.commands import Command, NewGame, Next, RollNumber, Strike, Throw
from companion.games.people import Name, NoteText
from companion.games.v65.amounts import Amount, Price
from companion.games.v65.box import PAWNS, Box, Fields, HorseNumber
from companion.games.v65.forms import Form

MAX_EVENTS = 5000  # a race

Trot = Annotated[int, Meta(ge=2, le=5)]
Plain = Annotated[int, Meta(ge=1, le=6)]
By = Annotated[int, Meta(ge=-99, le=99)]
Effect = Literal["miss", "out"]


class _Options(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class QuickHorse(_Options, frozen=True):
    name: Name
    form: Form
    colour: PlayerColour | None = None


class Quick(_Options, frozen=True):
    length: Fields
    horses: Annotated[tuple[QuickHorse, ...], Meta(min_length=2, max_length=PAWNS)]


class Rules(_Options, frozen=True):
    """The variants that the rulebook itself names."""

    place_bets: bool = False
    equal_throws: bool = False
    large_stables: bool = False


class NewMeeting(NewGame, frozen=True, tag="new-game"):
    """Either `quick`, for races without the bank, or `players`. The table fills in the box that it remembers."""

    quick: Quick | None = None
    players: Annotated[tuple[Name, ...], Meta(max_length=PAWNS)] = ()
    rules: Rules = Rules()
    box: Box | None = None


class SetBox(Command, frozen=True, tag="box"):
    undoable: ClassVar[bool] = False
    box: Box


class GoOn(Next, frozen=True, tag="next"):
    """In a race, confirms the horse that has reached the line. `overrule`, here and below, sets a limit aside."""

    overrule: bool = False


class Roll(Throw, frozen=True, tag="roll"):
    """The plain die may be left out: it matters only when it calls for a trot card."""

    trot: Trot
    plain: Plain | None = None

    def as_correction(self, roll: int) -> Command:
        return Correct(roll, self.trot, self.plain)

    def repeats(self, other: Throw) -> bool:
        return isinstance(other, Roll) and self.trot == other.trot and len({self.plain, other.plain} - {None}) < 2


class Correct(Command, frozen=True, tag="correct"):
    roll: RollNumber
    trot: Trot
    plain: Plain | None = None


class TrotCard(Command, frozen=True, tag="card"):
    """What the trot card of a throw did. By default, of the latest throw that called for one, or else the latest."""

    by: By = 0
    effect: Effect | None = None
    roll: RollNumber | None = None


class Adjust(Command, frozen=True, tag="adjust"):
    """Blocking, a wide bend or a held card."""

    horse: Name
    by: By


class Skip(Command, frozen=True, tag="skip"):
    """The horse whose turn it is does not throw."""


class Home(Command, frozen=True, tag="home"):
    """The horse is over the line, wherever the dice have put it. `place` mends the order."""

    horse: Name
    place: Annotated[int, Meta(ge=1, le=PAWNS)] | None = None


class Disqualify(Command, frozen=True, tag="disqualify"):
    horse: Name


class BankCommand(Command, frozen=True):
    pass


class Buy(BankCommand, frozen=True, tag="buy"):
    number: HorseNumber
    player: Name
    price: Price
    overrule: bool = False


class Unbuy(BankCommand, frozen=True, tag="unbuy"):
    """A sale in this auction was entered wrongly."""

    number: HorseNumber


class SetForm(BankCommand, frozen=True, tag="form"):
    number: HorseNumber
    form: Form


class Training(BankCommand, frozen=True, tag="training"):
    """What a player has gained or lost in all, in this training."""

    player: Name
    amount: Amount


class Enter(BankCommand, frozen=True, tag="enter"):
    number: HorseNumber
    entered: bool = True


class Inside(BankCommand, frozen=True, tag="inside"):
    """The plain die has put this horse inside its neighbour of equal form."""

    number: HorseNumber


class Pawn(BankCommand, frozen=True, tag="pawn"):
    number: HorseNumber
    colour: PlayerColour


class Stake(BankCommand, frozen=True, tag="stake"):
    """All of a player's chips on one horse, to win or else for a place."""

    player: Name
    number: HorseNumber
    amount: Price
    place: bool = False
    overrule: bool = False


class Odds(BankCommand, frozen=True, tag="odds"):
    """Read off the odds table: each stake on the winner is paid this many times."""

    times: Annotated[float, Meta(ge=0, le=10_000)] | None


class Payout(BankCommand, frozen=True, tag="payout"):
    """Read off the odds table: all that a player's bets have won. It stands in place of the odds."""

    player: Name
    amount: Price | None


class Sell(BankCommand, frozen=True, tag="sell"):
    number: HorseNumber
    sold: bool = True


class Borrow(BankCommand, frozen=True, tag="borrow"):
    player: Name
    overrule: bool = False


class Repay(BankCommand, frozen=True, tag="repay"):
    player: Name
    overrule: bool = False


class Pay(BankCommand, frozen=True, tag="pay"):
    """Any other money, from the bank to the player."""

    player: Name
    amount: Amount
    note: NoteText = ""


class Mend(BankCommand, frozen=True, tag="mend"):
    entry: Annotated[int, Meta(ge=1)]
    amount: Amount


class Ticks(BankCommand, frozen=True, tag="ticks"):
    player: Name
    ticks: Annotated[int, Meta(ge=0, le=6)]


RACE_COMMANDS = (Roll, Correct, Strike, TrotCard, Adjust, Skip, Home, Disqualify)
BANK_COMMANDS = (
    *(Buy, Unbuy, SetForm, Training, Enter, Inside, Pawn, Stake, Odds, Payout, Sell),
    *(Borrow, Repay, Pay, Mend, Ticks),
)
