"""Fingers on the keys, and eyes on the display."""

from companion.health import working
from companion.table.table import fresh_id
from tests.support.runtime import runtime_for


class Fingers:
    def __init__(self, table, **settings):
        self.runtime = runtime_for(table, **settings)
        self.runtime.supervisor.tell("display", working())

    def press(self, *keys, after=0.3):
        """Returns what the last one's presser is told."""
        told = None
        for key in keys:
            self.runtime.table.clock.wait(after)
            told = self.runtime.controls.press(str(key), fresh_id(), "keys")
        return told

    @property
    def screen(self):
        return self.runtime.controls.screen()

    def choose(self, *options):
        for option in options:
            self.press(*["b"] * ((self.screen.options.index(option) - self.screen.chosen) % len(self.screen.options)))
            self.press("next")
