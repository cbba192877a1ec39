"""The commands that only V65 has."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from companion.games.colours import PlayerColour
from companion.games.commands import Command, NewGame, Next, RollNumber, Strict, Strike, Throw
from companion.games.people import Name, NoteText
from companion.games.v65.box.amounts import Amount, Price
from companion.games.v65.box.box import PAWNS, Box, Fields, HorseCard, HorseNumber, Lengths, Loan, Programme
from companion.games.v65.box.odds import Times
from companion.games.v65.race.forms import Form

MAX_EVENTS = 5000  # a race
_NOTHING = Amount(0)

Trot = Annotated[int, Meta(ge=2, le=5)]
Plain = Annotated[int, Meta(ge=1, le=6)]
By = Annotated[int, Meta(ge=-99, le=99)]
BoxPart = Literal["horses", "races", "track", "loan"]
Effect = Literal["miss", "out"]
RaceNumber = Annotated[int, Meta(ge=1, le=100)]


class QuickHorse(Strict, frozen=True):
    name: Name
    form: Form
    colour: PlayerColour | None = None


class Quick(Strict, frozen=True):
    """Racing without the bank: single races, or a `series` of six in which forms carry over.

    Only racing on the board needs no `length`.
    """

    horses: Annotated[tuple[QuickHorse, ...], Meta(min_length=2, max_length=PAWNS)]
    length: Fields | None = None
    series: bool = False


class Rules(Strict, frozen=True):
    """The first three are the rulebook's own variants. With `cashless`, the companion is the only purse.

    With `on_board`, it follows no throws, and is told only the order in which the horses come home.
    """

    place_bets: bool = False
    equal_throws: bool = False
    large_stables: bool = False
    true_tote: bool = False
    cashless: bool = False
    on_board: bool = False


class NewEvening(NewGame, frozen=True, tag="new-game"):
    """With `quick`, races without the bank. With `players` it begins at the auction, and else in the lobby.

    The table fills in the box that it remembers.
    """

    quick: Quick | None = None
    players: Annotated[tuple[Name, ...], Meta(max_length=PAWNS)] = ()
    rules: Rules = Rules()
    box: Box | None = None
    seed: Annotated[int, Meta(ge=0, le=999_999_999)] = 0  # shuffles the auctions' cards
    colours: Annotated[tuple[PlayerColour, ...], Meta(max_length=PAWNS)] = ()  # one for each player
    lobby: bool = False  # those `players` wait there for others


class SetBox(Command, frozen=True, tag="box"):
    """`learnt` is the box as later games have left it. It is taken first, and changes nothing that has been paid."""

    undoable: ClassVar[bool] = False
    box: Box
    learnt: Box | None = None


class Copy(Command, frozen=True, tag="copy"):
    """Puts single parts in the box. In a `player`'s name, it only adds what is missing or mends their own slip."""

    undoable: ClassVar[bool] = False
    card: HorseCard | None = None
    programme: Programme | None = None
    track: Lengths | None = None
    loan: Loan | None = None
    player: Name | None = None


class Copying(Command, frozen=True, tag="copying"):
    """Shows the other phones which part of the box a player is copying, or that they have stopped."""

    undoable: ClassVar[bool] = False
    player: Name
    part: BoxPart | None = None
    number: HorseNumber | None = None  # of the card, or the race


class PlayerCommand(Command, frozen=True):
    """A command about who is playing."""

    undoable: ClassVar[bool] = False


class Join(PlayerCommand, frozen=True, tag="join"):
    """One more player, who gets the starting money and buys at the next auction."""

    name: Name
    colour: PlayerColour | None = None


class EditPlayer(PlayerCommand, frozen=True, tag="edit-player"):
    player: Name
    name: Name | None = None
    colour: PlayerColour | None = None


class RemovePlayer(PlayerCommand, frozen=True, tag="remove-player"):
    player: Name


class GoOn(Next, frozen=True, tag="next"):
    """In a race, confirms the horse that has reached the line. `overrule`, here and below, sets a limit aside."""

    overrule: bool = False


class OnBoard(Command, frozen=True, tag="on-board"):
    """Whether races are run on the board alone from now on, a running one included."""

    on: bool


