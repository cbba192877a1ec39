"""What passes from game to game, such as V65's box: its latest entry by `seq`, in any game of that kind.

Each game is journalled with all that it takes from others, so that it can be rebuilt alone.
"""

from contextlib import suppress
from typing import Any

from companion.errors import BadInput
from companion.games.catalogue import game_named
from companion.games.commands import Command, NewGame
from companion.games.interface import Game, Remembered
from companion.storage.journal import Journal
from companion.table.commands import kind_of
from companion.table.play import Play
from companion.table.stored import commands_in
from companion.validation import convert, plain


def with_remembered(command: Command, play: Play, journal: Journal) -> Command:
    """A new game starts from what is remembered. An edit in a game that has fallen behind is made to that."""
    game = game_named(command.game) if isinstance(command, NewGame) else play.game
    if not (remembered := game.remembered):
        return command
    if isinstance(command, NewGame) and (latest := _latest(journal, game, remembered)):
        return remembered.recall(command, latest)
    if isinstance(command, remembered.command) and (latest := _latest(journal, game, remembered, missed_by=play)):
        return convert(plain(remembered.merge(play.state, command, latest)), remembered.command)  # checks the limits
    return command


def newly_learnt(before: Play, command: Command, after: Play, journal: Journal) -> Command | None:
    """What later games must be told, when a command about something else has changed what is remembered."""
    remembered = after.game.remembered
    if not remembered or before.number != after.number or isinstance(command, remembered.command):
        return None
    if not (kept := remembered.kept(before.state, after.state)):
        return None
    latest = _latest(journal, after.game, remembered)
    behind = _latest(journal, after.game, remembered, missed_by=before)
    own_values = not behind and not remembered.follows(before.state, latest)
    return None if own_values else with_remembered(kept, before, journal)


def catching_up(play: Play, journal: Journal) -> Command | None:
    """What a resumed game has missed. One that is over is left as it was."""
    game, remembered = play.game, play.game.remembered
    if remembered and (latest := _latest(journal, game, remembered, missed_by=play)):
        return None if game.views.record(play.state).over else remembered.learn(latest)
    return None


def _latest(journal: Journal, game: Game[Any], remembered: Remembered, missed_by: Play | None = None) -> Command | None:
    """A game has not missed its own entry, or one from before it began. A damaged entry is passed over."""
    for entry in journal.of_type(kind_of(remembered.command)):
        if missed_by and (entry.game == missed_by.number or entry.seq < missed_by.number):
            return None
        if (opening := journal.at(entry.game)) and opening.command.get("game") == game.name:
            with suppress(BadInput):
                return next(commands_in(entry, game))
    return None
