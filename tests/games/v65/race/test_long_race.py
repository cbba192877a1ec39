"""What undo keeps of a long game grows in step with it."""

import itertools
import tracemalloc

import pytest

from companion.games.commands import Doubt
from companion.games.v65.box.amounts import Amount
from companion.games.v65.commands import Adjust, NewEvening, Pay, Quick, QuickHorse, Roll, TrotCard
from companion.table.play import begin, step

QUICK = NewEvening("v65", Quick(999, tuple(QuickHorse(name, "0") for name in "ABCDEF")))


def bytes_kept(opening, commands, count):
    tracemalloc.start()
    play = begin(opening, 1)
    for seq, command in enumerate(itertools.islice(itertools.cycle(commands), count), 2):
        play, _ = step(play, command, seq)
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
