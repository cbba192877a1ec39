"""What a player's own phone may enter in a race: the throws, cards, blocking and finish of their own horses."""

from companion.games.commands import Command
from companion.games.v65 import commands as asked
from companion.games.v65.evening import Evening
from companion.games.v65.race.race import Race


def owner(evening: Evening, command: Command) -> str | None:
    """Whatever would change another horse's throws or place is for the host."""
    race = evening.race
    if not race or race.on_board or command.race:
        return None
    horses = dict(zip((trotter.name for trotter in race.trotters), evening.entered, strict=True))
    return evening.owners.get(horses.get(_own_horse(race, command) or "", 0))


def _own_horse(race: Race, command: Command) -> str | None:
    if isinstance(command, asked.Roll):
        return command.horse  # one that comes too late is told so by the rules
    if race.finished:
        return None
    at_the_line, home = ([race.trotters[lane].name for lane in lanes] for lanes in (race.arriving, race.home))
    match command:
        case asked.Correct(roll) | asked.TrotCard(roll=int(roll)) if roll in race.fresh_rolls:
            return race.moves[roll - 1].horse
        case asked.Adjust(horse) if horse not in home:
            return horse
        case asked.Home(horse, None) if at_the_line[:1] in ([], [horse]):
            return horse
        case asked.NotHome(horse) if home[-1:] == [horse]:
            return horse
    return None
