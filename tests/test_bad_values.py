"""Every field that a person or a script can fill in, given bad values. New fields are found from their types."""

import re

import pytest
from msgspec import Struct, inspect

from companion.errors import BadField, Message
from companion.games.catalogue import GAMES
from companion.languages import languages, translations
from companion.server.replies import error_reply
from companion.settings import Settings
from companion.table.commands import Auto, Practice, Redo, Resume, Undo, kind_of
from companion.table.parsing import parse
from companion.table.preferences import Preferences
from companion.validation import convert, figure

VAGUE = Message("This value cannot be used.")
JARGON = re.compile(
    r"\b(int|float|str|bool|null|None|array|object|enum|regex|[Ee]xpected)\b|[`$<>{}\[\]]|\b[a-z_]{3,}\.[a-z_]{2,}"
)


def kinds(info):
    """Each thing that a field may hold, other than nothing."""
    if isinstance(info, inspect.Metadata):
        return kinds(info.type)
    if isinstance(info, inspect.UnionType):
        return [kind for each in info.types for kind in kinds(each)]
    return [] if isinstance(info, inspect.NoneType) else [info]


def bad_values(kind):
    """Values that the field must refuse, and what its sentence must name."""
    match kind:
        case inspect.IntType() | inspect.FloatType():
            beyond = [limit + step for limit, step in ((kind.ge, -1), (kind.le, 1)) if limit is not None]
            half = [(kind.ge or 0) + 0.5] if isinstance(kind, inspect.IntType) else []
            return ["many", "", True, *beyond, *half], [kind.ge, kind.le]
        case inspect.StrType():
            beyond = ["x" * (kind.max_length + 1)] if kind.max_length else []
            return [7, *beyond, *([""] if kind.min_length or kind.pattern else [])], [kind.min_length, kind.max_length]
        case inspect.LiteralType():
            return ["neither", 7.5], kind.values
        case inspect.CollectionType():
            beyond = [[0] * (kind.max_length + 1)] if kind.max_length else []
            return [7, *beyond, *([[]] if kind.min_length else [])], [kind.min_length, kind.max_length]
        case inspect.TupleType():
            return [7, []], [len(kind.item_types)]
        case inspect.DictType():
            return [7], [kind.max_length]
        case inspect.StructType():
            return [7], [field.encode_name for field in kind.fields]
        case inspect.CustomType():
            return ["lots", "", 0.5, 10**12, -(10**12)], list(kind.cls.wanted().values.values())
        case inspect.BoolType():
            return ["yes", 1], []
    raise AssertionError(f"no bad values are known for {kind}")


def cases(info, path=""):
    """A path, data that holds one bad value there, and what must be named. The first fault is the one reported."""
    for kind in kinds(info):
        values, named = bad_values(kind)
        yield from ((path, value, named) for value in values)
        match kind:
            case inspect.StructType():
                tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
                for field in kind.fields:
                    for inner, value, named in cases(field.type, f"{path}.{field.encode_name}".lstrip(".")):
                        yield inner, {**tag, field.encode_name: value}, named
            case inspect.CollectionType():
                for inner, value, named in cases(kind.item_type, f"{path}[0]"):
                    yield inner, [value] * (kind.min_length or 1), named
            case inspect.TupleType():
                for inner, value, named in cases(kind.item_types[0], f"{path}[0]"):
                    yield inner, [value] * len(kind.item_types), named
            case inspect.DictType() if isinstance(kinds(kind.value_type)[0], inspect.StructType):
                for inner, value, named in cases(kind.value_type, f"{path}.7"):
                    yield inner, {"7": value}, named


def as_command(game, kind, tag):
    whole = {"type": tag, **({"game": game.name} if tag == "new-game" else {})}
    return kind, lambda data: parse(whole | data, game, Preferences())


FORMS = {
    "settings": (Settings, lambda data: convert(data, Settings)),
    "preferences": as_command(GAMES["v65"], Preferences, "set"),
    **{
        f"{name} {kind_of(command)}": as_command(game, command, kind_of(command))
        for name, game in GAMES.items()
        for command in (*game.rules.commands, Undo, Redo, Auto, Practice, Resume)
    },
}
# These are texts by their type, and one of a list in truth.
CHOICES = {"game": list(GAMES), "language": list(languages())}


def refusals(form):
    kind, send = FORMS[form]
    for path, data, named in cases(inspect.type_info(kind)):
        if path:
            with pytest.raises(BadField) as refused:
                send(data)
            yield path, refused.value, CHOICES.get(path, named)


@pytest.mark.parametrize("language", languages())
def test_every_field_answers_a_bad_value_with_a_sentence_that_gives_its_range(language):
    walked = set()
    for form in FORMS:
        for path, error, named in refusals(form):
            answer = error_reply(error, language).get_json()
            text, where = answer["text"], (form, path, answer)
            assert answer["field"] == path and answer["error"].startswith(f"{path}: "), where
            assert re.fullmatch(r"[A-ZÅÄÖ].* .*[.?]", text) and not JARGON.search(text), where
            assert answer["error"].endswith(text) == (language == "en"), where
            assert text != error_reply(BadField("", VAGUE), language).get_json()["text"], where
            for limit in (limit for limit in named if limit is not None):
                word = limit if isinstance(limit, str) else figure(limit)
                assert re.search(rf"(?<![\w-]){re.escape(word)}(?!\w)", text), where
            walked.add(path)
    assert {"strip.leds", "wled.strip.rows", "box.races[0].prizes[0]", "names.7.name", "value", "pace"} < walked


@pytest.mark.parametrize(
    ("settings", "field", "english"),
    [
        ({"strip": {"layout": "panel", "offset": 4}}, "strip", "A 16x16 panel needs at least 260 LEDs."),
        (
            {"strip": {"leds": 60, "trim": 31}},
            "strip",
            "Of 60 LEDs, at most 30 can be before the gate and after the finish.",
        ),
        (
            {"wled": {"strip": {"leds": 60, "layout": "lanes"}}},
            "wled.strip",
            "Set the rows to at most 7, or the LEDs to at least 72.",
        ),
        (
            {"strip": {"max_milliamps": 100}},
            "strip.max_milliamps",
            "With 144 LEDs, the most current must be at least 194 mA.",
        ),
        ({"keys": {"buttons": [4, 4]}}, "keys", "Pin 4 is used twice."),
    ],
)
def test_values_that_do_not_fit_each_other_say_what_would(settings, field, english):
    with pytest.raises(BadField) as refused:
        convert(settings, Settings)
    answers = [error_reply(refused.value, language).get_json() for language in languages()]
    assert (answers[0]["field"], answers[0]["text"]) == (field, english)
    assert len({answer["text"] for answer in answers}) == len(answers)


def test_a_types_own_plain_complaint_is_translated():
    class Rider(Struct):
        name: str

        def __post_init__(self):
            raise ValueError("A name cannot be empty.")

    with pytest.raises(BadField) as refused:
        convert({"name": ""}, Rider)
    assert error_reply(refused.value, "sv").get_json()["text"] == translations("sv").gettext("A name cannot be empty.")
