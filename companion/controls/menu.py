"""The display's menu. A and B move, Next chooses, Undo goes back and C closes."""

from dataclasses import dataclass, replace
from typing import Literal
from zlib import crc32

import msgspec

from companion.caller.wording import wording_for
from companion.display import screens
from companion.display.screens import Note, Options, Screen, Surroundings, paged
from companion.errors import N_
from companion.games.catalogue import GAMES
from companion.games.colours import Palette
from companion.games.commands import Command, NewGame
from companion.games.screens import GameScreen, Prompt, Row, standing_rows
from companion.languages import languages, translations
from companion.table.commands import Choose, Redo, Resume
from companion.table.preferences import PACES, Rolls
from companion.table.snapshot import Snapshot

KEYS = ("a", "b", "c", "undo", "next")
_SEEDS = 10**9
_ROLLS: dict[Rolls, str] = {
    "keys": N_("We key them in"),
    "camera": N_("The camera reads them"),
    "companion": N_("The companion rolls"),
}
_PALETTES: dict[Palette, str] = {
    "by-layout": N_("To suit the layout"),
    "distinct": N_("All different"),
    "printed": N_("As printed"),
    "colour-blind": N_("For colour blindness"),
}

Deed = Command | Literal["shut-down", "hotspot", "host", "camera"]
# Screens to leaf through.
Leaflet = list[Screen]


@dataclass(frozen=True)
class Situation:
    snapshot: Snapshot
    around: Surroundings
    other_game: int | None = None
    appliance: bool = False


@dataclass(frozen=True)
class Menu:
    """`answers` is the way down from the top: first the item's name, then the options chosen under it."""

    item: str = ""
    answers: tuple[int, ...] = ()
    cursor: int = 0


def show(menu: Menu, situation: Situation) -> Screen:
    _ = translations(situation.snapshot.preferences.language).gettext
    match _place(menu, situation):
        case Prompt(heading, options):
            return Options(heading, options, menu.cursor % len(options), _("A↑ B↓ Next: choose"))
        case list(leaflet):
            return leaflet[menu.cursor % len(leaflet)]
    raise AssertionError("a menu that has led to a deed is closed")


def press(menu: Menu, key: str, situation: Situation) -> tuple[Menu | None, Deed | None]:
    """The menu after the key, or None if it has closed, and what is to be done."""
    place = _place(menu, situation)
    if key == "c" or (key == "undo" and not menu.item):
        return None, None
    if key == "undo":
        back = Menu(menu.item, menu.answers[:-1], menu.answers[-1]) if menu.answers else Menu()
        return back, None
    if key in ("a", "b") or not isinstance(place, Prompt):
        return replace(menu, cursor=menu.cursor + (-1 if key == "a" else 1)), None
    chosen = menu.cursor % len(place.options)
    deeper = Menu(menu.item, (*menu.answers, chosen)) if menu.item else Menu(list(_items(situation))[chosen])
    match _place(deeper, situation):
        case Prompt(first=first):
            return replace(deeper, cursor=first), None
        case list():
            return deeper, None
        case deed:
            return None, deed


def _items(situation: Situation) -> dict[str, str]:
    _ = translations(situation.snapshot.preferences.language).gettext
    hotspot = _("Turn hotspot off") if situation.around.hotspot_allowed else _("Turn hotspot on")
    items = {
        "join": _("Connect a phone"),
        "host": not situation.around.has_display and _("Make a phone the host"),
        "standings": bool(_standings(situation.snapshot)) and _("Standings"),
        "redo": bool(situation.snapshot.redo) and _("Redo"),
        "new": _("New game"),
        "resume": situation.other_game and _("The other game"),
        "rolls": _("Who rolls?"),
        "pace": _("Automatic dice"),
        "language": _("Language"),
        "palette": _("Light colours"),
        "camera": situation.around.has_camera and _("Teach the camera"),
        "faults": _("Faults"),
        "hotspot": situation.appliance and hotspot,
        "shut-down": situation.appliance and _("Shut down"),
    }
    return {name: label for name, label in items.items() if isinstance(label, str)}


def _standings(snapshot: Snapshot) -> tuple[Row, ...]:
    record = snapshot.game.views.record(snapshot.state)
    return standing_rows(record.standings, provisional=record.provisional)


def _place(menu: Menu, situation: Situation) -> Prompt | Leaflet | Deed | None:
    snapshot, around, answers = situation.snapshot, situation.around, menu.answers
    preferences, wording = snapshot.preferences, wording_for(snapshot.preferences)
    _ = wording.language.gettext
    match menu.item:
        case "":
            return Prompt(_("Menu"), tuple(_items(situation).values()))
        case "join":
            return [*screens.ways_in(snapshot, around), *screens.hosts_way_in(snapshot, around)]
        case "host" | "camera" | "hotspot" as deed:
            return deed
        case "standings":
            return [*paged(GameScreen(_("Standings"), rows=_standings(snapshot), foot=_("A↑ B↓ C: close")))]
        case "redo" if snapshot.redo:
            return Redo()
        case "faults":
            return screens.faults(snapshot, around) or [Note(_("Faults"), _("None."))]
        case "new" if answers:
            game = list(GAMES.values())[answers[0]]
            opening = game.screens and game.screens.opening
            seed = crc32(snapshot.entry_id.encode()) % _SEEDS  # the ids of entries are random
            return opening(answers[1:], seed, wording) if opening else NewGame(game.name)
        case "new":
            return Prompt(_("New game"), tuple(_(game.title) for game in GAMES.values()))
        case "resume" if situation.other_game:
            return Resume(situation.other_game)
        case "rolls":
            ways = [way for way in _ROLLS if way != "camera" or around.has_camera]
            if answers:
                return Choose(msgspec.structs.replace(preferences, rolls=ways[answers[0] % len(ways)]))
            now = ways.index(preferences.rolls) if preferences.rolls in ways else 0
            return Prompt(_("Who rolls?"), tuple(_(_ROLLS[way]) for way in ways), now)
        case "pace" if answers:
            return Choose(msgspec.structs.replace(preferences, pace=PACES[answers[0]]))
        case "pace":
            now = PACES.index(preferences.pace) if preferences.pace in PACES else 0
            return Prompt(_("Automatic dice"), tuple(f"{pace:g} s" for pace in PACES), now)
        case "language" if answers:
            return Choose(msgspec.structs.replace(preferences, language=list(languages())[answers[0]]))
        case "language":
            return Prompt(_("Language"), tuple(languages().values()))
        case "palette" if answers:
            return Choose(msgspec.structs.replace(preferences, palette=list(_PALETTES)[answers[0]]))
        case "palette":
            names = tuple(_(name) for name in _PALETTES.values())
            return Prompt(_("Light colours"), names, list(_PALETTES).index(preferences.palette))
        case "shut-down" if answers:
            return "shut-down" if answers[0] else None
        case "shut-down":
            return Prompt(_("Are you sure?"), (_("Close"), _("Shut down")))
    return None
