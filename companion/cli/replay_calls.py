"""`companion replay --calls`: a typed race, as the caller would call it."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from companion.caller.delivery import Level
from companion.caller.dry_run import DryRun
from companion.cli.main import places
from companion.errors import BadInput
from companion.games.ready_set_bet.race.horses import RACES
from companion.table.opening import stored_preferences
from companion.validation import plain

MAX_ROLLS = 20_000
_QUICKEST_AUTOMATIC = 0.5
_NEW_GAME = {"type": "new-game", "game": "ready-set-bet"}
# Seconds from the start to a hand's first throw, and of quiet before the table goes on.
_FIRST_THROW, _PAUSE = 1.5, 1.2


class Called(Struct, frozen=True):
    at: float
    roll: int
    text: str
    level: Level
    cut: bool


@dataclass
class CalledRace:
    """Times count from its line-up."""

    calls: list[Called] = field(default_factory=list)
    thrown_at: list[float] = field(default_factory=list)


def check(totals: Sequence[int], options: argparse.Namespace) -> None:
    if len(totals) > MAX_ROLLS:
        raise BadInput(f"the caller takes up to {MAX_ROLLS:,} rolls, not {len(totals):,}")
    if options.automatic and options.pace < _QUICKEST_AUTOMATIC:
        raise BadInput(f"automatic dice take at least {_QUICKEST_AUTOMATIC} s a roll, not --pace {options.pace:g}")


def call_races(run: DryRun, totals: Sequence[int], options: argparse.Namespace) -> list[CalledRace]:
    """With the data folder's preferences, but for who rolls."""
    pace = {"pace": options.pace} if options.automatic else {}
    run.command({"type": "set", **plain(stored_preferences(places(options)[1])), **pace, "rolls": "keys"})
    races: list[CalledRace] = []
    left = list(reversed(totals))
    while left or not races:
        began, first_line, race = run.now, len(run.said), CalledRace()
        _line_up(run, first=not races)
        if left:
            run.command({"type": "auto", "on": True} if options.automatic else {"type": "next"})
        while left and run.table.snapshot.status == "running":
            if options.automatic:
                run.wait_for_the_dice(run.now)
            else:
                run.wait(options.pace if race.thrown_at else _FIRST_THROW)
            race.thrown_at.append(round(run.now - began, 2))
            run.command({"type": "roll", "total": left.pop()})
        run.wait_for_quiet(_PAUSE)
        for said in run.said[first_line:]:
            race.calls.append(
                Called(round(said.at - began, 2), said.roll, said.line.shown, said.line.level, not said.whole)
            )
        races.append(race)
    return races


def _line_up(run: DryRun, *, first: bool) -> None:
    if not first and run.table.snapshot.state.number < RACES:
        run.command({"type": "next"})
    else:
        run.command(_NEW_GAME)
    run.wait_for_quiet(_PAUSE)
