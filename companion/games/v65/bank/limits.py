"""The rulebook's limits. Most only warn: the table may overrule them."""

from collections.abc import Iterable
from itertools import product

from companion.errors import N_, Overrulable, Refused
from companion.games.v65.bank.facts import Posting, Round
from companion.games.v65.box.box import HORSES
from companion.games.v65.evening import Evening

LOAN_CERTIFICATES = 6
LEAST_RAISE = 100
_CHIPS = {1000: 1, 500: 1, 200: 1, 100: 3}


def offered(evening: Evening) -> list[int]:
    """The horses under the hammer that nobody has bought yet."""
    lots = {1: set(range(1, 13)), 3: {*range(13, 17), *evening.ever_bought}}.get(
        evening.number, set(range(1, HORSES + 1))
    )
    return sorted(lots - set(evening.owners))


def purchases(evening: Evening, number: int | None = None) -> list[Posting]:
    """In the auction before that race, or this one."""
    race = number or evening.number
    return [posting for posting in evening.ledger if posting.kind == "purchase" and posting.race == race]


def owned(evening: Evening, horse: int) -> int:
    if horse not in evening.owners:
        raise Refused(N_("Nobody owns horse {number}."), number=horse)
    return horse


def running(race: Round, horse: int) -> int:
    if horse not in race.entered:
        raise Refused(N_("Horse {number} is not in this race."), number=horse)
    return horse


def may_buy(evening: Evening, player: str | None = None) -> int:
    """A newcomer buys a whole stable, as the others did at the first auction."""
    first = evening.player(player).first_auction if player else 1
    return evening.limits.first_auction if evening.number == first else evening.limits.buy


def bought(evening: Evening, player: str) -> int:
    return sum(posting.player == player for posting in purchases(evening))


def has_room(evening: Evening, player: str) -> bool:
    return evening.rules.large_stables or bought(evening, player) < may_buy(evening, player)


def most_backed(race: Round) -> int:
    return {6: 3, 5: 2, 4: 2}.get(len(race.entered), 1)


def check_purchase(evening: Evening, horse: int, player: str, price: int) -> None:
    card = evening.box.card(horse)
    if horse not in offered(evening):
        raise Overrulable(N_("{horse} is not offered in this auction."), horse=card.name)
    if price != card.price and price < card.price + LEAST_RAISE:
        raise Overrulable(N_("Bids open at {price} and rise by 100 or more."), price=card.price)
    if not has_room(evening, player):
        raise Overrulable(N_("{name} has bought as many horses as this auction allows."), name=player)
    check_cash(evening, [Posting(player, "purchase", -price, evening.number)])


def check_cash(evening: Evening, postings: Iterable[Posting]) -> None:
    after = evening.post(*postings)
    for player in evening.players:
        if after.cash(player) < min(0, evening.cash(player)):
            raise Overrulable(N_("{name} is {money} short, and needs a loan."), name=player, money=-after.cash(player))


def check_auction(evening: Evening) -> None:
    if bid := evening.auction.bid:
        unsold = N_("{name} has bid {price}, and the horse is not sold yet.")
        raise Overrulable(unsold, name=bid.player, price=bid.price)
    limit = may_buy(evening)
    for player in evening.players:
        if evening.number == 1 and len(evening.stable(player)) < limit:
            raise Overrulable(N_("{name} has too few horses: each stable needs {limit}."), name=player, limit=limit)


def check_entries(evening: Evening) -> None:
    for horse in evening.entered:
        if horse in evening.ran:
            raise Overrulable(N_("{horse} ran in the last race, and must rest."), horse=evening.box.card(horse).name)
    limit = evening.limits.entries
    for player in evening.players:
        if sum(evening.owners[horse] == player for horse in evening.entered) > limit:
            too_many = N_("{name} has entered too many horses: the limit is {limit}.")
            raise Overrulable(too_many, name=player, limit=limit)


def check_stakes(evening: Evening, race: Round, player: str) -> None:
    own = {wager: amount for wager, amount in race.stakes.items() if wager.player == player}
    if len({wager.horse for wager in own}) > (limit := most_backed(race)):
        raise Overrulable(N_("{name} has backed too many horses: the limit is {limit}."), name=player, limit=limit)
    if not _can_be_laid(list(own.values()), [count * evening.limits.chip_sets for count in _CHIPS.values()]):
        raise Overrulable(N_("{name} does not have the chips for those stakes."), name=player)


def to_sell(evening: Evening, player: str) -> int:
    """How many more horses must go back to the bank."""
    kept = len(set(evening.stable(player)) - evening.round.sold)
    return 0 if evening.rules.large_stables else max(0, kept - evening.limits.keep)


def check_stables(evening: Evening) -> None:
    for player in evening.players:
        if to_sell(evening, player):
            raise Overrulable(
                N_("{name} is keeping too many horses: the limit is {limit}."), name=player, limit=evening.limits.keep
            )


def _can_be_laid(stakes: list[int], chips: list[int]) -> bool:
    if not stakes:
        return True
    return any(
        _can_be_laid(stakes[1:], [have - take for have, take in zip(chips, used, strict=True)])
        for used in product(*(range(count + 1) for count in chips))
        if sum(take * value for take, value in zip(used, _CHIPS, strict=True)) == stakes[0]
    )
