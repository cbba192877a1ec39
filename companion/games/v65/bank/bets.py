"""What each command about a race's bets does."""

from companion.errors import N_, Refused
from companion.games.moments import Moments
from companion.games.v65 import commands as asked
from companion.games.v65.bank import learnt_odds, limits, tote
from companion.games.v65.bank.facts import Reading, Round, Wager
from companion.games.v65.bank.mending import reconciled
from companion.games.v65.box.amounts import MAX_AMOUNT
from companion.games.v65.evening import Evening

COMMANDS = (asked.Stake, asked.Chip, asked.Done, asked.Odds, asked.Payout, asked.TrueTote)


def apply(evening: Evening, command: asked.BankCommand, number: int, *, late: bool) -> tuple[Evening, Moments]:
    after = _entered(evening, command, number)
    return reconciled(after) if late else after, ()


def staked(evening: Evening, number: int, wager: Wager, amount: int, *, keep_odds: bool) -> Evening:
    race = evening.rounds[number - 1]
    stakes = {one: stake for one, stake in {**race.stakes, wager: amount}.items() if stake}
    if stakes == race.stakes:
        return evening
    if keep_odds:
        times = tote.odds(race)
        after = evening.with_round(number, stakes=stakes, odds=race.odds if times is None else _kept(race, times))
    else:
        after = evening.with_round(number, stakes=stakes, odds=None, payouts={})
    return learnt_odds.after_a_change(evening, after, number)


def _kept(race: Round, times: float) -> Reading | None:
    """Remembered odds that are said to hold for other totals are as good as typed."""
    return race.odds if tote.typed_odds(race) is not None else Reading(times, race.winner)


def paid_out(evening: Evening, number: int, player: str, won: int | None) -> Evening:
    race = evening.rounds[number - 1]
    payouts = {name: read for name, read in race.payouts.items() if name != player}
    if won is not None:
        bets = frozenset(tote.good_bets(race, player).items())
        payouts[player] = Reading(int(won), race.winner, bets)
    return evening.with_round(number, payouts=payouts)


def _entered(evening: Evening, command: asked.BankCommand, number: int) -> Evening:
    race = evening.rounds[number - 1]
    match command:
        case asked.Stake(player, horse, amount, place, overrule) | asked.Chip(player, horse, amount, place, overrule):
            if place and not evening.rules.place_bets:
                raise Refused(N_("This table does not play with place bets."))
            wager = Wager(player, limits.running(race, horse), place)
            total = amount + (race.stakes.get(wager, 0) if isinstance(command, asked.Chip) else 0)
            if total > MAX_AMOUNT:
                raise Refused(N_("An amount is at most {limit}."), limit=MAX_AMOUNT)
            evening = staked(evening, number, wager, total, keep_odds=command.keep_odds)
            if total and not overrule:
                limits.check_stakes(evening, evening.rounds[number - 1], player)
            return evening
        case asked.Done(player, done):
            if done:  # the host may say so too, for a player with no phone
                return evening.with_round(number, done=race.done | {player})
            return evening.with_round(number, done=race.done - {player}, on_phones=race.on_phones | {player})
        case asked.Odds(times):
            if times is not None and not race.is_read:
                evening = learnt_odds.looked_up(evening, number)  # what the box goes back to, if they are taken back
            return evening.with_round(number, odds=None if times is None else Reading(times, race.winner))
        case asked.Payout(player, won):
            return paid_out(evening, number, player, won)
        case asked.TrueTote(on):
            return evening.with_round(number, true_tote=on)
    raise TypeError(command)
