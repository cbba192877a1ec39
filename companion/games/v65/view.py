"""V65 as the page, the lights and scripts see it."""

from typing import Any

from companion.errors import Refused
from companion.games.ceremony import champions_lights
from companion.games.track import Track
from companion.games.v65 import limits, line_up
from companion.games.v65.box import RACES
from companion.games.v65.dues import dues, finishers, form_changes, has_placed, on_the_winner, winnings
from companion.games.v65.meeting import COLOURS, Meeting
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
    if meeting.log:
        return meeting.log.race.length
    if meeting.quick:
        return meeting.quick.length
    try:
        return meeting.box.length(meeting.number)
    except Refused:
        return None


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
    race = {"number": meeting.number, "of": None if meeting.quick else RACES, "status": meeting.status}
    return {
        "step": meeting.stage,
        "race": race
        | {"bets_open": meeting.step == "line-up", "length": _length(meeting)}
        | race_view(present_race(meeting)),
        "rules": meeting.rules,
        "box": meeting.box,
        "bank": None if meeting.quick or not meeting.players else _bank(meeting),
    }


def _bank(meeting: Meeting) -> dict[str, Any]:
    try:
        due = dues(meeting)
    except Refused:
        due = None
    return {
        "players": [_player(meeting, name, colour) for name, colour in zip(meeting.players, COLOURS, strict=False)],
        "standings": meeting.standings,
        "start": meeting.limits.cash,
        "horses": [
            {"number": horse, "owner": owner, "form": meeting.form(horse), "worth": meeting.worth(horse)}
            for horse, owner in sorted(meeting.owners.items())
        ],
        "limits": {
            "buy": limits.may_buy(meeting),
            "entries": meeting.limits.entries,
            "keep": meeting.limits.keep,
            "backed": limits.most_backed(meeting),
        },
        "offered": [
            {"number": horse, "form": meeting.forms.get(horse)}
            for horse in limits.offered(meeting)
            if meeting.step == "auction"
        ],
        "purchases": limits.purchases(meeting),
        "entered": meeting.entered,
        "ran": meeting.ran,
        "selling": sorted(meeting.selling),
        "stakes": [{**vars(wager), "amount": amount} for wager, amount in meeting.stakes.items()],
        "odds": meeting.odds,
        "payouts": meeting.payouts,
        "due": due,
        "result": _result(meeting) if meeting.stage == "payout" else None,
    }


def _player(meeting: Meeting, name: str, colour: str) -> dict[str, Any]:
    ticks = meeting.ticks.get(name, 0)
    training = (p.amount for p in meeting.ledger if (p.player, p.kind, p.race) == (name, "training", meeting.number))
    return {
        "name": name,
        "colour": colour,
        "cash": meeting.cash(name),
        "debt": meeting.debt(name),
        "ticks": ticks,
        "most_ticks": min(RACES, ticks + RACES - len(meeting.past_logs)),
        "training": sum(training),
    }


def _result(meeting: Meeting) -> dict[str, Any]:
    return {
        "winner": next(iter(finishers(meeting)), None),
        "staked": sum(meeting.stakes.values()),
        "on_winner": sum(on_the_winner(meeting, player) for player in meeting.players),
        "backers": [
            player for player in meeting.players if on_the_winner(meeting, player) or has_placed(meeting, player)
        ],
        "winnings": {player: winnings(meeting, player) for player in meeting.players},
        "forms": [
            {"number": horse, "was": meeting.form(horse), "becomes": meeting.form(horse, steps)}
            for horse, steps in form_changes(meeting).items()
        ],
    }


def report(meeting: Meeting, name: str, show_odds: bool) -> dict[str, Any] | None:
    return {"ledger": tuple(meeting.ledger)} if name == "ledger" else None


def track(meeting: Meeting) -> Track:
    champions = champions_lights(meeting.standings) if meeting.step == "game-over" else ()
    return race_track(present_race(meeting), meeting.status, meeting.box.track.lap, champions)
