"""What each command acts on, so that one from a sender who saw an earlier state lands where it was meant."""

from msgspec.structs import replace

from companion.errors import Refused
from companion.games.commands import Command
from companion.games.v65 import auction, limits, tote, training
from companion.games.v65 import commands as asked
from companion.games.v65.dues import dues
from companion.games.v65.facts import Wager
from companion.games.v65.meeting import Meeting
from companion.games.v65.race import Race
from companion.games.v65.race_log import card_roll


def aim(meeting: Meeting, command: Command) -> Command:
    if isinstance(command, asked.TrotCard) and not command.roll and not command.race and meeting.log:
        return replace(command, roll=card_roll(meeting.log.race))
    return command


def subject(meeting: Meeting, command: Command) -> object:
    number = getattr(command, "race", None)
    if number and number > meeting.number:
        return None
    match command:
        case asked.SetBox():
            return meeting.box
        case asked.Mend(entry):
            return [posting for posting in meeting.ledger if posting.entry == entry]
        case asked.Ticks(player):
            return meeting.ticks.get(player, 0)
        case asked.SetForm(horse) if number:
            return meeting.books.starts[number - 1].forms.get(horse)
        case asked.SetForm(horse):
            return meeting.paid, meeting.owners.get(horse), meeting.forms.get(horse)
        case asked.Repay(player):
            return meeting.debt(player)
        case asked.Squared():
            return meeting.difference
        case asked.Pay() | asked.Borrow() | asked.Roll():
            return None
    race = meeting.rounds[number - 1] if number else meeting.round
    in_the_race = _in_the_race(race.log.race, command) if race.log else None
    # One that names its race means that race, wherever the table has got to.
    when = None if number else (meeting.number, meeting.step)
    return when, in_the_race, _in_the_round(meeting, number or meeting.number, command), _in_the_step(meeting, command)


def _in_the_step(meeting: Meeting, command: Command) -> object:
    match command:
        case asked.GoOn() if meeting.status != "running":
            try:
                return dues(meeting), meeting.entered, meeting.auction.bid  # the banker has counted out what was shown
            except Refused:
                return None
        case asked.Raise(price=None) | asked.Hammer() | asked.NoBid() | asked.Lot():
            return auction.lot(meeting), meeting.auction.bid
        case asked.Starter():
            return meeting.training
        case asked.Trained(horse, finished):
            return horse in meeting.training.finished, None if finished else meeting.training.turn
        case asked.Train(horse):
            return meeting.owners.get(horse)
        case asked.Inside():
            return meeting.entered
        case asked.Pawn():
            return meeting.round.pawns
        case asked.Length():
            return meeting.round.length
    return None


def _in_the_round(meeting: Meeting, number: int, command: Command) -> object:
    race = meeting.rounds[number - 1]
    match command:
        case asked.Unbuy(horse) | asked.Buyer(horse):
            return [sale for sale in limits.purchases(meeting, number) if sale.horse == horse]
        case asked.Training(player):
            return training.money(meeting, player, number)
        case asked.Substitute():
            return race.entered
        case asked.Stake(player, horse, _, place):
            return race.stakes.get(Wager(player, horse, place))
        case asked.Odds():
            return race.odds, race.winner
        case asked.Payout(player):
            return race.payouts.get(player), race.winner, tote.good_bets(race, player)
        case asked.Correct(roll) | asked.NoMove(roll) | asked.TrotCard(roll=int(roll)) if command.race and race.log:
            # The table follows only the present race's rolls by their ids.
            return [move.dice for move in race.log.race.moves][roll - 1 : roll]
    return None


def _in_the_race(race: Race, command: Command) -> object:
    match command:
        case asked.GoOn():
            return race.arriving[:1], race.order
        case asked.TrotCard(roll=int(roll)) if roll <= len(race.moves):
            return race.moves[roll - 1].horse, race.moves[roll - 1].dice.card
        case asked.Skip():
            return race.turn
        case asked.Home(horse, place):
            lanes = [lane for lane, trotter in enumerate(race.trotters) if trotter.name == horse]
            own = [(lane in race.arriving, lane in race.home, race.trotters[lane].out) for lane in lanes]
            return own, race.order if place else None
        case asked.Reinstate(horse):
            return [trotter.out for trotter in race.trotters if trotter.name == horse]
    return None
