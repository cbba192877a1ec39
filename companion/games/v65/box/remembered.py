"""How the box passes between games, so that none loses a card and none has its paid sums changed by another."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from companion.games.v65.bank.learnt_odds import taught
from companion.games.v65.box.box import Box
from companion.games.v65.commands import NewEvening, SetBox
from companion.games.v65.evening import Evening
from companion.validation import convert, plain

# A box, taken apart into each card, each race, each entry of the odds and each figure that can be edited alone.
_Parts = Mapping[tuple[str, Any], Any]


def recall(new: NewEvening, latest: SetBox) -> NewEvening:
    return replace(new, box=new.box or latest.box)


def learn(latest: SetBox) -> SetBox:
    """For a game that is resumed: the box holds from now on, and what has been paid stands."""
    return SetBox(latest.box, learnt=latest.box)


def kept(before: Evening, after: Evening) -> SetBox | None:
    box = taught(before, after)
    return None if box is before.box or box == before.box else SetBox(box)


def follows(evening: Evening, latest: SetBox | None) -> bool:
    return evening.box == (latest.box if latest else Box())


def merge(evening: Evening, edit: SetBox, latest: SetBox) -> SetBox:
    """The latest box with an edit that was made to an older one. Only that edit mends the game."""
    before, after, newest = _parts(evening.box), _parts(edit.box), _parts(latest.box)
    edited = {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
    bought = () if evening.quick else evening.forms
    needed = {key: card for key, card in before.items() if key[0] == "horses" and key[1] in bought}
    base = {**needed, **newest}
    if evening.box.made_up and base != newest:
        base["box", "made_up"] = True

    def box_with(source: _Parts) -> Box:
        return _box(base | {key: source.get(key) for key in edited})

    return replace(edit, box=box_with(after), learnt=box_with(before))


def _parts(box: Box) -> _Parts:
    fields = plain(box)
    return {
        **{(part, entry["number"]): entry for part in ("horses", "races") for entry in fields[part]},
        **{("odds", entry.key): plain(entry) for entry in box.odds},
        **{("track", name): length for name, length in fields["track"].items()},
        **{("box", name): fields[name] for name in ("loan", "made_up")},
    }


def _box(parts: _Parts) -> Box:
    def of(part: str) -> dict[Any, Any]:
        return {key[1]: parts[key] for key in sorted(key for key in parts if key[0] == part) if parts[key] is not None}

    lists = {part: list(of(part).values()) for part in ("horses", "races", "odds")}
    return convert(of("box") | lists | {"track": of("track")}, Box)
