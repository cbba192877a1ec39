"""A game's own JSON file, such as V65's box, marked with its game and the number of its format."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import starmap
from typing import Any, TypeVar

import msgspec

from companion.errors import N_, BadField, BadInput, Message, joined
from companion.validation import convert, quoted

T = TypeVar("T")


@dataclass(frozen=True)
class JsonFile:
    game: str
    version: int
    not_one: str  # what to say of any other file
    labels: Mapping[str, str]  # what the page calls each part of it

    def write(self, fields: Mapping[str, object], version: int | None = None) -> str:
        marks = {"format": version or self.version, "game": self.game}
        return json.dumps({**marks, **fields}, ensure_ascii=False, indent=2) + "\n"

    def read(self, text: str, kind: type[T]) -> T:
        if not text.lstrip().startswith("{") and not re.search(r'"\w+"\s*:', text):
            raise BadInput(self.not_one)
        fields = _json_object(text)
        version, game = fields.pop("format", None), fields.pop("game", None)
        if not isinstance(game, str) or not isinstance(version, int | float) or version % 1:
            raise BadInput(self.not_one)
        if game != self.game:
            other = Message(N_("This file is for another game, {game}."), {"game": quoted(game)})
            raise BadInput(joined(other, Message(N_("Import it while that game is on."))))
        if version > self.version:
            raise BadInput(N_("The file has format {format}, from a newer Race Companion."), format=int(version))
        try:
            return convert(fields, kind)
        except BadField as error:
            raise BadField(error.field, joined(self._in_words(error.field), error.message, by=": ")) from None

    def _in_words(self, path: str) -> Message:
        """`races[1].prizes[3]` is "Race programme, no. 2, Prize, no. 4"."""

        def step(index: str, key: str) -> Message | str:
            if index:
                return Message(N_("no. {place}"), {"place": int(index) + 1})
            return Message(self.labels[key]) if key in self.labels else quoted(key)

        return joined(*starmap(step, re.findall(r"\[(\d+)\]|([^.\[]+)", path)), by=", ")


def _json_object(text: str) -> dict[str, Any]:
    """A comment or a code fence around it, as from a chat or a web page, is passed over."""
    opening = re.search(r'(?m)^\{|\{\s*"', text)
    start = opening.start() if opening else 0
    data = text[start : text.rfind("}") + 1 or None].encode()
    try:
        return msgspec.json.Decoder(dict[str, Any], float_hook=_with_a_point).decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        line = 1 + text.count("\n", 0, start) + data.count(b"\n", 0, int(byte[1]) if byte else None)
        raise BadInput(N_("The file is not valid JSON. Look near line {line}."), line=line) from None


def _with_a_point(typed: str) -> int | Decimal | str:
    """3.0 is 3. Any other keeps its digits, since 35.000 is thousands where an amount is wanted."""
    if whole := re.fullmatch(r"(-?[0-9]{1,9})\.00?", typed):
        return int(whole[1])
    return Decimal(typed) if re.fullmatch(r"-?[0-9.]{1,30}([eE][+-]?[0-9]{1,2})?", typed) else typed
