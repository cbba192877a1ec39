"""The rulebook's limits. Most only warn: the table may overrule them."""

from collections.abc import Iterable
from itertools import product

from companion.errors import N_, Overrulable, Refused
from companion.games.v65.box import HORSES
from companion.games.v65.facts import Posting, Round
from companion.games.v65.meeting import Meeting

LOAN_CERTIFICATES = 6
LEAST_RAISE = 100
_CHIPS = {1000: 1, 500: 1, 200: 1, 100: 3}


def offered(meeting: Meeting) -> list[int]:
    """The horses under the hammer that nobody has bought yet."""
    lots = {1: set(range(1, 13)), 3: {*range(13, 17), *meeting.sold}}.get(meeting.number, set(range(1, HORSES + 1)))
    return sorted(lots - set(meeting.owners))


def purchases(meeting: Meeting, number: int | None = None) -> list[Posting]:
    """In the auction before that race, or this one."""
    race = number or meeting.number
    return [posting for posting in meeting.ledger if posting.kind == "purchase" and posting.race == race]


def owned(meeting: Meeting, horse: int) -> int:
    if horse not in meeting.owners:
        raise Refused(N_("Nobody owns horse {number}."), number=horse)
    return horse


def running(race: Round, horse: int) -> int:
    if horse not in race.entered:
        raise Refused(N_("Horse {number} is not in this race."), number=horse)
    return horse


def may_buy(meeting: Meeting) -> int:
    return meeting.limits.first_auction if meeting.number == 1 else meeting.limits.buy


def bought(meeting: Meeting, player: str) -> int:
    return sum(posting.player == player for posting in purchases(meeting))


def has_room(meeting: Meeting, player: str) -> bool:
    return meeting.rules.large_stables or bought(meeting, player) < may_buy(meeting)


def most_backed(race: Round) -> int:
    return {6: 3, 5: 2, 4: 2}.get(len(race.entered), 1)


def check_purchase(meeting: Meeting, horse: int, player: str, price: int) -> None:
    card = meeting.box.card(horse)
    if horse not in offered(meeting):
        raise Overrulable(N_("{horse} is not offered in this auction."), horse=card.name)
    if price != card.price and price < card.price + LEAST_RAISE:
        raise Overrulable(N_("Bids open at {price} and rise by 100 or more."), price=card.price)
    if not has_room(meeting, player):
        raise Overrulable(N_("{name} has bought as many horses as this auction allows."), name=player)
    check_cash(meeting, [Posting(player, "purchase", -price, meeting.number)])


def check_cash(meeting: Meeting, postings: Iterable[Posting]) -> None:
    after = meeting.post(*postings)
    for player in meeting.players:
        if after.cash(player) < min(0, meeting.cash(player)):
            raise Overrulable(N_("{name} is {money} short, and needs a loan."), name=player, money=-after.cash(player))


def check_auction(meeting: Meeting) -> None:
    if bid := meeting.auction.bid:
        raise Overrulable(
            N_("{name} has bid {price}, and the horse is not sold yet."), name=bid.player, price=bid.price
        )
    for player in meeting.players:
        if meeting.number == 1 and len(meeting.stable(player)) < may_buy(meeting):
            raise Overrulable(
                N_("{name} has too few horses: each stable needs {limit}."), name=player, limit=may_buy(meeting)
            )


def check_entries(meeting: Meeting) -> None:
    for horse in meeting.entered:
        if horse in meeting.ran:
            raise Overrulable(N_("{horse} ran in the last race, and must rest."), horse=meeting.box.card(horse).name)
    for player in meeting.players:
        if sum(meeting.owners[horse] == player for horse in meeting.entered) > meeting.limits.entries:
            raise Overrulable(
                N_("{name} has entered too many horses: the limit is {limit}."),
                name=player,
                limit=meeting.limits.entries,
            )


def check_stakes(meeting: Meeting, race: Round, player: str) -> None:
    own = {wager: amount for wager, amount in race.stakes.items() if wager.player == player}
    if len({wager.horse for wager in own}) > most_backed(race):
        raise Overrulable(
            N_("{name} has backed too many horses: the limit is {limit}."), name=player, limit=most_backed(race)
        )
    if not _can_be_laid(list(own.values()), [count * meeting.limits.chip_sets for count in _CHIPS.values()]):
        raise Overrulable(N_("{name} does not have the chips for those stakes."), name=player)


def to_sell(meeting: Meeting, player: str) -> int:
    """How many more horses must go back to the bank."""
    kept = len(set(meeting.stable(player)) - meeting.round.sold)
    return 0 if meeting.rules.large_stables else max(0, kept - meeting.limits.keep)


def check_stables(meeting: Meeting) -> None:
    for player in meeting.players:
        if to_sell(meeting, player):
            raise Overrulable(
                N_("{name} is keeping too many horses: the limit is {limit}."), name=player, limit=meeting.limits.keep
            )


def _can_be_laid(stakes: list[int], chips: list[int]) -> bool:
    if not stakes:
        return True
    return any(
        _can_be_laid(stakes[1:], [have - take for have, take in zip(chips, used, strict=True)])
        for used in product(*(range(count + 1) for count in chips))
        if sum(take * value for take, value in zip(used, _CHIPS, strict=True)) == stakes[0]
    )
