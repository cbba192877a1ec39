"""A V65 game at one instant: its step, stables, ledger and race."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.colours import PlayerColour
from companion.games.interface import Question
from companion.games.people import Standing, standings
from companion.games.v65.box import Box
from companion.games.v65.commands import Quick, Roll, Rules
from companion.games.v65.forms import FORMS, Form, shifted
from companion.games.v65.race_log import RaceLog
from companion.persistent_list import PersistentList

Step = Literal["set-up", "auction", "training", "line-up", "race", "sell-back", "pools", "game-over"]

# Defaults only: the rulebook does not list the pawns' colours.
COLOURS: tuple[PlayerColour, ...] = ("red", "blue", "green", "yellow", "white", "black")
MAX_ENTRIES = 5000


@dataclass(frozen=True)
class Limits:
    cash: int
    first_auction: int
    entries: int
    keep: int
    buy: int
    chip_sets: int


_LIMITS = {2: Limits(65_000, 6, 3, 2, 4, 3), 3: Limits(50_000, 4, 2, 2, 2, 2)}
_LIMITS_FOR_MORE = Limits(35_000, 2, 1, 1, 1, 1)


class Posting(Struct, frozen=True):
    """Money from the bank to a player, or back if negative. `race` is the one that it came before or after."""

    player: str
    kind: str
    amount: int
    race: int
    horse: int | None = None
    note: str = ""
    entry: int = 0


@dataclass(frozen=True)
class Wager:
    player: str
    horse: int
    place: bool


class Meeting(Struct, frozen=True):
    """Horses go by their numbers. The mappings are never changed in place."""

    step: Step
    box: Box
    rules: Rules
    quick: Quick | None = None
    players: tuple[str, ...] = ()
    number: int = 1
    ledger: PersistentList[Posting] = PersistentList()
    owners: Mapping[int, str] = field(default_factory=dict)
    forms: Mapping[int, Form] = field(default_factory=dict)
    ticks: Mapping[str, int] = field(default_factory=dict)
    loans: tuple[Posting, ...] = ()  # those not yet repaid
    owing_interest: tuple[str, ...] = ()  # the holder of each loan when the race began
    entered: tuple[int, ...] = ()  # in lane order
    pawns: Mapping[int, PlayerColour] = field(default_factory=dict)
    ran: tuple[int, ...] = ()  # in the first race of this block
    log: RaceLog | None = None
    past_logs: tuple[RaceLog, ...] = ()
    stakes: Mapping[Wager, int] = field(default_factory=dict)
    odds: float | None = None
    payouts: Mapping[str, int] = field(default_factory=dict)
    selling: frozenset[int] = frozenset()
    sold: frozenset[int] = frozenset()

    @property
    def limits(self) -> Limits:
        return _LIMITS.get(len(self.players), _LIMITS_FOR_MORE)

    @property
    def status(self) -> Literal["waiting", "running", "finished"]:
        if self.step == "race" and self.log:
            return "finished" if self.log.race.finished else "running"
        return "waiting" if self.step in ("set-up", "auction", "training", "line-up") else "finished"

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(self.log.race.questions) if self.log else ()

    @property
    def throws(self) -> int:
        return len(self.log.race.moves) if self.log else 0

    def thrown(self, roll: int) -> Roll | None:
        dice = self.log.race.moves[roll - 1].dice if self.log else None
        return Roll(dice.trot, dice.plain) if dice and dice.trot else None

    @property
    def stage(self) -> str:
        """The step as the table sees it: a race that is finished has its bets turned over."""
        return "payout" if self.step == "race" and self.status == "finished" and not self.quick else self.step

    @property
    def standings(self) -> tuple[Standing, ...]:
        worth = {player: self.cash(player) - self.debt(player) for player in self.players}
        return standings(worth, dict(zip(self.players, COLOURS, strict=False)))

    def cash(self, player: str) -> int:
        return sum(posting.amount for posting in self.ledger if posting.player == player)

    def debt(self, player: str) -> int:
        return sum(loan.amount for loan in self.loans if loan.player == player)

    def stable(self, player: str) -> list[int]:
        return sorted(horse for horse, owner in self.owners.items() if owner == player)

    def form(self, horse: int, steps: int = 0) -> Form:
        """Inside the card's range, also if the card has been edited since."""
        card = self.box.card(horse)
        return shifted(self.forms.get(horse, card.lowest), steps, card.lowest, card.highest)

    def worth(self, horse: int) -> int:
        """What the bank pays for it."""
        card = self.box.card(horse)
        return card.price + 1000 * (FORMS.index(self.form(horse)) - FORMS.index(card.lowest))

    def post(self, *postings: Posting) -> "Meeting":
        last = self.ledger[-1].entry if self.ledger else 0
        if last + len(postings) > MAX_ENTRIES:
            raise Refused(N_("The ledger holds at most {limit} entries."), limit=MAX_ENTRIES)
        numbered = (replace(posting, entry=entry) for entry, posting in enumerate(postings, last + 1))
        return replace(self, ledger=self.ledger.plus(*numbered))

    def with_ledger(self, postings: Iterable[Posting]) -> "Meeting":
        return replace(self, ledger=PersistentList[Posting]().plus(*postings))
