"""What falls due when the table leaves a step. The page shows it first, so that the banker can count out the notes."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal

from companion.games.v65.meeting import Meeting, Posting, Wager

POOLS = {6: 30_000, 5: 15_000}


def dues(meeting: Meeting) -> tuple[Posting, ...]:
    """Raises Refused while the box lacks a value that they need."""
    match meeting.stage:
        case "line-up" if not meeting.quick:
            fee = meeting.box.programme(meeting.number).fee
            return tuple(
                Posting(meeting.owners[horse], "fee", -fee, meeting.number, horse) for horse in meeting.entered
            )
        case "payout":
            return tuple(posting for posting in _after_the_race(meeting) if posting.amount)
        case "sell-back":
            sold = sorted(meeting.selling)
            return tuple(Posting(meeting.owners[h], "sale", meeting.worth(h), meeting.number, h) for h in sold)
        case "pools":
            return tuple(_at_the_end(meeting))
    return ()


def finishers(meeting: Meeting) -> list[int]:
    """By number, without the disqualified."""
    return [meeting.entered[lane] for lane in meeting.log.race.order] if meeting.log else []


def on_the_winner(meeting: Meeting, player: str) -> int:
    order = finishers(meeting)
    return meeting.stakes.get(Wager(player, order[0], place=False), 0) if order else 0


def has_placed(meeting: Meeting, player: str) -> bool:
    """Whether a place bet of this player's may have won. How many places pay is for the table to say."""
    return any(Wager(player, horse, place=True) in meeting.stakes for horse in finishers(meeting)[:3])


def winnings(meeting: Meeting, player: str) -> int | None:
    """None until the banker has read them off the odds table."""
    stake, placed = on_the_winner(meeting, player), has_placed(meeting, player)
    if not stake and not placed:
        return 0
    if player in meeting.payouts:
        return meeting.payouts[player]
    if placed or meeting.odds is None:
        return None
    return int((stake * Decimal(str(meeting.odds))).to_integral_value(ROUND_HALF_UP))


def form_changes(meeting: Meeting) -> dict[int, int]:
    """The winner goes up a step and the last horse down. Disqualified horses share the last place."""
    order = finishers(meeting)
    last = [horse for horse in meeting.entered if horse not in order] or order[-1:]
    return dict.fromkeys(last, -1) | dict.fromkeys(order[:1], 1)


def _after_the_race(meeting: Meeting) -> Iterator[Posting]:
    number = meeting.number
    for horse, prize in zip(finishers(meeting), meeting.box.programme(number).prizes, strict=False):
        yield Posting(meeting.owners[horse], "prize", prize, number, horse)
    for wager, amount in meeting.stakes.items():
        yield Posting(wager.player, "stake", -amount, number, wager.horse)
    for player in meeting.players:
        yield Posting(player, "winnings", winnings(meeting, player) or 0, number)
    for player in meeting.owing_interest:
        yield Posting(player, "interest", -meeting.box.loan_terms().interest, number)


def _at_the_end(meeting: Meeting) -> Iterator[Posting]:
    for ticks, pool in POOLS.items():
        sharing = [player for player in meeting.players if meeting.ticks.get(player, 0) == ticks]
        yield from (Posting(player, "pool", pool // len(sharing), meeting.number) for player in sharing)
    yield from (Posting(loan.player, "repayment", -loan.amount, meeting.number) for loan in meeting.loans)
