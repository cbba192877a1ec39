"""`companion replay`: runs a typed list of Ready Set Bet rolls."""

import argparse
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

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

if TYPE_CHECKING:
    from companion.cli.replay_calls import Called


class Replayed(Summary, frozen=True, omit_defaults=True):
    odds: dict[str, float] | None = None
    calls: "list[Called] | None" = None
    thrown_at: list[float] | None = None


def main(options: argparse.Namespace) -> int:
    totals = _totals(options.file)
    races = replay(totals, odds=options.odds)
    if options.calls or options.audio:
        races = _with_the_caller(races, totals, options)
    elif options.automatic:
        raise BadInput("--automatic changes only what is said, so give --calls or --audio too")
    print(json.dumps({"races": plain(races)}) if options.json else describe(races))
    return 0


def _with_the_caller(races: list[Replayed], totals: list[int], options: argparse.Namespace) -> list[Replayed]:
    """With both --calls and --audio, the calls are those in the sound."""
    # These are slow to load.
    from companion.caller.dry_run import DryRun
    from companion.cli import replay_audio, replay_calls

    replay_calls.check(totals, options)
    if options.audio:
        called = replay_audio.write_audio(totals, options)
    else:
        called = replay_calls.call_races(DryRun(), totals, options)
    told = zip(races, called, strict=True)
    return [replace(race, calls=own.calls, thrown_at=own.thrown_at) for race, own in told] if options.calls else races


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
    for call in race.calls or ():
        yield f"  {call.at:6.1f} s  roll {call.roll:2}  {call.text}{' (cut)' if call.cut else ''}"
