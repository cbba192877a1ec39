"""The demo's game. Every value in its box is made up, and the page says so."""

from collections.abc import Callable

from companion.games.commands import Command
from companion.games.v65 import commands as asked
from companion.games.v65.bank import auction, limits, training
from companion.games.v65.bank.tote import good_bets, odds
from companion.games.v65.box.amounts import Amount, Price
from companion.games.v65.box.box import HORSES, RACES, Box, HorseCard, Lengths, Loan, Programme
from companion.games.v65.evening import Evening
from companion.games.v65.race.forms import FORMS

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
OPENING = asked.NewEvening("v65", players=("Red", "Blue", "Green", "Yellow"), box=MADE_UP_BOX)


def demo_move(evening: Evening, pick: Callable[[int], int]) -> Command | None:
    """None while it is for the dice to move."""
    race = evening.race
    if evening.step == "game-over":
        return OPENING
    if race and not race.finished and not race.arriving:
        return asked.TrotCard(by=pick(7) - 3) if race.cards_due else None
    if move := _bidding(evening, pick) or _training(evening, pick):
        return move
    for player in evening.players:
        if evening.stage == "payout" and all(wager.player != player for wager in evening.round.stakes):
            return asked.Stake(player, evening.entered[pick(len(evening.entered))], Price(1000))
        if evening.step == "sell-back" and limits.to_sell(evening, player):
            kept = [horse for horse in evening.stable(player) if horse not in evening.round.sold]
            return asked.Sell(kept[pick(len(kept))])
    if evening.stage == "payout" and odds(evening.round) is None and good_bets(evening.round):
        return asked.Odds(2 + pick(4))
    return asked.GoOn(overrule=True)


def _bidding(evening: Evening, pick: Callable[[int], int]) -> Command | None:
    if not (lot := auction.lot(evening)):
        return None
    bid = auction.standing_bid(evening, lot)
    keen = [name for name in evening.players if limits.has_room(evening, name) and not (bid and bid.player == name)]
    if bid and (not keen or pick(2)):
        return asked.Hammer(lot)
    return asked.Raise(lot, keen[pick(len(keen))], by=100 * (1 + pick(5)), overrule=True) if keen else None


def _training(evening: Evening, pick: Callable[[int], int]) -> Command | None:
    if evening.step == "training" and not evening.training.first:
        return asked.Starter(evening.players[pick(len(evening.players))])
    if not (horse := training.turn(evening)):
        return None
    if horse not in evening.round.marks:
        return asked.Train(horse, Amount(100 * (pick(8) - 6)), (1, 1, 2, -1)[pick(4)])
    return asked.Trained(horse, finished=True)
