"""Who is at the table, and what a player's own phone may do: copy the box, bid, train, enter horses, chips and odds."""

from companion.games.colours import PLAYER_COLOURS, PlayerColour
from companion.games.commands import Command
from companion.games.interface import Roster, Seat
from companion.games.v65 import commands as asked
from companion.games.v65.bank import auction, own_horse
from companion.games.v65.bank.facts import Bid
from companion.games.v65.bank.losses import awaited
from companion.games.v65.bank.tote import odds
from companion.games.v65.evening import COLOURS, Evening


def roster(evening: Evening) -> Roster:
    seats = tuple(Seat(name, colour) for name, colour in evening.colours.items())
    offered = () if evening.quick or evening.step in ("pools", "game-over") else COLOURS
    spare = () if evening.quick else tuple(colour for colour in PLAYER_COLOURS if colour not in offered)
    return Roster(seats, offered, spare, under_way=bool(evening.quick or evening.begun))


def join(evening: Evening, name: str, colour: PlayerColour) -> asked.Join:
    return asked.Join(name, colour)


def owner(evening: Evening, command: Command) -> str | None:
    """Setting a limit aside, and mending a step that is over, are for the host."""
    if isinstance(command, asked.RACE_COMMANDS):
        return own_horse.owner(evening, command)
    if isinstance(command, asked.Copy | asked.Copying):
        return None if evening.step == "game-over" else command.player
    if isinstance(command, asked.EditPlayer):
        takes_anothers = any(own == command.colour for name, own in evening.colours.items() if name != command.player)
        return None if takes_anothers else command.player
    if not isinstance(command, asked.BankCommand) or command.overrule or command.race or evening.step == "game-over":
        return None
    match command:
        case asked.Raise() | asked.Pass() | asked.Training() | asked.Stake() | asked.Chip() | asked.Done():
            return command.player
        case asked.Odds(times, player) if times is not None and odds(evening.round) is None and _unread(evening):
            return player
        case asked.Payout(player, amount) if amount is not None and player in _unread(evening):
            return player
        case asked.Buy(horse, player, price) if horse == auction.lot(evening):
            return player if auction.uncontested(evening) == Bid(player, price) else None
        case asked.Starter(player) if not evening.training.first:
            return player
        case asked.Borrow(player) | asked.Repay(player) if evening.rules.cashless:
            return player
        case asked.Train(horse) | asked.Sell(horse):
            return evening.owners.get(horse)
        case asked.SetForm(horse) if evening.step == "training":
            return evening.owners.get(horse)
        case asked.Trained(horse, finished) if finished or horse == evening.training.turn:
            return evening.owners.get(horse)
        case asked.Enter(horse, _, instead) if evening.owners.get(instead or horse) == evening.owners.get(horse):
            return evening.owners.get(horse)
    return None


def _unread(evening: Evening) -> tuple[str, ...]:
    """Whose winnings are ready to be looked up: the totals are final only when all the chips are in."""
    ready = evening.stage == "payout" and evening.round.done and not awaited(evening)
    return evening.awaiting(evening.number) if ready else ()
