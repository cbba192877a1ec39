"""The demo's game. Every value in its box is made up, and the page says so."""

from collections.abc import Callable

from companion.games.commands import Command
from companion.games.v65 import commands as asked
from companion.games.v65 import limits
from companion.games.v65.amounts import Price
from companion.games.v65.box import HORSES, RACES, Box, HorseCard, Lengths, Loan, Programme
from companion.games.v65.dues import on_the_winner
from companion.games.v65.forms import FORMS
from companion.games.v65.meeting import Meeting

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
    for player in meeting.players:
        stable = meeting.stable(player)
        if (
            meeting.step == "auction"
            and len(stable) < meeting.limits.first_auction
            and (lots := limits.offered(meeting))
        ):
            horse = lots[pick(len(lots))]
            return asked.Buy(horse, player, Price(meeting.box.card(horse).price + 100 * pick(10)), overrule=True)
        if meeting.stage == "payout" and all(wager.player != player for wager in meeting.stakes):
            return asked.Stake(player, meeting.entered[pick(len(meeting.entered))], Price(1000))
        if meeting.stage == "payout" and meeting.odds is None and on_the_winner(meeting, player):
            return asked.Odds(2 + pick(4))
        kept = [horse for horse in stable if horse not in meeting.selling]
        if meeting.step == "sell-back" and len(kept) > meeting.limits.keep:
            return asked.Sell(kept[pick(len(kept))])
    return asked.GoOn(overrule=True)
