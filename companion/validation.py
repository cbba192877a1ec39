"""Between plain data and msgspec types. A failure becomes a sentence that says what its field takes."""

import difflib
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from companion.errors import N_, BadField, Invalid, Message, joined

T = TypeVar("T")

_PLACE = re.compile(r"(.*) - at (`key` in )?`\$(.*)`", re.DOTALL)
_STEP = re.compile(r"\.([^.\[]+)|\[(\d{1,9}|\.\.\.)\]")
_UNKNOWN = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
_MISSING = re.compile(r"Object missing required field `(.*)`")


def convert(data: object, kind: type[T]) -> T:
    """Raises BadField.

    A type that msgspec does not know reads itself with `from_plain`, and says what it takes with `wanted`. Such types
    are all kinds of int. A sentence given as a `Meta` description stands in place of the one made from the type.
    """
    try:
        return msgspec.convert(data, kind, dec_hook=lambda own, value: own.from_plain(value))
    except msgspec.ValidationError as error:
        raise _explain(error, inspect.type_info(kind), data) from None


def plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=int)


def to_json(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=int)


def side_by_side(*parts: msgspec.Struct) -> bytes:
    """One JSON object with the fields of them all."""
    return b"{%s}" % b",".join(filter(None, (to_json(part)[1:-1] for part in parts)))


def quoted(value: object) -> str:
    """A user's value, short and on one line."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def figure(number: float) -> str:
    """Thousands are parted by spaces, which no language takes for a decimal mark."""
    return f"{number:,.12g}".replace(",", "\u00a0" if abs(number) > 9999 else "")


def one_of(choices: Iterable[object], given: object = None) -> Message:
    words = [str(choice) for choice in choices]
    return joined(Message(N_("Choose one of these: {choices}."), {"choices": ", ".join(words)}), hint(given, words))


def hint(given: object, choices: Iterable[str]) -> Message | None:
    close = difflib.get_close_matches(given[:40].lower(), list(choices), n=1) if isinstance(given, str) else None
    return Message(N_("Did you mean {word}?"), {"word": quoted(close[0])}) if close else None


def _explain(error: msgspec.ValidationError, root: inspect.Type, data: object) -> BadField:
    located = _PLACE.fullmatch(str(error))
    problem, in_key, place = located.groups() if located else (str(error), None, "")
    path, info, value = _follow(place, root, data)
    if isinstance(cause := error.__cause__, Invalid):
        return BadField(_within(path, cause.field), cause.message)
    if isinstance(cause, ValueError):
        return BadField(path, Message(str(cause)))
    if unknown := _UNKNOWN.fullmatch(problem):
        key = unknown[1]
        homes = [name for name, section in _fields(root, data).items() if key in _fields(section, None)]
        home = Message(N_("It belongs under {section}."), {"section": quoted(homes[0])}) if homes else None
        nothing = Message(N_("Nothing here is called {name}."), {"name": quoted(key)})
        return BadField(
            _within(path, quoted(key)[1:].rstrip("'\"")), joined(nothing, home or hint(key, _fields(info, value)))
        )
    if missing := _MISSING.fullmatch(problem):
        wanted = _wanted(_fields(info, value).get(missing[1]), None)
        return BadField(_within(path, missing[1]), joined(Message(N_("This is missing.")), wanted))
    if in_key:
        info = getattr(_options(info)[0], "key_type", info)
    return BadField(path, _wanted(info, value))


def _within(path: str, name: str) -> str:
    return ".".join(filter(None, (path, name)))


def _follow(place: str, info: Any, value: Any) -> tuple[str, Any, object]:
    """The path, type and value at the place that msgspec names."""
    path = ""
    for name, index in _STEP.findall(place):
        inner = _options(info)[0]
        if index.isdigit():
            at = int(index)
            info = dict(enumerate(getattr(inner, "item_types", ()))).get(at, getattr(inner, "item_type", None))
            path, value = f"{path}[{at}]", value[at] if isinstance(value, list | tuple) and at < len(value) else None
        else:
            info = _fields(info, value).get(name) if name else getattr(inner, "value_type", None)
            name = name or _bad_key(info, value)
            path, value = _within(path, name), value.get(name) if isinstance(value, Mapping) else None
    return path, info, value


def _bad_key(info: Any, values: object) -> str:
    """msgspec does not say which of a dictionary's values it refused."""
    inner = _options(info)[0]
    kind: Any = dict if isinstance(inner, inspect.DictType) else getattr(inner, "cls", None)
    for key, value in values.items() if kind and isinstance(values, Mapping) else ():
        try:
            convert(value, kind)
        except BadField:
            return str(key)
    return "*"


