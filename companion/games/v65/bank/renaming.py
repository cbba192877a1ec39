"""Moves all that is booked under some names to others. Every fact that holds a player's name is here."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from companion.games.v65.bank.facts import Bid, Certificate, Posting, Reading, Round, Wager
from companion.games.v65.evening import Evening

V = TypeVar("V")
Fact = TypeVar("Fact", Posting, Certificate, Wager, Bid)


def renamed(evening: Evening, names: Mapping[str, str]) -> Evening:
    """The books are renamed too, and not worked out again, so that a sum that was set by hand stands."""

    def new(name: str) -> str:
        return names.get(name, name)

    def moved(fact: Fact) -> Fact:
        return replace(fact, player=names[fact.player]) if fact.player in names else fact

    def keyed(values: Mapping[str, V]) -> dict[str, V]:
        return {new(name): value for name, value in values.items()}

    def owned(owners: Mapping[int, str]) -> dict[int, str]:
        return {horse: new(name) for horse, name in owners.items()}

    def read(reading: Reading) -> Reading:
        return replace(reading, bets=frozenset((moved(wager), stake) for wager, stake in reading.bets))

    def race(one: Round) -> Round:
        return replace(
            one,
            stakes={moved(wager): stake for wager, stake in one.stakes.items()},
            done=frozenset(map(new, one.done)),
            on_phones=frozenset(map(new, one.on_phones)),
            odds=one.odds and read(one.odds),
            payouts={new(name): read(reading) for name, reading in one.payouts.items()},
        )

    auction, training, books, difference = evening.auction, evening.training, evening.books, evening.difference
    return replace(
        evening.with_ledger(map(moved, evening.ledger)),
        earlier=tuple(map(race, evening.earlier)),
        round=race(evening.round),
        certificates=tuple(map(moved, evening.certificates)),
        ticks_set=keyed(evening.ticks_set),
        auction=replace(auction, bid=auction.bid and moved(auction.bid), out=frozenset(map(new, auction.out))),
        training=replace(training, first=training.first and new(training.first)),
        books=replace(
            books,
            owners=owned(books.owners),
            ticks=keyed(books.ticks),
            starts=tuple(replace(start, owners=owned(start.owners)) for start in books.starts),
            sums={posting.key: posting for posting in map(moved, books.sums.values())},
        ),
        difference=replace(difference, money=keyed(difference.money), ticks=keyed(difference.ticks)),
    )
