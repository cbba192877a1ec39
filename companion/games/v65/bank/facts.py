"""The things that a game of V65 is made of: what the table has entered, and the books that follow from it."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct, field

from companion.games.colours import PlayerColour
from companion.games.v65.box.odds import OddsEntry
from companion.games.v65.race.forms import Form
from companion.games.v65.race.race import Trotter
from companion.games.v65.race.race_log import RaceLog

# What was said of a form marker, in order: where it stands, or how many steps it moved.
Marks = Mapping[int, tuple[Form | int, ...]]
PostingKind = Literal[
    "start", "purchase", "training", "fee", "stake", "winnings", "prize", "sale", "pool",
    "loan", "interest", "repayment", "other",
]  # fmt: skip
PostingKey = tuple[int, str, str, int | None, int]
# Of the box: a horse's card or a race by its number, a length of the track by its name, or the loan.
Part = tuple[str, int | str | None]


class Copied(Struct, frozen=True):
    """What the player with that serial entered for a part of the box."""

    serial: int
    value: object


class Player(Struct, frozen=True):
    """`serial` stays through a change of name. `left` has the races begun each time that they left the table."""

    serial: int
    name: str
    colour: PlayerColour
    first_auction: int = 1  # the race that it comes before
    present: bool = True
    left: frozenset[int] = frozenset()


class Posting(Struct, frozen=True):
    """Money from the bank to a player, or back if negative. `race` is the one that it came before or after.

    `part` tells apart sums that are otherwise alike: it is 1 for a place bet, and a loan's entry for what is due on it.
    """

    player: str
    kind: PostingKind
    amount: int
    race: int
    horse: int | None = None
    note: str = ""
    entry: int = 0
    part: int = 0

    @property
    def key(self) -> PostingKey:
        return self.race, self.kind, self.player, self.horse, self.part


class Wager(Struct, frozen=True):
    player: str
    horse: int
    place: bool

    def on(self, horse: int) -> "Wager":
        return Wager(self.player, horse, self.place)


class Reading(Struct, frozen=True):
    """A figure read off the odds table. It holds only for the winner and the winning bets that it names, if any."""

    figure: float
    winner: int | None = None
    bets: frozenset[tuple[Wager, int]] = frozenset()

    def renumbered(self, number_of: Callable[[int], int]) -> "Reading":
        bets = frozenset((wager.on(number_of(wager.horse)), stake) for wager, stake in self.bets)
        return Reading(self.figure, self.winner and number_of(self.winner), bets)


class Certificate(Struct, frozen=True):
    """A loan. `taken` and `repaid` count the races begun by then; `entry` and `repayment` are in the ledger."""

    player: str
    amount: int
    entry: int
    taken: int
    repaid: int | None = None
    repayment: int = 0
    outlasts: bool = False  # the end of the game did not repay it


class Round(Struct, frozen=True):
    """All that was entered about one race, from the training before it to the sell-back after it."""

    marks: Marks = field(default_factory=dict)
    entered: tuple[int, ...] = ()  # in lane order
    pawns: Mapping[int, PlayerColour] = field(default_factory=dict)
    length: int | None = None  # without the bank, which has it from the programme
    log: RaceLog | None = None
    stakes: Mapping[Wager, int] = field(default_factory=dict)
    done: frozenset[str] = frozenset()  # those who have entered all their chips
    on_phones: frozenset[str] = frozenset()  # those who have begun to enter their own
    true_tote: bool = False
    odds: Reading | None = None
    payouts: Mapping[str, Reading] = field(default_factory=dict)
    remembered: tuple[OddsEntry, ...] = ()  # what the box had for its totals
    marks_after: Marks = field(default_factory=dict)
    sold: frozenset[int] = frozenset()

    @property
    def finishers(self) -> list[int]:
        """By number, without the disqualified."""
        return [self.entered[lane] for lane in self.log.race.order] if self.log else []

    @property
    def is_read(self) -> bool:
        """Whether anything has been read off the odds table for it."""
        return bool(self.odds or self.payouts)

    @property
    def winner(self) -> int | None:
        return next(iter(self.finishers), None)


class Bid(Struct, frozen=True):
    player: str
    price: int


class Auction(Struct, frozen=True):
    """`chosen` is a card that the banker drew by hand, and `passed` those put under the pile, oldest first."""

    chosen: int | None = None
    passed: tuple[int, ...] = ()
    bid: Bid | None = None
    out: frozenset[str] = frozenset()  # the players who bid no more for this lot


class Training(Struct, frozen=True):
    first: str | None = None
    turn: int | None = None
    finished: frozenset[int] = frozenset()


class Start(Struct, frozen=True):
    """How things stood when a race began, or stand now if it has not."""

    owners: Mapping[int, str]
    forms: Mapping[int, Form]
    length: int | None = None
    trotters: tuple[Trotter, ...] = ()


class Books(Struct, frozen=True):
    """All that follows from the facts. `sums` has the money of every step that the table has left."""

    owners: Mapping[int, str] = field(default_factory=dict)
    forms: Mapping[int, Form] = field(default_factory=dict)
    ticks: Mapping[str, int] = field(default_factory=dict)
    starts: tuple[Start, ...] = ()
    sums: Mapping[PostingKey, Posting] = field(default_factory=dict)


class Difference(Struct, frozen=True):
    """What mends have changed, and the table has yet to put right: money to pay out, and steps to move markers."""

    money: Mapping[str, int] = field(default_factory=dict)
    forms: Mapping[int, int] = field(default_factory=dict)
    ticks: Mapping[str, int] = field(default_factory=dict)
