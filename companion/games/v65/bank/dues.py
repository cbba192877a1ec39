"""What falls due when the table leaves a step. The page shows it first, so that the banker can count out the notes."""

from collections.abc import Iterator, Mapping

from companion.games.v65.bank.facts import Posting, Round
from companion.games.v65.bank.tote import winnings
from companion.games.v65.evening import Evening
from companion.games.v65.race.forms import Form

POOLS = {6: 30_000, 5: 15_000}

Owners = Mapping[int, str]


def dues(evening: Evening) -> tuple[Posting, ...]:
    """Raises Refused while the box lacks a value that they need."""
    number, owners = evening.number, evening.owners
    match evening.stage:
        case "line-up" if not evening.quick:
            return tuple(fees(evening, number, owners))
        case "payout":
            return (*prizes(evening, number, owners), *bets(evening, number), *interest(evening, number))
        case "sell-back":
            return tuple(sales(evening, number, owners, evening.forms))
        case "pools":
            return tuple(at_the_end(evening, evening.ticks))
    return ()


def form_changes(race: Round) -> dict[int, int]:
    """The winner goes up a step and the last horse down. Disqualified horses share the last place."""
    order = race.finishers
    last = [horse for horse in race.entered if horse not in order] or order[-1:]
    return dict.fromkeys(last, -1) | dict.fromkeys(order[:1], 1)


def fees(evening: Evening, number: int, owners: Owners) -> Iterator[Posting]:
    fee = evening.box.programme(number).fee
    yield from (Posting(owners[horse], "fee", -fee, number, horse) for horse in evening.rounds[number - 1].entered)


def prizes(evening: Evening, number: int, owners: Owners) -> Iterator[Posting]:
    placed = zip(evening.rounds[number - 1].finishers, evening.box.programme(number).prizes, strict=False)
    yield from (Posting(owners[horse], "prize", prize, number, horse) for horse, prize in placed if prize)


def bets(evening: Evening, number: int) -> Iterator[Posting]:
    race = evening.rounds[number - 1]
    for wager, amount in race.stakes.items():
        yield Posting(wager.player, "stake", -amount, number, wager.horse, part=int(wager.place))
    for player in evening.accounts:
        if won := winnings(race, player):
            yield Posting(player, "winnings", won, number)


def interest(evening: Evening, number: int) -> Iterator[Posting]:
    """On each loan that was held when the race began."""
    for loan in evening.certificates:
        held = loan.taken < number and (loan.repaid is None or loan.repaid >= number)
        if held and (rate := evening.box.loan_terms().interest):
            yield Posting(loan.player, "interest", -rate, number, part=loan.entry)


def sales(evening: Evening, number: int, owners: Owners, forms: Mapping[int, Form]) -> Iterator[Posting]:
    for horse in sorted(evening.rounds[number - 1].sold):
        yield Posting(owners[horse], "sale", evening.worth(horse, forms), number, horse)


def at_the_end(evening: Evening, ticks: Mapping[str, int]) -> Iterator[Posting]:
    for needed, pool in POOLS.items():
        sharing = [player for player in evening.players if ticks[player] == needed]
        yield from (Posting(player, "pool", pool // len(sharing), evening.number) for player in sharing)
    for loan in evening.certificates:
        if loan.repaid is None and not loan.outlasts:
            yield Posting(loan.player, "repayment", -loan.amount, evening.number, part=loan.entry)
