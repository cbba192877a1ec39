"""`companion replay`: runs a typed list of Ready Set Bet rolls."""

import argparse
import json
from collections.abc import Iterable

from msgspec.structs import asdict

from companion.errors import BadInput
from companion.games.ready_set_bet.race.bets import BETS
from companion.games.ready_set_bet.race.horses import FINISH, NAMES, RED_LINE
from companion.games.ready_set_bet.race.odds import all_odds
from companion.games.ready_set_bet.race.race import Race, advance, ranks
from companion.games.ready_set_bet.race.roll_list import parse_rolls
from companion.games.ready_set_bet.views.page import summary
from companion.games.ready_set_bet.views.types import Summary
from companion.textfile import display_name, read_text
from companion.validation import plain


class Replayed(Summary, frozen=True, omit_defaults=True):
    odds: dict[str, float] | None = None


def main(options: argparse.Namespace) -> int:
    totals = _totals(options.file)
    races = replay(totals, odds=options.odds)
    if options.audio:
        from companion.cli.replay_audio import write_audio  # slow to load

        write_audio(totals, options)
    print(json.dumps({"races": plain(races)}) if options.json else describe(races))
    return 0


def _totals(name: str) -> list[int]:
    text = read_text(name)
    try:
        return parse_rolls(text)
    except BadInput as error:
        raise BadInput(f"{display_name(name)}, {error}") from None


def replay(totals: Iterable[int], *, odds: bool) -> list[Replayed]:
    races, race = [], Race()
    for total in totals:
        if race.finished:
            races.append(Replayed(**asdict(summary(race))))
            race = Race()
        race = advance(race, total)
    chances = all_odds(race.positions, race.open_pair) if odds and not race.finished else None
    return [*races, Replayed(**asdict(summary(race)), odds=chances)]


def describe(races: Iterable[Replayed]) -> str:
    return "\n\n".join("\n".join(_lines(number, race)) for number, race in enumerate(races, 1))


def _lines(number: int, race: Replayed) -> Iterable[str]:
    rolls = f"{race.rolls} roll{'' if race.rolls == 1 else 's'}"
    bets = f"bets closed at roll {race.bets_closed_at}" if race.bets_closed_at else "bets open"
    yield f"Race {number}: {'finished' if race.finished else 'unfinished'} after {rolls}, {bets}"
    odds = race.odds
    positions = list(race.positions.values())
    for horse, space, rank in zip(NAMES, positions, ranks(positions), strict=True):
        lane = "".join("#" if here == space else "." for here in range(FINISH + 1))
        row = f"  {horse:>5}  {lane[:RED_LINE]}|{lane[RED_LINE:]}  {space:2}  rank {rank}"
        if odds:
            row += "".join(f"  {kind} {odds[f'{kind}:{horse}']:6.1%}" for kind in ("win", "place", "show"))
        yield row
    if race.winning:
        yield f"  Winning bets: {' '.join(race.winning)}"
    if odds:
        yield from (f"  {bet:<24}{odds[bet]:7.1%}" for bet in BETS[3 * len(NAMES) :])
