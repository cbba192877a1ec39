"""What falls due when the table leaves a step. The page shows it first, so that the banker can count out the notes."""

from collections.abc import Iterator, Mapping

from companion.games.v65.facts import Posting, Round
from companion.games.v65.forms import Form
from companion.games.v65.meeting import Meeting
from companion.games.v65.tote import winnings

POOLS = {6: 30_000, 5: 15_000}

Owners = Mapping[int, str]


def dues(meeting: Meeting) -> tuple[Posting, ...]:
    """Raises Refused while the box lacks a value that they need."""
    number, owners = meeting.number, meeting.owners
    match meeting.stage:
        case "line-up" if not meeting.quick:
            return tuple(fees(meeting, number, owners))
        case "payout":
            return (*prizes(meeting, number, owners), *bets(meeting, number), *interest(meeting, number))
        case "sell-back":
            return tuple(sales(meeting, number, owners, meeting.forms))
        case "pools":
            return tuple(at_the_end(meeting, meeting.ticks))
    return ()


def form_changes(race: Round) -> dict[int, int]:
    """The winner goes up a step and the last horse down. Disqualified horses share the last place."""
    order = race.finishers
    last = [horse for horse in race.entered if horse not in order] or order[-1:]
    return dict.fromkeys(last, -1) | dict.fromkeys(order[:1], 1)


def fees(meeting: Meeting, number: int, owners: Owners) -> Iterator[Posting]:
    fee = meeting.box.programme(number).fee
    yield from (Posting(owners[horse], "fee", -fee, number, horse) for horse in meeting.rounds[number - 1].entered)


def prizes(meeting: Meeting, number: int, owners: Owners) -> Iterator[Posting]:
    placed = zip(meeting.rounds[number - 1].finishers, meeting.box.programme(number).prizes, strict=False)
    yield from (Posting(owners[horse], "prize", prize, number, horse) for horse, prize in placed if prize)


def bets(meeting: Meeting, number: int) -> Iterator[Posting]:
    race = meeting.rounds[number - 1]
    for wager, amount in race.stakes.items():
        yield Posting(wager.player, "stake", -amount, number, wager.horse, part=int(wager.place))
    for player in meeting.players:
        if won := winnings(race, player):
            yield Posting(player, "winnings", won, number)


def interest(meeting: Meeting, number: int) -> Iterator[Posting]:
    """On each loan that was held when the race began."""
    for loan in meeting.certificates:
        held = loan.taken < number and (loan.repaid is None or loan.repaid >= number)
        if held and (rate := meeting.box.loan_terms().interest):
            yield Posting(loan.player, "interest", -rate, number, part=loan.entry)


def sales(meeting: Meeting, number: int, owners: Owners, forms: Mapping[int, Form]) -> Iterator[Posting]:
    for horse in sorted(meeting.rounds[number - 1].sold):
        yield Posting(owners[horse], "sale", meeting.worth(horse, forms), number, horse)


def at_the_end(meeting: Meeting, ticks: Mapping[str, int]) -> Iterator[Posting]:
    for needed, pool in POOLS.items():
        sharing = [player for player in meeting.players if ticks[player] == needed]
        yield from (Posting(player, "pool", pool // len(sharing), meeting.number) for player in sharing)
    for loan in meeting.certificates:
        if loan.repaid is None and not loan.outlasts:
            yield Posting(loan.player, "repayment", -loan.amount, meeting.number, part=loan.entry)
