"""Ready Set Bet as the page and scripts see it."""

from functools import lru_cache
from typing import Any

from companion.games.ready_set_bet.bank.board import SQUARES
from companion.games.ready_set_bet.bank.facts import Bank
from companion.games.ready_set_bet.bank.players import staying
from companion.games.ready_set_bet.bank.settlement import accounts, doubles, outcomes, ranking
from companion.games.ready_set_bet.bank.vip_cards import OnPlaces
from companion.games.ready_set_bet.evening import Evening
from companion.games.ready_set_bet.race.bets import tied_props, winning
from companion.games.ready_set_bet.race.horses import FINISH, HORSES, NAMES, RACES, RED_LINE
from companion.games.ready_set_bet.race.odds import all_odds, win_chances
from companion.games.ready_set_bet.race.race import Race, history, ranks

# Every phone asks for the same ones after each roll.
_all_odds = lru_cache(maxsize=2)(all_odds)


def summary(race: Race) -> dict[str, Any]:
    return {
        "rolls": len(race.moves),
        "finished": race.finished,
        "positions": dict(zip(NAMES, race.positions, strict=True)),
        "bets_closed_at": race.bets_closed_at,
        "winning": winning(race.positions) if race.finished else [],
    }


def view(evening: Evening) -> dict[str, Any]:
    race, bank = evening.race, evening.bank
    return {
        "step": "game-over" if evening.over else "race",
        "race": {
            "number": evening.number,
            "of": RACES,
            "status": evening.status,
            "bets_open": race.bets_open,
            **summary(race),
            "ranks": dict(zip(NAMES, ranks(race.positions), strict=True)),
            "log": _log(evening),
            "beyond_finish": len(evening.entries) - race.throws,
        },
        "horses": [{"name": h.name, "totals": h.totals, "colour": h.colour, "bonus": h.bonus} for h in HORSES],
        "track": {"red_line": RED_LINE, "finish": FINISH},
        "players": bank.players,
        "rules": bank.rules,
        "vip": bank.holdings,
        "vip_cards": bank.described,
        "retired_cards": bank.retired,
        "staying": staying(bank),
        "set_ups": _set_ups(bank),
        "unfinished": [number for number, earlier in enumerate(evening.earlier, 1) if not earlier.race.finished],
        "sheet": sheet(evening, evening.number),
    }


@lru_cache(maxsize=2)
def _set_ups(bank: Bank) -> list[dict[str, Any]]:
    """Who and what is in each of the four races, reached or not."""
    return [
        {"players": [one.name for one in bank.playing(race)], "rules": bank.rules_in(race), "cards": bank.dealt(race)}
        for race in range(1, RACES + 1)
    ]


def _log(evening: Evening) -> list[dict[str, int | None]]:
    bonuses = {move.roll: move.bonus for move in evening.race.moves}
    return [
        {"total": entry if isinstance(entry, int) else None, "bonus": bonuses.get(roll, 0)}
        for roll, entry in enumerate(evening.entries[: evening.race.throws], 1)
    ]


def sheet(evening: Evening, number: int) -> dict[str, Any]:
    """One race's betting: its cards, tokens, outcomes and accounts, and the standings after it."""
    bank, race = evening.bank, evening.races[number - 1]
    return {
        "number": number,
        "totals": [move.total for move in race.moves],
        "doubles": dict(zip(("1-1", "6-6"), doubles(race), strict=True)),
        **_betting(bank, tuple(race if race.finished else Race() for race in evening.races[:number])),
    }


@lru_cache(maxsize=4)
def _betting(bank: Bank, races: tuple[Race, ...]) -> dict[str, Any]:
    """Most of a snapshot's work, and the same from roll to roll until the finish."""
    number, race, book = len(races), races[-1], accounts(bank, races)[-1]
    return {
        "cards": bank.dealt(number),
        "outcomes": outcomes(bank, number, race) if race.finished else None,
        "tied": tied_props(race.positions) if race.finished else [],
        "overruled": [bet for race_number, bet, _ in bank.verdicts if race_number == number],
        "tokens": [token for token in bank.tokens if token.race == number],
        "racks": [bank.rack(number, player) for player in bank.players],
        "extras": [bank.extras(number, player.name) for player in bank.players],
        "side_bets": [
            {"player": name, "card": card.id, "name": card.name, "horse": bank.backed(number, name, card)}
            for name in (player.name for player in bank.playing(number))
            for card in bank.hand(number, name)
            if isinstance(card, OnPlaces) and not card.horse
        ],
        "done": [said.player for said in bank.done if said.race == number],
        "waiting": bank.waiting(number),
        "accounts": book,
        "standings": ranking(bank, book),
    }


def report(evening: Evening, name: str, show_odds: bool) -> dict[str, Any] | None:
    match name.split("-"):
        case ["odds"]:
            return _odds(evening.race, show_odds=show_odds)
        case ["chances"]:
            return _chances(evening.race)
        case ["board"]:
            return {"squares": SQUARES}
        case ["sheet", number] if number in map(str, range(1, evening.number + 1)):
            return {"sheet": sheet(evening, int(number))}
        case ["rolls", number] if number in map(str, range(1, evening.number + 1)):
            its = evening.in_race(int(number))
            return {"log": _log(its), "beyond_finish": len(its.entries) - its.throws, **summary(its.race)}
    return None


def _odds(race: Race, *, show_odds: bool) -> dict[str, Any]:
    withheld = race.finished or (race.bets_open and not show_odds)
    return {"odds": None if withheld else _all_odds(race.positions, race.open_pair)}


def _chances(race: Race) -> dict[str, Any]:
    """How each horse's chance of winning swung, from the gate on. Withheld until the finish."""
    if not race.finished:
        return {"chances": None}
    stages = history(race)
    swings = zip(*(win_chances(stage.positions, stage.open_pair) for stage in stages), strict=True)
    return {
        "chances": {name: [round(chance, 4) for chance in swing] for name, swing in zip(NAMES, swings, strict=True)}
    }
