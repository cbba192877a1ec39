"""The games that the companion knows, by name: the `GAME` in each folder's game.py."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from companion import games
from companion.errors import BadInput
from companion.games.interface import Game
from companion.validation import quoted

_FOUND = [import_module(f"{games.__name__}.{m.name}.game").GAME for m in iter_modules(games.__path__) if m.ispkg]
GAMES: dict[str, Game[Any]] = {game.name: game for game in _FOUND}
FIRST_GAME = "ready-set-bet"


def game_named(name: object) -> Game[Any]:
    if not isinstance(name, str) or name not in GAMES:
        problem = "game is missing" if name is None else f"unknown game {quoted(name)}"
        raise BadInput(f"{problem}; the games are {', '.join(GAMES)}")
    return GAMES[name]
