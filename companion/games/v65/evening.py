"""A V65 game at one instant: its step, the facts of each race, the ledger and the books."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.colours import PlayerColour
from companion.games.final_totals import Count, FinalTotals
from companion.games.interface import Question, Status
from companion.games.people import Standing, standings
from companion.games.v65.bank.facts import (
    Auction,
    Books,
    Certificate,
    Copied,
    Difference,
    Part,
    Player,
    Posting,
    Round,
    Training,
)
from companion.games.v65.bank.tote import winnings
from companion.games.v65.box.box import RACES, Box, HorseCard
from companion.games.v65.commands import Quick, Roll, Rules
from companion.games.v65.race.forms import FORMS, Form, shifted
from companion.games.v65.race.race import Race
from companion.games.v65.race.race_log import RaceLog
from companion.persistent_list import PersistentList

Step = Literal["set-up", "auction", "training", "line-up", "race", "sell-back", "pools", "game-over"]
Stage = Literal[Step, "payout"]

# Defaults only: the rulebook does not list the pawns' colours.
COLOURS: tuple[PlayerColour, ...] = ("red", "blue", "green", "yellow", "white", "black")
MAX_ENTRIES = 5000


class Limits(Struct, frozen=True):
    cash: int
    first_auction: int
    entries: int
    keep: int
    buy: int
    chip_sets: int


_LIMITS = {2: Limits(65_000, 6, 3, 2, 4, 3), 3: Limits(50_000, 4, 2, 2, 2, 2)}
_LIMITS_FOR_MORE = Limits(35_000, 2, 1, 1, 1, 1)


class Evening(Struct, frozen=True):
    """Horses go by their numbers. The mappings are never changed in place.

    Purchases, training money, loans and adjustments are facts, and the ledger is where they are kept. Its other
    entries, and `books`, follow from the facts: see `mending.reconciled`.
    """

    step: Step
    box: Box
    rules: Rules
    quick: Quick | None = None
    roster: tuple[Player, ...] = ()
    joins: int = 0
    founders: tuple[str, ...] = ()  # the players' names when the first auction began
    start: int = 0  # each player's starting money
    number: int = 1
    seed: int = 0
    guests: tuple[HorseCard, ...] = ()  # the horses of a game without the bank, which are in no box
    earlier: tuple[Round, ...] = ()
    round: Round = Round()
    paid: int = 0  # races
    ledger: PersistentList[Posting] = PersistentList()
    certificates: tuple[Certificate, ...] = ()
    ticks_set: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # the races paid by then, and the ticks
    auction: Auction = Auction()
    training: Training = Training()
    pointed: int | None = None  # the horse of the line-up that the keys act on
    learnt: Box | None = None  # the latest box that was taken without mending anything
    copied: Mapping[Part, Copied] = field(default_factory=dict)
    copying: Mapping[int, Part] = field(default_factory=dict)  # what each player, by serial, took up last
    books: Books = Books()
    difference: Difference = Difference()
    totals: FinalTotals = FinalTotals()

    @property
    def mode(self) -> Literal["race", "series", "game"]:
        return "game" if not self.quick else "series" if self.quick.series else "race"

    @property
    def players(self) -> tuple[str, ...]:
        """Those at the table."""
        return tuple(one.name for one in self.roster if one.present)

    @property
    def accounts(self) -> tuple[str, ...]:
        """The players, and those who have left since race 1 began."""
        return tuple(one.name for one in self.roster)

    @property
    def colours(self) -> Mapping[str, PlayerColour]:
        return {one.name: one.colour for one in self.roster if one.present}

    @property
    def limits(self) -> Limits:
        return _LIMITS.get(len(self.players), _LIMITS_FOR_MORE)

    @property
    def log(self) -> RaceLog | None:
        return self.round.log if self.step == "race" else None

    @property
    def race(self) -> Race | None:
        return self.log.race if self.log else None

    @property
    def status(self) -> Status:
        if race := self.race:
            return "finished" if race.finished else "running"
        return "waiting" if self.step in ("set-up", "auction", "training", "line-up") else "finished"

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(self.race.questions) if self.race else ()

    @property
    def throws(self) -> int:
        return len(self.race.moves) if self.race else 0

    def thrown(self, roll: int) -> Roll | None:
        dice = self.race.moves[roll - 1].dice if self.race else None
        return Roll(dice.trot, dice.plain) if dice and dice.trot else None

    @property
    def stage(self) -> Stage:
        """The step as the table sees it: a race that is finished has its bets turned over."""
        return "payout" if self.step == "race" and self.status == "finished" and not self.quick else self.step

    @property
    def rounds(self) -> tuple[Round, ...]:
        return *self.earlier, self.round

    @property
    def open_round(self) -> Round:
        """The race that is not paid yet. After races 2, 4 and 6 there is a step with none."""
        return self.round if self.paid < self.number else Round()

    @property
    def entered(self) -> tuple[int, ...]:
        return self.open_round.entered

    @property
    def ran(self) -> tuple[int, ...]:
        """In the first race of this block, while its second is to come."""
        second = not self.quick and self.number % 2 == 0 and self.paid < self.number
        return self.earlier[-1].entered if second and self.earlier else ()

    @property
    def ever_bought(self) -> frozenset[int]:
        return frozenset(posting.horse for posting in self.ledger if posting.kind == "purchase" and posting.horse)

    @property
    def owners(self) -> Mapping[int, str]:
        return self.books.owners

    @property
    def forms(self) -> Mapping[int, Form]:
        return self.books.forms

    @property
    def ticks(self) -> Mapping[str, int]:
        return self.books.ticks

    @property
    def begun(self) -> int:
        """How many races have started."""
        return self.paid + (self.step == "race")

    @property
    def loans(self) -> tuple[Certificate, ...]:
        """Those not yet repaid."""
        over = self.step == "game-over"
        return tuple(loan for loan in self.certificates if loan.repaid is None and (loan.outlasts or not over))

    @property
    def count(self) -> Count | None:
        """Six races without the bank may have been played for paper money."""
        return self.totals.count({}) if self.mode == "series" and self.step == "game-over" else None

    @property
    def champions(self) -> tuple[Standing, ...]:
        """Nobody is one until the game is over and every sum is known."""
        final = self.step == "game-over" and not self.unread and not (self.count and self.count.missing)
        return tuple(standing for standing in self.standings if standing.rank == 1) if final else ()

    @property
    def standings(self) -> tuple[Standing, ...]:
        """By cash less debt. In a series, a horse scores a point for each horse that it has beaten."""
        if (count := self.count) and count.standings:
            return count.standings
        if self.mode == "series":
            points = Counter[int]()
            for one in self.rounds[: self.paid]:
                points.update({horse: len(one.entered) - place for place, horse in enumerate(one.finishers, 1)})
            colours = {card.name: self.round.pawns[card.number] for card in self.guests}
            return standings({card.name: points[card.number] for card in self.guests}, colours)
        worth = {player: self.cash(player) - self.debt(player) for player in self.players}
        return standings(worth, self.colours)

    @property
    def unread(self) -> tuple[int, ...]:
        """The paid races that have winning bets but no odds. While there is one, the standings are not final."""
        return tuple(number for number in range(1, self.paid + 1) if self.awaiting(number))

    def awaiting(self, *numbers: int) -> tuple[str, ...]:
        """The players whose winnings in those races wait for the odds."""
        races = [self.rounds[number - 1] for number in numbers]
        return tuple(player for player in self.players if any(winnings(race, player) is None for race in races))

    def player(self, name: str) -> Player:
        player = next((one for one in self.roster if one.present and one.name == name), None)
        if player is None:
            raise Refused(N_("Nobody called {name} is playing."), name=name)
        return player

    def cash(self, player: str) -> int:
        return sum(posting.amount for posting in self.ledger if posting.player == player)

    def debt(self, player: str) -> int:
        return sum(loan.amount for loan in self.loans if loan.player == player)

    def most_ticks(self, player: str) -> int:
        return min(RACES, self.ticks.get(player, 0) + RACES - self.paid)

    def stable(self, player: str) -> list[int]:
        return sorted(horse for horse, owner in self.owners.items() if owner == player)

    def card(self, horse: int) -> HorseCard:
        if not self.quick:
            return self.box.card(horse)
        if horse > len(self.guests):
            raise Refused(N_("Horse {number} is not in this race."), number=horse)
        return self.guests[horse - 1]

    def name(self, horse: int | None) -> str | None:
        """None while the box lacks its card."""
        return next((card.name for card in self.guests or self.box.horses if card.number == horse), None)

    def form(self, horse: int, steps: int = 0, forms: Mapping[int, Form] | None = None) -> Form:
        """Now, or by the `forms` of another time. It is inside the card's range, also if the card has been edited."""
        card = self.card(horse)
        marked = (self.forms if forms is None else forms).get(horse, card.lowest)
        return shifted(marked, steps, card.lowest, card.highest)

    def worth(self, horse: int, forms: Mapping[int, Form] | None = None) -> int:
        """What the bank pays for it."""
        card = self.card(horse)
        return card.price + 1000 * (FORMS.index(self.form(horse, 0, forms)) - FORMS.index(card.lowest))

    def length(self, number: int) -> int | None:
        """Of that race, unless the box lacks it."""
        try:
            return self.rounds[number - 1].length if self.quick else self.box.length(number)
        except Refused:
            return None

    def with_round(self, number: int, **changes: Any) -> "Evening":
        if number == self.number:
            return replace(self, round=replace(self.round, **changes))
        changed = replace(self.earlier[number - 1], **changes)
        return replace(self, earlier=(*self.earlier[: number - 1], changed, *self.earlier[number:]))

    def post(self, *postings: Posting) -> "Evening":
        last = self.ledger[-1].entry if self.ledger else 0
        if last + len(postings) > MAX_ENTRIES:
            raise Refused(N_("The ledger holds at most {limit} entries."), limit=MAX_ENTRIES)
        numbered = (replace(posting, entry=entry) for entry, posting in enumerate(postings, last + 1))
        return replace(self, ledger=self.ledger.plus(*numbered))

    def with_ledger(self, postings: Iterable[Posting]) -> "Evening":
        """It shares the entries before the first change with the ledger that undo keeps."""
        new = tuple(postings)
        pairs = enumerate(zip(self.ledger, new, strict=False))
        same = next((at for at, (was, now) in pairs if was is not now), min(len(new), len(self.ledger)))
        return replace(self, ledger=self.ledger.first(same).plus(*new[same:]))

    def with_entry(self, entry: int, **changes: Any) -> "Evening":
        return self.with_ledger(replace(p, **changes) if p.entry == entry else p for p in self.ledger)

    def without_entries(self, *entries: int) -> "Evening":
        return self.with_ledger(posting for posting in self.ledger if posting.entry not in entries)
