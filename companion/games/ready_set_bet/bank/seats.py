"""What a player's own phone may do."""

from companion.errors import N_, Message
from companion.games.commands import Command
from companion.games.final_totals import Total
from companion.games.ready_set_bet.commands import Back, Done, Lift, Place, TakeCard
from companion.games.ready_set_bet.evening import Evening


def owner(evening: Evening, command: Command) -> str | None:
    """The placing rules hold a player to their own set and cards. Setting them aside is for the host."""
    if evening.over:
        return command.player if isinstance(command, Total) else None
    match command:
        case Place(player, overrule=False, extra=False) | Back(player) | Done(player):
            return player
        case TakeCard(player, race, backdate=False):
            return player if race in evening.open_draws(player) else None
        case Lift(player, bet, square, race=race):
            hosts = (t for t in evening.bank.tokens if t.overruled and race in (None, t.race))
            return None if any((t.player, t.bet, t.square) == (player, bet, square) for t in hosts) else player
    return None


def stopped(evening: Evening, command: Command) -> Message | None:
    """From the close of the betting to the finish, nobody moves their own tokens of that race."""
    bets_now = isinstance(command, Place | Lift | Back) and command.race in (None, evening.number)
    if bets_now and evening.status == "running" and not evening.race.bets_open:
        return Message(N_("No more bets! The board opens again at the finish."))
    return None
