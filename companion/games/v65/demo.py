"""The demo's game. Every value in its box is made up, and the page says so."""

from collections.abc import Callable

from companion.games.commands import Command
from companion.games.v65 import auction, limits, training
from companion.games.v65 import commands as asked
from companion.games.v65.amounts import Amount, Price
from companion.games.v65.box import HORSES, RACES, Box, HorseCard, Lengths, Loan, Programme
from companion.games.v65.forms import FORMS
from companion.games.v65.meeting import Meeting
from companion.games.v65.tote import good_bets, odds

MADE_UP_BOX = Box(
    made_up=True,
    horses=tuple(
        HorseCard(
            number,
            f"Demo {chr(64 + number)}",
            Price(2000 + 500 * (number % 5)),
            FORMS[number % 3],
            FORMS[3 + number % 3],
        )
        for number in range(1, HORSES + 1)
    ),
    races=tuple(
        Programme(number, "short" if number % 2 else "long", Price(500), (Price(6000), Price(3000), Price(1000)))
        for number in range(1, RACES + 1)
    ),
    track=Lengths(short=30, long=42, lap=24),
    loan=Loan(Price(10_000), Price(1000)),
)
OPENING = asked.NewMeeting("v65", players=("Red", "Blue", "Green", "Yellow"), box=MADE_UP_BOX)


def demo_move(meeting: Meeting, pick: Callable[[int], int]) -> Command | None:
    """None while it is for the dice to move."""
    race = meeting.log.race if meeting.log else None
    if meeting.step == "game-over":
        return OPENING
    if race and not race.finished and not race.arriving:
        return asked.TrotCard(by=pick(7) - 3) if race.cards_due else None
    if move := _bidding(meeting, pick) or _training(meeting, pick):
        return move
    for player in meeting.players:
        if meeting.stage == "payout" and all(wager.player != player for wager in meeting.round.stakes):
            return asked.Stake(player, meeting.entered[pick(len(meeting.entered))], Price(1000))
        if meeting.step == "sell-back" and limits.to_sell(meeting, player):
            kept = [horse for horse in meeting.stable(player) if horse not in meeting.round.sold]
            return asked.Sell(kept[pick(len(kept))])
    if meeting.stage == "payout" and odds(meeting.round) is None and good_bets(meeting.round):
        return asked.Odds(2 + pick(4))
    return asked.GoOn(overrule=True)


def _bidding(meeting: Meeting, pick: Callable[[int], int]) -> Command | None:
    if not (lot := auction.lot(meeting)):
        return None
    bid = auction.standing_bid(meeting, lot)
    keen = [name for name in meeting.players if limits.has_room(meeting, name) and not (bid and bid.player == name)]
    if bid and (not keen or pick(2)):
        return asked.Hammer(lot)
    return asked.Raise(lot, keen[pick(len(keen))], by=100 * (1 + pick(5)), overrule=True) if keen else None


def _training(meeting: Meeting, pick: Callable[[int], int]) -> Command | None:
    if meeting.step == "training" and not meeting.training.first:
        return asked.Starter(meeting.players[pick(len(meeting.players))])
    if not (horse := training.turn(meeting)):
        return None
    if horse not in meeting.round.marks:
        return asked.Train(horse, Amount(100 * (pick(8) - 6)), (1, 1, 2, -1)[pick(4)])
    return asked.Trained(horse, finished=True)
