"""The shape of Ready Set Bet's JSON. The page's own types are derived from these."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from companion.games.interface import Status
from companion.games.people import Standing
from companion.games.ready_set_bet.bank.board import Square
from companion.games.ready_set_bet.bank.facts import Holding, Token
from companion.games.ready_set_bet.bank.payout import Payout
from companion.games.ready_set_bet.bank.settlement import Account
from companion.games.ready_set_bet.bank.vip_cards import ExtraToken, OnPlaces, VipCard
from companion.games.ready_set_bet.commands import Outcome, Player, Rules
from companion.games.ready_set_bet.race.horses import Horse


class Summary(Struct, frozen=True):
    rolls: int
    finished: bool
    positions: Mapping[str, int]
    bets_closed_at: int | None
    winning: Sequence[str]


class LogEntry(Struct, frozen=True):
    total: int | None  # None while it is in doubt
    bonus: int


class Rolls(Summary, frozen=True):
    log: Sequence[LogEntry]
    beyond_finish: int


class Race(Rolls, frozen=True):
    number: int
    of: int
    status: Status
    bets_open: bool
    ranks: Mapping[str, int]
    bonus_due: str | None  # the horse that gets its bonus if the next roll is its own


class Track(Struct, frozen=True):
    red_line: int
    finish: int


class SetUp(Struct, frozen=True):
    players: Sequence[str]
    waiting: Sequence[str]  # those who have something left to enter
    rules: Rules
    cards: Sequence[str]  # those of each kind in the order of their slots
    companion_deals: bool


class SideBet(Struct, frozen=True):
    player: str
    card: str
    name: str
    horse: str | None
    terms: OnPlaces


class Betting(Struct, frozen=True):
    """`racks` and `extras` have one item for each of the game's players."""

    cards: Sequence[str]
    outcomes: Mapping[str, Outcome] | None
    tied: Sequence[str]
    overruled: Sequence[str]
    tokens: Sequence[Token]
    racks: Sequence[Sequence[int]]
    extras: Sequence[Sequence[ExtraToken]]
    side_bets: Sequence[SideBet]
    done: Sequence[str]
    waiting: Sequence[str]
    accounts: Sequence[Account]
    payout: Sequence[Payout]  # once every token is in, from the smallest win to the largest
    standings: Sequence[Standing]


class Sheet(Betting, frozen=True):
    number: int
    totals: Sequence[int]
    doubles: Mapping[Literal["1-1", "6-6"], int]


class Page(Struct, frozen=True):
    step: Literal["race", "game-over"]
    race: Race
    horses: Sequence[Horse]
    track: Track
    players: Sequence[Player]
    rules: Rules
    vip: Sequence[Holding]
    vip_cards: Sequence[VipCard]
    retired_cards: Sequence[VipCard]
    known_cards: Sequence[VipCard]
    open_draws: Sequence[Sequence[int]]  # for each player, the races that their own phone may take a VIP card for
    staying: Sequence[Player]
    set_ups: Sequence[SetUp]
    unfinished: Sequence[int]
    sheet: Sheet


class OddsReport(Struct, frozen=True):
    odds: Mapping[str, float] | None


class ChancesReport(Struct, frozen=True):
    chances: Mapping[str, Sequence[float]] | None


class BoardReport(Struct, frozen=True):
    squares: Mapping[str, Sequence[Square]]


class SheetReport(Struct, frozen=True):
    sheet: Sheet


class PastRace(Sheet, frozen=True):
    """A sheet with its summary."""

    rolls: int
    finished: bool
    positions: Mapping[str, int]
    bets_closed_at: int | None
    winning: Sequence[str]


class Details(Struct, frozen=True):
    players: Sequence[Player]
    rules: Rules
    races: Sequence[PastRace]
    totals: Mapping[str, int]  # of paper money
