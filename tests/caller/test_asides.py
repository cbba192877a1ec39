"""Words that belong to no moment of the game."""

import pytest

from companion.caller.announcer import Announcer
from companion.games.speech import Phrase
from tests.support.table import Phone

MENU = (Phrase("Menu.", "Menu."),)


class Ear:
    """A voice whose lines end only when it is told so."""

    def __init__(self, table):
        self.table, self.heard = table, []
        table.command("set", commentary="numbers")
        self.announcer = Announcer(table.snapshot, lambda: self, lambda: False)

    def duration(self, phrases):
        return 1

    def begin(self, number, line):
        self.number = number
        self.heard.append(line.spoken)
        return 60

    def hush(self):
        pass

    def stage(self, ambience, effects=()):
        pass

    def listen(self):
        self.announcer.hear(self.table.snapshot)
        self.announcer.tick(self.table.clock())
        self.table.clock.wait(1)
        return self.heard[-1]


def test_two_entries_that_count_as_one_are_said_so_after_the_total(table):
    ear = Ear(table)
    for hand in ("Ada", "Bo"):
        Phone(table, hand).roll(4)
    for _ in range(4):
        ear.listen()
        ear.announcer.finished(ear.number)
    assert ear.heard[-2:] == ["Four.", "Counted as one."]


@pytest.fixture
def ear(table):
    table.roll(7)
    return Ear(table)


def test_a_call_that_is_interrupted_is_said_again_afterwards(table, ear):
    table.roll(5)
    call = ear.listen()
    ear.announcer.say(MENU)
    assert [ear.listen(), ear.listen()] == ["Menu.", "Menu."]
    ear.announcer.finished(ear.number)
    assert ear.listen() == call


def test_a_new_roll_cuts_it_short(table, ear):
    ear.announcer.say(MENU)
    ear.listen()
    table.roll(5)
    assert ear.listen() != "Menu."


def test_what_may_not_interrupt_is_dropped_for_a_call(table, ear):
    table.roll(5)
    call = ear.listen()
    ear.announcer.say(MENU, interrupts=False)
    assert ear.listen() == call
