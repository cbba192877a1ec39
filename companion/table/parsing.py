"""Turns plain data into commands: the table's own, and those of the game that is on."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Annotated, Any

import msgspec

from companion.errors import N_, BadField, BadInput
from companion.games.catalogue import GAMES
from companion.games.commands import Command
from companion.games.interface import Game
from companion.languages import languages
from companion.table.commands import Auto, Choose, Practice, Press, Redo, Resume, Split, Undo, kind_of
from companion.table.preferences import Preferences
from companion.table.trail import Sender
from companion.validation import convert, one_of

MAX_ID = 200
IN_EVERY_GAME: tuple[type[Command], ...] = (Undo, Redo, Auto, Practice, Resume, Split, Press)
_Stamp = Annotated[float, msgspec.Meta(ge=0, le=1e15)]  # milliseconds


class _Envelope(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_ID)]
    seen: Annotated[int, msgspec.Meta(ge=0)] | None = None
    seen_id: Annotated[str, msgspec.Meta(max_length=MAX_ID)] | None = None
    sender: Annotated[str, msgspec.Meta(min_length=1, max_length=64)] | None = None
    given_at: _Stamp | None = None
    sent_at: _Stamp | None = None


def unpack(data: object, source: str, *, seated: bool = False) -> tuple[str, Sender, dict[str, Any]]:
    """A command's id, who sent it, and its own fields."""
    if not isinstance(data, dict):
        raise BadInput(N_("A command is a JSON object, such as {example}."), example='{"id": "a1", "type": "undo"}')
    fields = dict(data)
    envelope = convert({field: fields.pop(field, None) for field in _Envelope.__struct_fields__}, _Envelope)
    name = f"{source} {envelope.sender}" if envelope.sender else source
    given, sent = envelope.given_at, envelope.sent_at
    stamps = None if given is None or sent is None else (given / 1000, sent / 1000)
    # Keys ask in their own way. A script that does not say when its command was given has nobody to ask.
    asked_first = bool(stamps) and fields.get("type") != kind_of(Press)
    named, overrule = bool(envelope.sender), bool(fields.get("overrule"))
    sender = Sender(name, envelope.seen, named, stamps, asked_first, overrule, envelope.seen_id, seated)
    return envelope.id, sender, fields


def parse(fields: Mapping[str, Any], game: Game[Any], preferences: Preferences) -> Command:
    return Choose(_changed(preferences, fields)) if fields.get("type") == "set" else parse_for_game(fields, game)


def parse_for_game(fields: Mapping[str, Any], game: Game[Any]) -> Command:
    kind = fields.get("type")
    if kind == "new-game":
        game = GAMES[_chosen(fields, "game", GAMES)]
    kinds = _kinds(game)
    if not isinstance(kind, str) or kind not in kinds:
        raise BadField("type", one_of([*kinds, "set"], kind))
    # Any command may be asked about, and is then given again with `overrule`. Only some have a use for it themselves.
    if fields.get("overrule") is True and all(own.name != "overrule" for own in msgspec.structs.fields(kinds[kind])):
        fields = {name: value for name, value in fields.items() if name != "overrule"}
    return convert(fields, kinds[kind])


def _chosen(fields: Mapping[str, Any], name: str, choices: Collection[str]) -> str:
    if not isinstance(value := fields.get(name), str) or value not in choices:
        raise BadField(name, one_of(choices, value))
    return value


@cache
def _kinds(game: Game[Any]) -> dict[str, type[Command]]:
    return {kind_of(command): command for command in (*game.rules.commands, *IN_EVERY_GAME)}


def _changed(preferences: Preferences, fields: Mapping[str, Any]) -> Preferences:
    changes = {name: value for name, value in fields.items() if name != "type"}
    if "language" in changes:
        _chosen(changes, "language", languages())
    return convert(msgspec.to_builtins(preferences) | changes, Preferences)
