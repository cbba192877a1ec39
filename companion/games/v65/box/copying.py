"""Many hands fill the box: each copies one printed part, and a player may mend only their own slip."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import asdict, replace

from companion.errors import N_, NameTaken, Refused
from companion.games.people import likeness
from companion.games.v65.bank.facts import Copied, Part
from companion.games.v65.box.box import Box, HorseCard, Programme
from companion.games.v65.commands import Copy, Copying
from companion.games.v65.evening import Evening

Numbered = TypeVar("Numbered", HorseCard, Programme)


def parts(box: Box) -> dict[Part, object]:
    """Those that the box has."""
    found: list[tuple[Part, object]] = [(("loan", None), box.loan)]
    found += [(("horses", card.number), card) for card in box.horses]
    found += [(("races", race.number), race) for race in box.races]
    found += [(("track", name), length) for name, length in asdict(box.track).items()]
    return {part: value for part, value in found if value}


def box_with(box: Box, copy: Copy) -> Box:
    if card := copy.card:
        others = (other for other in box.horses if other.number != card.number)
        if twin := next((other for other in others if likeness(other.name) == likeness(card.name)), None):
            raise NameTaken(N_("Horse {number} has that name."), number=twin.number)
    horses, races = _among(box.horses, card), _among(box.races, copy.programme)
    return replace(box, horses=horses, races=races, track=copy.track or box.track, loan=copy.loan or box.loan)


def signed(evening: Evening, box: Box, player: str | None) -> Evening:
    """With a note of who makes these changes to the box. Raises Refused if they are not that player's to make."""
    if player is None:
        return evening
    serial, old, new = evening.player(player).serial, parts(evening.box), parts(box)
    changed = [part for part in old.keys() | new.keys() if old.get(part) != new.get(part)]
    for part in (part for part in changed if part in old):
        if _in_use(evening, part):
            raise Refused(N_("That is in play now, so only the host can change it."))
        if copier(evening, part) != player:
            raise Refused(N_("Somebody else has copied that. If it is wrong, the host can mend it."))
    return replace(evening, copied={**evening.copied, **{part: Copied(serial, new.get(part)) for part in changed}})


def announced(evening: Evening, command: Copying) -> Evening:
    serial = evening.player(command.player).serial
    others = {other: part for other, part in evening.copying.items() if other != serial}
    return replace(evening, copying=others | {serial: (command.part, command.number)} if command.part else others)


def copier(evening: Evening, part: Part) -> str | None:
    """The player who may still change that part."""
    return next((player for player, own in mendable(evening) if own == part), None)


def mendable(evening: Evening) -> Iterator[tuple[str, Part]]:
    """What each player has entered in this game, unless it has been changed since or has come into play."""
    names, now = {one.serial: one.name for one in evening.roster}, parts(evening.box)
    for part, copied in evening.copied.items():
        if copied.serial in names and copied.value == now.get(part) and not _in_use(evening, part):
            yield names[copied.serial], part


def overwritten(evening: Evening, copy: Copy) -> object:
    """What it would replace. A player's can replace only their own, so no other phone's entry overtakes it."""
    named: list[Part] = [("track", name) for name in (asdict(copy.track) if copy.track else ())]
    named += [("horses", copy.card.number)] if copy.card else []
    named += [("races", copy.programme.number)] if copy.programme else []
    named += [("loan", None)] if copy.loan else []
    now = parts(evening.box)
    return [now.get(part) if copy.player in (None, copier(evening, part)) else None for part in named]


def _in_use(evening: Evening, part: Part) -> bool:
    match part:
        case "horses", horse:
            return horse in evening.forms or bool(evening.auction.bid and evening.auction.chosen == horse)
        case "races", int(number):
            return number <= evening.begun
        case "track", distance:
            return any(race.distance == distance and race.number <= evening.begun for race in evening.box.races)
    return bool(evening.certificates)


def _among(entries: tuple[Numbered, ...], new: Numbered | None) -> tuple[Numbered, ...]:
    if new is None or new in entries:
        return entries
    by_number = {one.number: one for one in entries}
    by_number[new.number] = new
    return tuple(by_number[number] for number in sorted(by_number))
