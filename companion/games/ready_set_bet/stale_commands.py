"""What each command acts on, so that one from a sender who saw an earlier state lands where it was meant."""

from collections.abc import Collection

from msgspec.structs import replace

from companion.games import final_totals
from companion.games.commands import Command, Next
from companion.games.ready_set_bet import commands as asked
from companion.games.ready_set_bet.bank.facts import Bank, InRace
from companion.games.ready_set_bet.bank.vip_cards import meaning
from companion.games.ready_set_bet.evening import Evening


def aim(evening: Evening, command: Command) -> Command:
    """A strike with no race may stand for a late undo, which must not reopen a race that the table has left."""
    unsaid = isinstance(command, asked.OfARace) and command.race is None
    return replace(command, race=evening.number) if unsaid else command


def subject(evening: Evening, command: Command) -> object:
    race = command.race or evening.number
    its = evening.in_race(race) if race <= evening.number else Evening()
    match command:
        case Next():
            return evening.over
        case asked.Correct(roll) | asked.Insert(roll) | asked.StrikeRoll(roll):
            return (its.serials[roll - 1], its.thrown(roll)) if roll <= len(its.entries) else None
        case final_totals.Total() | final_totals.OtherPlayers():
            return evening.bank.identity(command.player or ""), final_totals.subject(evening.count, command)
        case asked.AddRoll():
            return len(its.entries), its.serials[-1:]
        case asked.Book():
            named = {*(token.player for token in command.tokens), *command.done}
            lifts = (asked.Lift(one.player, one.bet, one.square, race=race) for one in command.lift)
            return _identities(evening.bank, named), [subject(evening, lift) for lift in lifts]
    return _identities(evening.bank, {command.player}), _overwritten(evening.bank, command, race)


def _identities(bank: Bank, names: Collection[str | None]) -> object:
    """A name may have passed to somebody else."""
    return {player.name: bank.identity(player.name) for player in bank.players if player.name in names}


def _overwritten(bank: Bank, command: Command, race: int) -> object:
    """Nothing for a command that only adds, such as a token, a player or an adjustment."""
    match command:
        case asked.Lift(player, bet, square):
            return [(t.value, t.card) for t in bank.tokens_of(race, player) if (t.bet, t.square) == (bet, square)]
        case asked.Done(player):
            return InRace(race, player) in bank.done
        case asked.Attend(player):
            return {absence.race for absence in bank.absent if absence.player == player}
        case asked.RemovePlayer(player):
            theirs = (bank.tokens, bank.adjustments, bank.holdings, bank.side_bets, bank.done, bank.absent)
            seat = [one for one in bank.players if one.name == player]
            return (
                seat,
                dict(bank.totals.amounts).get(player),
                [[fact for fact in facts if fact.player == player] for facts in theirs],
            )
        case asked.EditPlayer(player, colour=colour):
            return colour and [one for one in bank.players if one.name == player or one.colour == colour]
        case asked.Hold(player, card):
            return [holding for holding in bank.holdings if (holding.player, holding.card) == (player, card)]
        case asked.TakeCard(player, card=card):
            corrected = card and [one for one in bank.vip_cards if one.id == card.id and meaning(one) != meaning(card)]
            return bank.taken_for(race, player), corrected
        case asked.Back(player, card):
            return [bet.horse for bet in bank.side_bets if (bet.race, bet.player, bet.card) == (race, player, card)]
        case asked.Deal(bet):
            return bet in bank.dealt(race)
        case asked.ChooseDealer():
            return bank.dealers
        case asked.UseCards(kind):
            return [switch for switch in bank.switches if switch[1] == kind]
        case asked.SetRules() | asked.PaperMoney():
            return bank.rules
        case asked.SetVipCards():
            return bank.described
        case asked.Unadjust(number):
            return any(adjustment.number == number for adjustment in bank.adjustments)
        case asked.Overrule(bet):
            return [verdict for verdict in bank.verdicts if verdict[:2] == (race, bet)]
    return None
