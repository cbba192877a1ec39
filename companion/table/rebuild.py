"""Rebuilds a game from its entries in the journal."""

import math
from collections.abc import Callable, Iterable

from companion.errors import N_, BadInput, CompanionError, DamagedJournal, NotFound
from companion.games.catalogue import game_named
from companion.games.commands import NewGame
from companion.storage.journal import Entry, Journal
from companion.table.commands import TABLE_TYPES
from companion.table.play import LINE_UP, Happening, Play, begin, step
from companion.table.stored import commands_in


class Unplayable(DamagedJournal):
    def __init__(self, entry: Entry, cause: CompanionError) -> None:
        message = N_("Game {number} cannot be read, because of entry {seq}: {cause}")
        super().__init__(message, number=entry.game, seq=entry.seq, cause=cause)
        self.seq = entry.seq


def entries_of(journal: Journal, game: int) -> list[Entry]:
    if 0 < game <= journal.length and (entries := journal.of_game(game)):
        return entries
    raise NotFound(N_("There is no game {number}."), number=game)


def rebuild(
    entries: Iterable[Entry], each: Callable[[Entry, Play], object] = lambda entry, play: None
) -> tuple[Play, Happening]:
    """One game from its entries, and the last thing that happened in it. `each` is shown the game after each entry."""
    entry = next(rest := iter(entries))
    try:
        opening = next(commands_in(entry, game_named(entry.command.get("game"))))
        if not isinstance(opening, NewGame):
            raise BadInput("it does not begin a game")
        play, latest = begin(opening, entry.seq), Happening(entry.seq, -math.inf, LINE_UP)
        each(entry, play)
        for entry in rest:
            for command in () if entry.command.get("type") in TABLE_TYPES else commands_in(entry, play.game):
                play, moments = step(play, command, entry.seq)
                latest = Happening(entry.seq, -math.inf, moments) if moments else latest
            each(entry, play)
    except CompanionError as error:
        raise Unplayable(entry, error) from error
    return play, latest
