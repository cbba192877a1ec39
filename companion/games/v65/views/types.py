"""The shape of V65's JSON. The page's own types are derived from these."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from companion.games.colours import PlayerColour
from companion.games.interface import Status
from companion.games.people import Standing
from companion.games.v65.bank.facts import Bid, Posting
from companion.games.v65.box.box import Box, Programme
from companion.games.v65.commands import Effect, Rules
from companion.games.v65.evening import Stage
from companion.games.v65.race.forms import Form
from companion.games.v65.race.race import LogEntry, Trotter


class Horse(Struct, frozen=True):
    number: int
    name: str
    price: int
    lowest: Form
    highest: Form
    form: Form
    owner: str | None


class Runner(Horse, frozen=True):
    colour: PlayerColour
    tied: bool


class StabledHorse(Horse, frozen=True):
    owner: str
    worth: int


class Summary(Struct, frozen=True):
    rolls: int
    positions: Mapping[str, int]
    turn: str | None
    trotters: Sequence[Trotter]
    order: Sequence[str]
    arriving: Sequence[str]
    cards_due: Sequence[int]
    log: Sequence[LogEntry]
    on_board: bool  # then there are no positions, and no log


class Move(Struct, frozen=True):
    horse: str
    trot: int | None
    fields: int
    card: int
    effect: Effect | None
    adjusted: int
    total: int


class Race(Summary, frozen=True):
    number: int
    of: int | None
    status: Status
    bets_open: bool
    length: int | None
    running: Sequence[str]
    move: Move | None
    fresh_rolls: Sequence[int]  # those that a player may still mend


class Finisher(Struct, frozen=True):
    number: int
    name: str
    colour: PlayerColour
    owner: str | None


class Result(Struct, frozen=True):
    race: int
    order: Sequence[Finisher]
    out: Sequence[Finisher]


class ToteHorse(Struct, frozen=True):
    number: int
    name: str
    colour: PlayerColour
    place: int | None
    staked: int


class Stake(Struct, frozen=True):
    player: str
    horse: int
    place: bool
    amount: int


class Tote(Struct, frozen=True):
    horses: Sequence[ToteHorse]
    stakes: Sequence[Stake]
    done: Sequence[str]
    entering: Sequence[str]  # they have begun on their own phones, and are not done
    staked: int
    on_winner: int
    true_tote: bool
    odds: float | None
    remembered: bool  # its sums rest on what the box had for these totals
    backers: Sequence[str]
    typed: Mapping[str, int]
    winnings: Mapping[str, int | None]


class Sheet(Result, frozen=True):
    paid: bool
    entered: Sequence[int]
    horses: Sequence[Horse]
    log: Sequence[LogEntry]
    purchases: Sequence[Posting]
    training: Mapping[str, int]
    tote: Tote
    sold: Sequence[int]


class Outcome(Struct, frozen=True):
    """What a race has won or cost a player, apart from its fee. `rank` is None while any player's sum is unknown."""

    net: int
    rank: int | None


class Player(Struct, frozen=True):
    name: str
    colour: PlayerColour
    cash: int
    awaits_odds: bool  # winnings from a paid race have yet to be added to the cash
    debt: int
    ticks: int
    most_ticks: int
    coupon: Sequence[bool | None]
    training: int
    to_sell: int
    due: int
    outcome: Outcome | None  # of the latest race that has finished, once its sums are known


class Limits(Struct, frozen=True):
    buy: int
    entries: int
    keep: int
    backed: int


class Offer(Struct, frozen=True):
    number: int
    form: Form | None


class UnknownHorse(Struct, frozen=True):
    """Its card is not in the box yet."""

    number: int


class Bidder(Struct, frozen=True):
    name: str
    bought: int
    limit: int
    may_buy: bool
    can_pay: bool
    passed: bool


class Auction(Struct, frozen=True):
    lot: Horse | UnknownHorse | None
    bid: Bid | None
    bidders: Sequence[Bidder]
    uncontested: Bid | None  # the one player who is left, and their price


class Training(Struct, frozen=True):
    first: str | None
    turn: int | None
    order: Sequence[int]
    finished: Sequence[int]


class FormChange(Struct, frozen=True):
    number: int
    was: Form
    becomes: Form


class Pool(Struct, frozen=True):
    ticks: int
    amount: int


class Bank(Struct, frozen=True):
    players: Sequence[Player]
    start: int
    horses: Sequence[StabledHorse]
    limits: Limits
    offered: Sequence[Offer]
    purchases: Sequence[Posting]
    auction: Auction | None
    training: Training | None
    programme: Programme | None
    entered: Sequence[int]
    absent: Sequence[str]
    ran: Sequence[int]
    selling: Sequence[int]
    tote: Tote | None
    awaited: Sequence[str]  # whose chips may still be coming
    due: Sequence[Posting] | None
    markers: Sequence[FormChange]  # that the finished race moves; a form at the end of its range stays
    pools: Sequence[Pool]
    unread: Sequence[int]


class MoneyOwed(Struct, frozen=True):
    player: str
    amount: int | None  # None while it waits for the odds of a race


class Ticks(Struct, frozen=True):
    player: str
    ticks: int


class Difference(Struct, frozen=True):
    money: Sequence[MoneyOwed]
    forms: Sequence[Horse]
    ticks: Sequence[Ticks]


class Copier(Struct, frozen=True):
    player: str
    part: str
    number: int | None


class Page(Struct, frozen=True):
    step: Stage
    mode: Literal["race", "series", "game"]
    race: Race
    field: Sequence[Runner]
    results: Sequence[Result]
    standings: Sequence[Standing]
    difference: Difference | None
    rules: Rules
    box: Box
    copying: Sequence[Copier]  # what players are copying into the box
    copied: Sequence[Copier]  # what they have copied, and may still mend
    bank: Bank | None


class RacesReport(Struct, frozen=True):
    races: Sequence[Sheet]


class LedgerReport(Struct, frozen=True):
    ledger: Sequence[Posting]


class PastRace(Summary, frozen=True):
    length: int | None


class Details(Struct, frozen=True):
    players: Sequence[str]
    rules: Rules
    box: Box
    ticks: Mapping[str, int]
    ledger: Sequence[Posting]
    races: Sequence[PastRace]
    totals: Mapping[str, int]  # of paper money, after six races without the bank