def _options(info: Any) -> list[Any]:
    """What a field may be, other than left out."""
    if isinstance(info, inspect.Metadata):
        return _options(info.type)
    if isinstance(info, inspect.UnionType):
        return [one for each in info.types if not isinstance(each, inspect.NoneType) for one in _options(each)]
    return [info]


def _fields(info: Any, value: object) -> dict[str, Any]:
    """Of a struct. Among several, the value's tag says which."""
    structs = [option for option in _options(info) if isinstance(option, inspect.StructType)]
    tags = {one.tag_field: inspect.LiteralType(tuple(each.tag for each in structs)) for one in structs if one.tag_field}
    tagged = [one for one in structs if isinstance(value, Mapping) and value.get(one.tag_field) == one.tag]
    return tags | {field.encode_name: field.type for one in tagged or structs for field in one.fields}


def _wanted(info: Any, given: object) -> Message:
    for described in getattr(info, "types", (info,)):
        if sentence := (getattr(described, "extra_json_schema", None) or {}).get("description"):
            return Message(sentence)
    match kind := _options(info)[0]:
        case inspect.IntType():
            least = kind.ge if kind.gt is None else kind.gt + 1
            return _ranged(_WHOLE_NUMBER, least, kind.le if kind.lt is None else kind.lt - 1)
        case inspect.FloatType():
            return _ranged(_NUMBER, kind.ge, kind.le)
        case inspect.StrType():
            return _ranged(_TEXT, kind.min_length, kind.max_length)
        case inspect.BoolType():
            return Message(N_("This is either on (true) or off (false)."))
        case inspect.LiteralType():
            return one_of([value for option in _options(info) for value in getattr(option, "values", ())], given)
        case inspect.EnumType():
            return one_of([member.value for member in kind.cls], given)
        case inspect.TupleType():
            return _ranged(_LIST, len(kind.item_types), len(kind.item_types))
        case inspect.CollectionType():
            return _ranged(_LIST, kind.min_length, kind.max_length)
        case inspect.DictType() if kind.max_length:
            return Message(N_("Enter at most {most} values, each under its name."), {"most": kind.max_length})
        case inspect.StructType():
            return Message(N_("Enter values under these names: {names}."), {"names": ", ".join(_fields(info, given))})
        case inspect.CustomType(cls=own) if hasattr(own, "wanted"):
            return joined(own.wanted())
    return Message(N_("This value cannot be used."))


# With no limit, a lower one, an upper one, and both.
_WHOLE_NUMBER = (
    N_("Enter a whole number."),
    N_("Enter a whole number, {least} or more."),
    N_("Enter a whole number, {most} or less."),
    N_("Enter a whole number from {least} to {most}."),
)
_NUMBER = (
    N_("Enter a number."),
    N_("Enter a number, {least} or more."),
    N_("Enter a number, {most} or less."),
    N_("Enter a number from {least} to {most}."),
)
_TEXT = (
    N_("Enter some text."),
    N_("Enter text of {least} or more characters."),
    N_("Enter text of at most {most} characters."),
    N_("Enter text of {least} to {most} characters."),
)
_LIST = (
    N_("Enter a list."),
    N_("Enter {least} or more of these."),
    N_("Enter at most {most} of these."),
    N_("Enter {least} to {most} of these."),
)


def _ranged(sentences: tuple[str, ...], least: float | None, most: float | None) -> Message:
    limits = {name: figure(limit) for name, limit in (("least", least), ("most", most)) if limit is not None}
    if sentences is _LIST and least and least == most:
        return Message(N_("Enter exactly {most} of these."), limits)
    return Message(sentences[("least" in limits) + 2 * ("most" in limits)], limits)
