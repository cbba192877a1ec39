"""The commands that only Ready Set Bet has."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from companion.games import final_totals
from companion.games.colours import TokenColour
from companion.games.commands import Command, Doubt, NewGame, Next, Strict, Strike, Throw
from companion.games.people import Name, NoteText
from companion.games.ready_set_bet.bank.vip_cards import CardId, EffectId, Horse, TokenValue, Total, VipCard, VipCards
from companion.games.ready_set_bet.race.horses import RACES

# The longest possible race has 127 rolls.
MAX_THROWS = 500
MAX_PLAYERS = 20  # with those who have left
MAX_BOOKED = 150  # tokens in one entry
SEEDS = 10**9

RollNumber = Annotated[int, Meta(ge=1, le=MAX_THROWS)]
RaceNumber = Annotated[int, Meta(ge=1, le=RACES)]
Seed = Annotated[int, Meta(ge=0, le=SEEDS - 1)]
SquareNumber = Annotated[int, Meta(ge=0, le=2)]
CardKind = Literal["props", "exotics", "vip"]
Outcome = Literal["won", "lost", "void"]
TiedProp = Literal["loses", "void", "wins"]


class OfARace(Command, frozen=True, kw_only=True):
    """A command about one race: the present one, unless it says otherwise."""

    race: RaceNumber | None = None


class Roll(Throw, frozen=True, tag="roll"):
    total: Total

    @classmethod
    def showing(cls, faces: tuple[int, ...]) -> Self:
        return cls(sum(faces))

    def as_correction(self, roll: int) -> Command:
        return Correct(roll, self.total)

    def as_insertion(self, roll: int) -> Command:
        return Insert(roll, self.total)


class Correct(OfARace, frozen=True, tag="correct"):
    """That roll was another total. Also the answer to a question.

    Here and in the next two, `overrule` accepts that an earlier race is left short of the finish.
    """

    roll: RollNumber
    total: Total
    overrule: bool = False


class Insert(OfARace, frozen=True, tag="insert"):
    """A roll was missed, and belongs at this place."""

    roll: RollNumber
    total: Total
    overrule: bool = False


class StrikeRoll(Strike, frozen=True, tag="strike"):
    race: RaceNumber | None = None
    overrule: bool = False


class AddRoll(Command, frozen=True, tag="add-roll"):
    """The next roll of an earlier race that a correction has left short of the finish."""

    total: Total
    race: RaceNumber


class Player(Strict, frozen=True, omit_defaults=True):
    """The house is the host betting too, with tokens of any value."""

    name: Name
    colour: TokenColour | None = None
    house: bool = False


class Rules(Strict, frozen=True):
    """Which kinds of card the game begins with, and what a prop does when its horse only ties.

    With `paper_money` the players settle their own bets, and the companion keeps no accounts.
    """

    props: bool = True
    exotics: bool = True
    vip: bool = True
    tied_prop: TiedProp = "loses"
    paper_money: bool = False


class NewEvening(NewGame, frozen=True, tag="new-game"):
    players: Annotated[tuple[Player, ...], Meta(max_length=MAX_PLAYERS)] = ()
    rules: Rules = Rules()
    vip_cards: VipCards = ()
    seed: Seed | None = None  # with one, the companion shuffles and deals the props and exotic finishes


class BankCommand(Command, frozen=True):
    """Mended by its opposite and not by undo, so that the host's undo never lifts a guest's token."""

    undoable: ClassVar[bool] = False


class Join(BankCommand, OfARace, frozen=True, tag="join"):
    """One more player, from that race on."""

    name: Name
    colour: TokenColour | None = None
    house: bool = False


class Attend(BankCommand, OfARace, frozen=True, tag="attend"):
    """A player leaves from that race on, or is back."""

    player: Name
    present: bool = True


class EditPlayer(BankCommand, frozen=True, tag="edit-player"):
    player: Name
    name: Name | None = None
    colour: TokenColour | None = None


class RemovePlayer(BankCommand, frozen=True, tag="remove-player"):
    player: Name


class HouseRules(Strict, frozen=True):
    tied_prop: TiedProp = "loses"


class SetRules(BankCommand, frozen=True, tag="rules"):
    rules: HouseRules


class PaperMoney(BankCommand, frozen=True, tag="paper-money"):
    """The table plays with paper money, or with the bank. What the bank knows is kept for its return."""

    on: bool


class UseCards(BankCommand, OfARace, frozen=True, tag="use-cards"):
    """A kind of card is used from that race on, or is left out and pays nothing."""

    cards: CardKind
    used: bool = True


class Place(BankCommand, OfARace, frozen=True, tag="place"):
    """`square` counts from the left, from 0, and `overrule` sets the placing rules aside.

    The token is one of the player's set, unless it is that of a VIP `card`, or an `extra` one, which also overrules.
    """

    player: Name
    bet: Name
    value: TokenValue
    square: SquareNumber = 0
    overrule: bool = False
    extra: bool = False
    card: EffectId | None = None


class Done(BankCommand, OfARace, frozen=True, tag="done"):
    """A player has entered all that they bet in that race."""

    player: Name
    done: bool = True


class Lift(BankCommand, OfARace, frozen=True, tag="lift"):
    player: Name
    bet: Name
    square: SquareNumber = 0


class Lying(Strict, frozen=True, omit_defaults=True):
    """A token to place, as in `Place`."""

    player: Name
    bet: Name
    value: TokenValue
    square: SquareNumber = 0
    overrule: bool = False
    extra: bool = False
    card: EffectId | None = None


class Lifted(Strict, frozen=True, omit_defaults=True):
    player: Name
    bet: Name
    square: SquareNumber = 0


class InSlot(Strict, frozen=True):
    """The card that lies in a slot of its kind, counted from the left."""

    bet: Name
    slot: Annotated[int, Meta(ge=1, le=5)]


class Book(OfARace, frozen=True, tag="book"):
    """Many tokens at once, as a photo of the board gives them: all are taken or none, and undo takes all back.

    Those under `lift` go first. The players under `done` have then entered all that they bet.
    """

    tokens: Annotated[tuple[Lying, ...], Meta(max_length=MAX_BOOKED)] = ()
    lift: Annotated[tuple[Lifted, ...], Meta(max_length=MAX_BOOKED)] = ()
    done: Annotated[tuple[Name, ...], Meta(max_length=MAX_PLAYERS)] = ()
    cards: Annotated[tuple[InSlot, ...], Meta(max_length=10)] = ()


class Deal(BankCommand, OfARace, frozen=True, tag="deal"):
    """A prop or an exotic finish lies on the table, or no longer does. Tokens on any other card pay nothing."""

    bet: Name
    dealt: bool = True


class ChooseDealer(BankCommand, OfARace, frozen=True, tag="dealer"):
    """From that race on the companion deals the props and exotic finishes or, with a `seed` of null, the table does."""

    seed: Seed | None


class SetVipCards(BankCommand, frozen=True, tag="vip-cards"):
    """All the VIP cards that the owner has described. Later games start from them."""

    cards: VipCards


class Hold(BankCommand, OfARace, frozen=True, tag="hold"):
    """From that race on, a player holds a VIP card or does not. The races before stay as they are."""

    player: Name
    card: CardId
    held: bool = True


class TakeCard(BankCommand, frozen=True, tag="take-card"):
    """The one VIP card that a player has drawn for that race, or null for none. The deck learns it if it is new.

    It does not count in a race whose bets have closed, unless the host says `backdate`.
    """

    player: Name
    race: RaceNumber
    card: VipCard | None
    backdate: bool = False


class Back(BankCommand, OfARace, frozen=True, tag="side-bet"):
    """The horse that a player backs with a VIP card's side bet, or null for none."""

    player: Name
    card: EffectId
    horse: Horse | None


class Adjust(BankCommand, OfARace, frozen=True, tag="adjust"):
    player: Name
    amount: Annotated[int, Meta(ge=-9999, le=9999)]
    note: NoteText = ""


class Unadjust(BankCommand, frozen=True, tag="unadjust"):
    number: Annotated[int, Meta(ge=1)]


class Overrule(BankCommand, OfARace, frozen=True, tag="overrule"):
    """The table's word on a bet. An outcome of null gives it back to the rules."""

    bet: Name
    outcome: Outcome | None


# These may name a race that has not been reached.
AHEAD = (Join, Attend, UseCards, ChooseDealer, Hold)
COMMANDS = (
    *(NewEvening, Roll, Correct, StrikeRoll, Insert, AddRoll, Doubt, Next),
    *(*AHEAD, EditPlayer, RemovePlayer, *final_totals.COMMANDS),
    *(Place, Lift, Book, Back, Done, Adjust, Unadjust, Overrule),
    *(SetRules, PaperMoney, Deal, SetVipCards, TakeCard),
)
