"""What each command acts on, so that one from a sender who saw an earlier state lands where it was meant."""

from msgspec.structs import replace

from companion.errors import Refused
from companion.games import final_totals
from companion.games.commands import Command
from companion.games.v65 import commands as asked
from companion.games.v65.bank import auction, limits, tote, training
from companion.games.v65.bank.dues import dues
from companion.games.v65.bank.facts import Wager
from companion.games.v65.box import copying
from companion.games.v65.evening import Evening
from companion.games.v65.race.race import Race
from companion.games.v65.race.race_log import card_roll


def aim(evening: Evening, command: Command) -> Command:
    if isinstance(command, asked.TrotCard) and not command.roll and (command.race or 0) <= evening.number:
        log = evening.rounds[(command.race or evening.number) - 1].log
        return replace(command, roll=card_roll(log.race)) if log else command
    return command


def subject(evening: Evening, command: Command) -> object:
    # A name may have passed to another player.
    who = next((one.serial for one in evening.roster if one.present and one.name == command.player), None)
    return who, _acted_on(evening, command)


def _acted_on(evening: Evening, command: Command) -> object:
    number = command.race
    if number and number > evening.number:
        return None
    match command:
        case final_totals.Total() | final_totals.OtherPlayers():
            return final_totals.subject(evening.count, command)
        case asked.SetBox():
            return evening.box
        case asked.Copy():
            return copying.overwritten(evening, command)
        case asked.Mend(entry):
            mended = [posting for posting in evening.ledger if posting.entry == entry]
            races = [evening.rounds[posting.race - 1] for posting in mended if posting.kind == "stake"]
            return mended, [(race.odds, race.payouts) for race in races]
        case asked.Ticks(player):
            return evening.ticks.get(player, 0), evening.ticks_set.get(player)
        case asked.SetForm(horse) if number:
            return evening.books.starts[number - 1].forms.get(horse)
        case asked.SetForm(horse):
            return evening.paid, evening.owners.get(horse), evening.forms.get(horse), evening.round.marks.get(horse)
        case asked.Repay(player):
            return evening.debt(player)
        case asked.Squared():
            return evening.difference
        case asked.EditPlayer(player, _, colour) if colour:
            return evening.colours.get(player), [name for name, own in evening.colours.items() if own == colour]
        case asked.RemovePlayer(player):
            own = [posting for posting in evening.ledger if posting.player == player and posting.kind != "start"]
            horses = evening.auction.bid, evening.entered, evening.round.sold, evening.round.marks
            return evening.step, evening.colours.get(player), own, horses, evening.ticks_set.get(player)
        case asked.Pay() | asked.Borrow() | asked.Roll() | asked.PlayerCommand() | asked.Copying():
            return None
    race = evening.rounds[number - 1] if number else evening.round
    in_the_race = _in_the_race(race.log.race, command) if race.log else None
    # One that names its race means that race, wherever the table has got to.
    when = None if number else (evening.number, evening.step)
    return when, in_the_race, _in_the_round(evening, number or evening.number, command), _in_the_step(evening, command)


def _in_the_step(evening: Evening, command: Command) -> object:
    match command:
        case asked.GoOn() if evening.status != "running":
            try:
                return dues(evening), evening.entered, evening.auction.bid  # the banker has counted out what was shown
            except Refused:
                return None
        case asked.Raise(price=None) | asked.Hammer() | asked.NoBid() | asked.Lot():
            return auction.lot(evening), evening.auction.bid
        case asked.Pass():
            return auction.lot(evening)
        case asked.Buy(horse):
            return auction.standing_bid(evening, horse)
        case asked.Starter():
            return evening.training
        case asked.Trained(horse, finished):
            return horse in evening.training.finished, None if finished else evening.training.turn
        case asked.Train(horse):
            return evening.owners.get(horse)
        case asked.Enter(instead=int(other)):
            return other in evening.entered
        case asked.Inside():
            return evening.entered
        case asked.Pawn():
            return evening.round.pawns
        case asked.Length():
            return evening.round.length
    return None


def _in_the_round(evening: Evening, number: int, command: Command) -> object:
    race = evening.rounds[number - 1]
    match command:
        case asked.Unbuy(horse) | asked.Buyer(horse):
            sales = [sale for sale in limits.purchases(evening, number) if sale.horse == horse]
            marks = [one.marks[horse] for one in evening.rounds if horse in one.marks]
            return sales, marks, horse in evening.entered
        case asked.Training(player):
            return training.money(evening, player, number)
        case asked.Substitute():
            return race.entered
        case asked.Stake(player, horse, _, place):
            return race.stakes.get(Wager(player, horse, place)), race.odds, race.payouts
        case asked.Sell(horse):
            return horse in race.sold, horse in evening.entered
        case asked.Done(player):
            return player in race.done
        case asked.TrueTote():
            return race.true_tote
        case asked.Odds():
            return race.odds, race.winner, race.stakes  # they were looked up for these totals
        case asked.Payout(player):
            return race.payouts.get(player), race.winner, race.stakes, tote.good_bets(race, player)
        case asked.Correct(roll) | asked.NoMove(roll) | asked.TrotCard(roll=int(roll)) if command.race and race.log:
            # The table follows only the present race's rolls by their ids.
            return list(race.log.race.throws)[roll - 1 : roll]
    return None


def _out(race: Race) -> list[bool]:
    """When later throws pass to other horses, so does a card that has disqualified one."""
    return [trotter.out for trotter in race.trotters]


def _in_the_race(race: Race, command: Command) -> object:
    match command:
        case asked.GoOn():
            return race.arriving[:1], race.order
        case asked.TrotCard(roll=int(roll)) if roll <= len(race.moves):
            return race.moves[roll - 1].horse, race.moves[roll - 1].dice.card
        case asked.NoMove(roll) if roll <= len(race.moves):
            return race.moves[roll - 1].dice.card, _out(race)  # the card goes with the throw
        case asked.Insert():
            return _out(race)
        case asked.Skip():
            return race.turn
        case asked.Home(horse, place):
            lanes = [lane for lane, trotter in enumerate(race.trotters) if trotter.name == horse]
            own = [(lane in race.arriving, lane in race.home, race.trotters[lane].out) for lane in lanes]
            return own, race.order if place else None
        case asked.NotHome():
            return race.order
        case asked.OnBoard():
            return race.on_board
        case asked.Reinstate(horse):
            return [trotter.out for trotter in race.trotters if trotter.name == horse]
    return None
