"""What undo keeps of a long game grows in step with it."""

import gc
import itertools
import tracemalloc

import pytest

from companion.games.commands import Doubt, Strike
from companion.games.v65.box.amounts import Amount
from companion.games.v65.commands import Adjust, Correct, Insert, NewEvening, Pay, Quick, QuickHorse, Roll, TrotCard
from companion.table.play import begin, step
from tests.support.v65 import quick_race

QUICK = NewEvening("v65", Quick(tuple(QuickHorse(name, "0") for name in "ABCDEF"), 999))


def bytes_kept(opening, commands, count):
    gc.collect()  # empties the free lists, whose blocks would be used again uncounted
    tracemalloc.start()
    play = begin(opening, 1)
    for seq, command in enumerate(itertools.islice(itertools.cycle(commands), count), 2):
        play, _ = step(play, command, seq)
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return kept


@pytest.mark.parametrize(
    ("opening", "commands"),
    [
        (QUICK, [Roll(2, 1), Roll(2, 6), TrotCard(-1), Adjust("A", -1)]),
        (QUICK, [Doubt("face")]),
        (NewEvening("v65", players=("Ada", "Bo")), [Pay("Ada", Amount(1))]),
    ],
    ids=["throws and cards", "questions", "ledger"],
)
def test_four_times_the_entries_keep_about_four_times_as_much(opening, commands):
    assert bytes_kept(opening, commands, 1000) < 6 * bytes_kept(opening, commands, 250)


@pytest.mark.parametrize("mend", [Correct(1, 5), Strike(1), Insert(1, 3)], ids=lambda mend: type(mend).__name__)
def test_mending_the_first_roll_keeps_a_small_part_of_what_the_race_does(mend):
    race = [Roll(2, 3)] * 600
    whole = bytes_kept(QUICK, race, 600)
    assert bytes_kept(QUICK, [*race, *[mend] * 4], 604) - whole < whole / 4


def test_rolls_are_struck_one_by_one_back_past_what_a_correction_has_kept(table):
    quick_race(table, 200)
    table.command("roll", trot=2)
    table.command("adjust", horse=next(iter(table.race["positions"])), by=-1)
    for _ in range(30):
        table.command("roll", trot=3)
    table.command("correct", roll=1, trot=5)
    for roll in range(31, 1, -1):
        table.command("strike", roll=roll)
    assert (table.race["rolls"], next(iter(table.race["positions"].values()))) == (1, 4)
    assert len(table.snapshot.state.log.races) >= 2
