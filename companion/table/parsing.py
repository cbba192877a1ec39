"""Turns plain data into commands: the table's own, and those of the game that is on."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

import msgspec

from companion.errors import BadInput
from companion.games.catalogue import game_named
from companion.games.commands import Command
from companion.games.interface import Game
from companion.languages import languages
from companion.table.commands import Auto, Choose, Practice, Redo, Resume, Undo, kind_of
from companion.table.preferences import Preferences
from companion.table.seen import Sender
from companion.validation import convert, quoted, suggestion

MAX_ID = 200
_IN_EVERY_GAME: tuple[type[Command], ...] = (Undo, Redo, Auto, Practice, Resume)


class _Envelope(msgspec.Struct):
    seen: Annotated[int, msgspec.Meta(ge=0)] | None = None
    sender: Annotated[str, msgspec.Meta(min_length=1, max_length=64)] | None = None


def unpack(data: object, source: str) -> tuple[str, Sender, dict[str, Any]]:
    """A command's id, who sent it, and its own fields."""
    if not isinstance(data, dict):
        raise BadInput('a command is a JSON object, such as {"id": "a1", "type": "roll", "total": 7}')
    fields = dict(data)
    command_id = fields.pop("id", None)
    if not isinstance(command_id, str) or not 1 <= len(command_id) <= MAX_ID:
        raise BadInput(f"id must be a unique text of 1 to {MAX_ID} characters")
    envelope = convert({name: fields.pop(name, None) for name in ("seen", "sender")}, _Envelope)
    name = f"{source} {envelope.sender}" if envelope.sender else source
    return command_id, Sender(name, envelope.seen, named=bool(envelope.sender)), fields


def parse(fields: Mapping[str, Any], game: Game[Any], preferences: Preferences) -> Command:
    return Choose(_changed(preferences, fields)) if fields.get("type") == "set" else parse_for_game(fields, game)


def parse_for_game(fields: Mapping[str, Any], game: Game[Any]) -> Command:
    kind = fields.get("type")
    if kind == "new-game":
        game = game_named(fields.get("game"))
    kinds = _kinds(game)
    if not isinstance(kind, str) or kind not in kinds:
        known = [*kinds, "set"]
        problem = "type is missing" if kind is None else f"unknown type {quoted(kind)}{suggestion(str(kind), known)}"
        raise BadInput(f"{problem}; the types are {', '.join(known)}")
    return convert(fields, kinds[kind])


@cache
def _kinds(game: Game[Any]) -> dict[str, type[Command]]:
    return {kind_of(command): command for command in (*game.rules.commands, *_IN_EVERY_GAME)}


def _changed(preferences: Preferences, fields: Mapping[str, Any]) -> Preferences:
    changes = {name: value for name, value in fields.items() if name != "type"}
    changed = convert(msgspec.to_builtins(preferences) | changes, Preferences)
    if "language" in changes and changed.language not in languages():
        raise BadInput(f"unknown language {quoted(changed.language)}; the languages are {', '.join(languages())}")
    return changed
