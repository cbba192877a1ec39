"""What a player's own phone may do: bid, and enter its own training, entries, chips and sell-back."""

from companion.games.commands import Command
from companion.games.v65 import commands as asked
from companion.games.v65.meeting import Meeting


def passes(meeting: Meeting) -> dict[str, str]:
    return {player: player for player in meeting.players}


def owner(meeting: Meeting, command: Command) -> str | None:
    """Setting a limit aside, and mending a step that is over, are for the host."""
    if getattr(command, "overrule", False) or getattr(command, "race", None) or meeting.step == "game-over":
        return None
    match command:
        case asked.Raise() | asked.Training() | asked.Stake() | asked.Chip() | asked.Done():
            return command.player
        case asked.Borrow(player) | asked.Repay(player) if meeting.rules.cashless:
            return player
        case asked.Train(horse) | asked.Sell(horse):
            return meeting.owners.get(horse)
        case asked.SetForm(horse) if meeting.step == "training":
            return meeting.owners.get(horse)
        case asked.Trained(horse, finished) if finished or horse == meeting.training.turn:
            return meeting.owners.get(horse)
        case asked.Enter(horse, _, instead) if meeting.owners.get(instead or horse) == meeting.owners.get(horse):
            return meeting.owners.get(horse)
    return None
