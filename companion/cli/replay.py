"""`companion replay`: runs a typed list of Ready Set Bet rolls."""

import argparse
import json
from collections.abc import Iterable
from typing import Any

from companion.errors import BadInput
from companion.games.ready_set_bet.race.bets import BETS
from companion.games.ready_set_bet.race.horses import FINISH, NAMES, RED_LINE
from companion.games.ready_set_bet.race.odds import all_odds
from companion.games.ready_set_bet.race.race import Race, advance, ranks
from companion.games.ready_set_bet.race.roll_list import parse_rolls
from companion.games.ready_set_bet.views.page import summary
from companion.textfile import display_name, read_text


def main(options: argparse.Namespace) -> int:
    totals = _totals(options.file)
    races = replay(totals, odds=options.odds)
    if options.audio:
        from companion.cli.replay_audio import write_audio  # slow to load

        write_audio(totals, options)
    print(json.dumps({"races": races}) if options.json else describe(races))
    return 0


def _totals(name: str) -> list[int]:
    text = read_text(name)
    try:
        return list(parse_rolls(text))
    except BadInput as error:
        raise BadInput(f"{display_name(name)}, {error}") from None


def replay(totals: Iterable[int], *, odds: bool) -> list[dict[str, Any]]:
    races, race = [], Race()
    for total in totals:
        if race.finished:
            races.append(summary(race))
            race = Race()
        race = advance(race, total)
    races.append(summary(race))
    if odds and not race.finished:
        races[-1]["odds"] = all_odds(race.positions, race.open_pair)
    return races


def describe(races: Iterable[dict[str, Any]]) -> str:
    return "\n\n".join("\n".join(_lines(number, race)) for number, race in enumerate(races, 1))


def _lines(number: int, race: dict[str, Any]) -> Iterable[str]:
    rolls = f"{race['rolls']} roll{'' if race['rolls'] == 1 else 's'}"
    bets = f"bets closed at roll {race['bets_closed_at']}" if race["bets_closed_at"] else "bets open"
    yield f"Race {number}: {'finished' if race['finished'] else 'unfinished'} after {rolls}, {bets}"
    odds = race.get("odds")
    positions = list(race["positions"].values())
    for horse, space, rank in zip(NAMES, positions, ranks(positions), strict=True):
        lane = "".join("#" if here == space else "." for here in range(FINISH + 1))
        row = f"  {horse:>5}  {lane[:RED_LINE]}|{lane[RED_LINE:]}  {space:2}  rank {rank}"
        if odds:
            row += "".join(f"  {kind} {odds[f'{kind}:{horse}']:6.1%}" for kind in ("win", "place", "show"))
        yield row
    if race["winning"]:
        yield f"  Winning bets: {' '.join(race['winning'])}"
    if odds:
        yield from (f"  {bet:<24}{odds[bet]:7.1%}" for bet in BETS[3 * len(NAMES) :])
