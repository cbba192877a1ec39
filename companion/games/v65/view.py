"""V65 as the page, the lights and scripts see it."""

from typing import Any

from companion.games.ceremony import champions_lights
from companion.games.track import Track
from companion.games.v65 import bank_view, line_up, race_sheets
from companion.games.v65.box import RACES
from companion.games.v65.meeting import Meeting
from companion.games.v65.race import Race
from companion.games.v65.track import race_track

# Only for drawing horses at the start, while the box has no length for the race.
_UNKNOWN_LENGTH = 20


def present_race(meeting: Meeting) -> Race:
    """Before the start, the field as it stands so far."""
    if meeting.log:
        return meeting.log.race
    return Race(_length(meeting) or _UNKNOWN_LENGTH, line_up.trotters(meeting))


def _length(meeting: Meeting) -> int | None:
    return meeting.log.race.length if meeting.log else meeting.length(meeting.number)


def race_view(race: Race) -> dict[str, Any]:
    names = [trotter.name for trotter in race.trotters]
    return {
        "rolls": len(race.moves) - len(race.questions),
        "positions": {trotter.name: trotter.progress for trotter in race.trotters},
        "turn": None if race.finished or race.turn is None else names[race.turn],
        "trotters": race.trotters,
        "order": [names[lane] for lane in race.order],
        "arriving": [names[lane] for lane in race.arriving],
        "cards_due": race.cards_due,
        "log": [move.entry for move in race.moves],
    }


def view(meeting: Meeting) -> dict[str, Any]:
    race = present_race(meeting)
    return {
        "step": meeting.stage,
        "mode": meeting.mode,
        "race": {
            "number": meeting.number,
            "of": None if meeting.mode == "race" else RACES,
            "status": meeting.status,
            "bets_open": meeting.step == "line-up",
            "length": _length(meeting),
            **race_view(race),
            "running": [race.trotters[lane].name for lane in race.running_order],
            "move": _move(race),
        },
        "field": [_runner(meeting, horse) for horse in meeting.entered],
        "results": [race_sheets.result(meeting, number) for number in range(1, meeting.paid + 1)[-RACES:]],
        "standings": meeting.standings,
        "difference": _difference(meeting),
        "rules": meeting.rules,
        "box": meeting.box,
        "bank": bank_view.bank(meeting) if meeting.players else None,
    }


def _move(race: Race) -> dict[str, Any] | None:
    """The last throw, with all that has moved its horse since."""
    if not race.moves:
        return None
    move = race.moves[-1]
    trotter, (by, effect) = race.trotters[move.lane], move.dice.card or (0, None)
    return {
        "horse": move.horse,
        "trot": move.dice.trot,
        "fields": move.fields,
        "card": by,
        "effect": effect,
        "adjusted": trotter.progress - max(0, move.origin + move.fields + by),
        "total": trotter.progress - move.origin,
    }


def _runner(meeting: Meeting, horse: int) -> dict[str, Any]:
    return race_sheets.horse_view(meeting, horse) | {
        "colour": meeting.round.pawns[horse],
        "owner": meeting.owners.get(horse),
        "tied": meeting.step == "line-up" and line_up.can_move_inside(meeting, horse),
    }


def _difference(meeting: Meeting) -> dict[str, Any] | None:
    changed = meeting.difference
    horses = [horse for horse in changed.forms if meeting.quick or horse in meeting.owners]
    if not (changed.money or horses or changed.ticks):
        return None
    return {
        "money": [{"player": name, "amount": changed.money[name]} for name in meeting.players if name in changed.money],
        "forms": [race_sheets.horse_view(meeting, horse) for horse in horses],
        "ticks": [{"player": name, "ticks": meeting.ticks[name]} for name in changed.ticks],
    }


def report(meeting: Meeting, name: str, show_odds: bool) -> dict[str, Any] | None:
    if name == "races":
        return {"races": [race_sheets.sheet(meeting, number) for number in range(1, meeting.number + 1)[-RACES:]]}
    return {"ledger": tuple(meeting.ledger)} if name == "ledger" else None


def track(meeting: Meeting) -> Track:
    champions = champions_lights(meeting.standings) if meeting.step == "game-over" else ()
    return race_track(present_race(meeting), meeting.status, meeting.box.track.lap, champions)