class Roll(Throw, frozen=True, tag="roll"):
    """The plain die may be left out: it matters only when it calls for a trot card.

    One that names its `horse` counts for no other, and with `as_roll` only at that place among the race's rolls.
    """

    trot: Trot
    plain: Plain | None = None
    horse: Name | None = None
    as_roll: RollNumber | None = None

    def as_correction(self, roll: int) -> Command:
        return Correct(roll, self.trot, self.plain)

    def as_insertion(self, roll: int) -> Command:
        return Insert(roll, self.trot, self.plain)

    def repeats(self, other: Throw) -> bool:
        return isinstance(other, Roll) and self.trot == other.trot and len({self.plain, other.plain} - {None}) < 2


class OfARace(Command, frozen=True, kw_only=True):
    """It may name an earlier race, and so mend it. An auction and a training come before their race."""

    race: RaceNumber | None = None


class Correct(OfARace, frozen=True, tag="correct"):
    roll: RollNumber
    trot: Trot
    plain: Plain | None = None


class Insert(Command, frozen=True, tag="insert"):
    """A throw was missed, and belongs at this place. Each later one then goes to the next horse in turn."""

    roll: RollNumber
    trot: Trot
    plain: Plain | None = None


class NoMove(Strike, frozen=True, tag="strike"):
    race: RaceNumber | None = None


class TrotCard(OfARace, frozen=True, tag="card"):
    """What the trot card of a throw did. By default, of the latest throw that called for one, or else the latest.

    An `effect` without `by` keeps the fields that the card has already.
    """

    by: By = 0
    effect: Effect | None = None
    roll: RollNumber | None = None


class Adjust(Command, frozen=True, tag="adjust"):
    """Blocking, a wide bend or a held card. As part of a `roll`, it goes where that throw goes."""

    horse: Name
    by: By
    roll: RollNumber | None = None


class Skip(Command, frozen=True, tag="skip"):
    """The horse whose turn it is does not throw."""


class Home(OfARace, frozen=True, tag="home"):
    """The horse is over the line, wherever the dice have put it. `place` mends the order."""

    horse: Name
    place: Annotated[int, Meta(ge=1, le=PAWNS)] | None = None

    @classmethod
    def spot(cls, fields: Mapping[str, object]) -> object:
        return fields["place"], fields["race"]  # another horse takes its row


class NotHome(Command, frozen=True, tag="not-home"):
    """The horse has not finished after all."""

    horse: Name


class Disqualify(OfARace, frozen=True, tag="disqualify"):
    horse: Name


class Reinstate(OfARace, frozen=True, tag="reinstate"):
    """The horse was not disqualified after all."""

    horse: Name


class BankCommand(Command, frozen=True):
    """A command about anything but the running of a race."""

    @property
    def number(self) -> int | None:
        """A command that names a horse has this as a field. So it is with the next."""
        return None

    @property
    def overrule(self) -> bool:
        return False


class Lot(BankCommand, frozen=True, tag="lot"):
    """This card is sold next, in place of the one that the companion drew."""

    number: HorseNumber


class NoBid(BankCommand, frozen=True, tag="no-bid"):
    """The lot goes under the pile."""

    number: HorseNumber

    @classmethod
    def spot(cls, fields: Mapping[str, object]) -> object:
        return None  # the next lot takes its place


class Raise(BankCommand, frozen=True, tag="bid"):
    """A bid of `price`. Without one, of the card's price at first, and then of `by` more than the last."""

    number: HorseNumber
    player: Name
    price: Price | None = None
    by: Annotated[int, Meta(ge=100, le=100_000)] = 100
    overrule: bool = False


class Pass(BankCommand, frozen=True, tag="pass"):
    """A player bids no more for the lot. After the last pass it is sold, or goes under the pile."""

    number: HorseNumber
    player: Name


class Hammer(BankCommand, frozen=True, tag="hammer"):
    """Sold, to the highest bidder."""

    number: HorseNumber


class Buy(BankCommand, OfARace, frozen=True, tag="buy"):
    number: HorseNumber
    player: Name
    price: Price
    overrule: bool = False


class Unbuy(BankCommand, OfARace, frozen=True, tag="unbuy"):
    """A sale was entered that never happened."""

    number: HorseNumber


class Buyer(BankCommand, OfARace, frozen=True, tag="buyer"):
    """A sale was booked to the wrong player."""

    number: HorseNumber
    player: Name


