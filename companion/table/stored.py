"""Between today's commands and the journal's format 1. Only this module knows what earlier releases stored.

An entry is translated as it is read and never rewritten, and a command that the last release had is stored in the form
that it reads. So an upgrade that is rolled back still opens the journal, unless a newer command has been used.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from companion.errors import BadInput
from companion.games.commands import Command
from companion.games.interface import Game
from companion.storage.journal import Entry, Journal
from companion.table.commands import Choose, kind_of
from companion.table.parsing import parse_for_game
from companion.table.play import Play
from companion.table.preferences import Preferences
from companion.validation import convert, plain

Fields = dict[str, Any]

# Format 1 stores these of V65 with the mark `afresh`. Without it, each has the meaning that it is paired with here.
_UNMARKED = {
    "card": "loose-card",
    "form": "form-for-later",
    "odds": "odds-for-any-winner",
    "payout": "payout-for-any-winner",
    "mend": "overwrite-entry",
    "ticks": "overwrite-ticks",
}
# In format 1 these keep the odds. Those that do not are marked by an amount in quotes, which the last release reads
# but never wrote. It would refuse a new field.
_STAKING = ("stake", "chip", "mend")
# These say whose turn a V65 roll was meant for. Once it has counted, they add nothing.
_CHECKED_AT_ENTRY = ("horse", "as_roll")
# Each is left out of its part of a command until it is used.
_UNKNOWN_TO_THE_LAST_RELEASE = (
    ("rules", "paper_money"),
    ("rules", "on_board"),
    ("box", "odds"),
    ("learnt", "odds"),
    ("preferences", "rolls"),
)


def stored_form(command: Command, play: Play) -> Fields:
    """Of the command that has led to `play`."""
    fields: Fields = plain(command)
    game = play.game
    if (game.name, fields["type"]) == ("ready-set-bet", "rules"):
        fields["rules"] = plain(play.state.bank.rules)  # format 1 takes a card switch that is left out to be on
    for part, name in _UNKNOWN_TO_THE_LAST_RELEASE:
        if isinstance(values := fields.get(part), dict) and not values.get(name):
            values.pop(name, None)
    if game.name == "v65" and fields["type"] in _STAKING and not fields.pop("keep_odds", False):
        fields["amount"] = str(fields["amount"])
    if (game.name, fields["type"]) == ("v65", "roll"):
        fields = {name: value for name, value in fields.items() if name not in _CHECKED_AT_ENTRY}
    if isinstance(command, Choose):
        fields["preferences"]["trot_die"] = fields["preferences"].pop("marked_die")
        if command.preferences.palette == "by-layout":  # the default, which the last release would refuse
            del fields["preferences"]["palette"]
    return fields | {"afresh": True} if game.name == "v65" and fields["type"] in (*_UNMARKED, "box") else fields


def commands_in(entry: Entry, game: Game[Any]) -> Iterator[Command]:
    """Raises BadInput for an entry that cannot be read."""
    for fields in _translated(entry.command, game.name):
        old = next((kind for kind in game.rules.old_meanings if kind_of(kind) == fields.get("type")), None)
        yield convert(fields, old) if old else parse_for_game(fields, game)


def latest_preferences(journal: Journal) -> Preferences:
    """A damaged entry is not worth stopping for, and the one before it serves."""
    for entry in journal.of_type(kind_of(Choose)):
        with suppress(BadInput):
            return preferences_in(entry)
    return Preferences()


def preferences_in(entry: Entry) -> Preferences:
    """Raises BadInput if they cannot be read."""
    if isinstance(fields := entry.command.get("preferences"), dict):
        fields = {"marked_die" if name == "trot_die" else name: value for name, value in fields.items()}
    return convert(fields, Preferences)


def _translated(stored: Fields, game: str) -> list[Fields]:
    if game == "v65" and stored.get("type") in _STAKING:
        stored = stored | {"keep_odds": not isinstance(stored.get("amount"), str)}
    match game, stored:
        case "ready-set-bet", {"type": "new-game", "players": list(players)}:
            return [stored | {"players": list(map(_without_passes, players))}]
        case "ready-set-bet", {"type": "add-player"}:
            return [stored | {"type": "join", "race": 1}]
        case "ready-set-bet", {"type": "vip"}:
            # It began the holding anew, or said that there never was one.
            return [stored | {"type": "hold", "race": 1, "held": False}, stored | {"type": "hold"}]
        case "ready-set-bet", {"type": "card"}:
            return [stored | {"type": "note-card"}]
        case "ready-set-bet", {"type": "rules"}:
            return [stored | {"type": "allow-cards"}]
        case "v65", {"afresh": True}:
            return [{name: value for name, value in stored.items() if name != "afresh"}]
        case "v65", {"type": "box", "box": box}:
            return [stored | {"learnt": box}]
        case "v65", {"type": str(kind)} if kind in _UNMARKED:
            return [stored | {"type": _UNMARKED[kind]}]
    return [stored]


def _without_passes(player: object) -> object:
    """Each player had a link of their own, signed for these names."""
    return {name: value for name, value in player.items() if name != "passes"} if isinstance(player, dict) else player