class SetForm(BankCommand, OfARace, frozen=True, tag="form"):
    """Now, or at the start of `race`."""

    number: HorseNumber
    form: Form


class Starter(BankCommand, frozen=True, tag="starter"):
    """The player who threw highest, and so trains first."""

    player: Name


class Train(BankCommand, frozen=True, tag="train"):
    """What a field or a card of the training track gave or took: the owner's money, and steps of form."""

    number: HorseNumber
    money: Amount = _NOTHING
    steps: Annotated[int, Meta(ge=-5, le=5)] = 0


class Trained(BankCommand, frozen=True, tag="trained"):
    """This horse has had its throw, and the next one has the turn. One that is `finished` gets no more."""

    number: HorseNumber
    finished: bool = False

    @classmethod
    def spot(cls, fields: Mapping[str, object]) -> object:
        return None  # the next horse takes its place


class Training(BankCommand, OfARace, frozen=True, tag="training"):
    """What a player has gained or lost in all, in one training."""

    player: Name
    amount: Amount


class Enter(BankCommand, frozen=True, tag="enter"):
    number: HorseNumber
    entered: bool = True
    instead: HorseNumber | None = None  # the horse that is taken out for it

    @classmethod
    def spot(cls, fields: Mapping[str, object]) -> object:
        return {fields["number"], fields["instead"]}  # the two change places


class Substitute(BankCommand, OfARace, frozen=True, tag="substitute"):
    """It was the `other` horse that ran in this one's lane."""

    number: HorseNumber
    other: HorseNumber


class Inside(BankCommand, frozen=True, tag="inside"):
    """The plain die has put this horse inside its neighbour of equal form."""

    number: HorseNumber

    @classmethod
    def spot(cls, fields: Mapping[str, object]) -> object:
        return None  # its neighbour takes its row


class Pawn(BankCommand, frozen=True, tag="pawn"):
    number: HorseNumber
    colour: PlayerColour


class Point(BankCommand, frozen=True, tag="point"):
    """Chooses the horse of the line-up that the box's keys act on."""

    undoable: ClassVar[bool] = False
    number: HorseNumber


class Length(BankCommand, frozen=True, tag="length"):
    """Of a race without the bank, and of those that follow it."""

    fields: Fields


class _Bet(BankCommand, OfARace, frozen=True):
    """Chips on one horse, to win or else for a place.

    What was read off the odds table was for the old totals, and is dropped unless `keep_odds` says that it holds.
    """

    player: Name
    number: HorseNumber
    amount: Price
    place: bool = False
    overrule: bool = False
    keep_odds: bool = False


class Stake(_Bet, frozen=True, tag="stake"):
    """All of a player's chips on that horse."""


class Chip(_Bet, frozen=True, tag="chip"):
    """One more chip on a stake."""


class Done(BankCommand, frozen=True, tag="done"):
    """A player has entered all their chips, or else has begun to."""

    player: Name
    done: bool = True


class Odds(BankCommand, OfARace, frozen=True, tag="odds"):
    """Read off the odds table: each stake on this winner is paid this many times."""

    times: Times | None
    player: Name | None = None  # who has looked them up, from their own phone


class Payout(BankCommand, OfARace, frozen=True, tag="payout"):
    """Read off the odds table: all that these bets of a player have won. It stands in place of the odds."""

    player: Name
    amount: Price | None


class TrueTote(BankCommand, OfARace, frozen=True, tag="true-tote"):
    """A house rule: the winner's backers share all the stakes. A new race does as the one before."""

    on: bool


class Sell(BankCommand, OfARace, frozen=True, tag="sell"):
    number: HorseNumber
    sold: bool = True


class Borrow(BankCommand, OfARace, frozen=True, tag="borrow"):
    """Now, or before `race`."""

    player: Name
    overrule: bool = False


class Repay(BankCommand, OfARace, frozen=True, tag="repay"):
    """Now, or after `race`."""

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
    keep_odds: bool = False  # if the entry is a stake


class Ticks(BankCommand, frozen=True, tag="ticks"):
    player: Name
    ticks: Annotated[int, Meta(ge=0, le=6)]


class Squared(BankCommand, frozen=True, tag="squared"):
    """The table has paid, and moved its markers, as the mends so far require."""


RACE_COMMANDS = (Roll, Correct, Insert, NoMove, TrotCard, Adjust, Skip, Home, NotHome, Disqualify, Reinstate)
