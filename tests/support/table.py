"""A table that tests play at, on a clock that they turn."""

import json
import time
from types import MappingProxyType

import pytest

from companion.storage.journal import Journal
from companion.table.history import History
from companion.table.keys import Unconfirmed
from companion.table.table import Table, fresh_id
from companion.table.throws import Sighting


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now

    def wait(self, seconds):
        self.now += seconds


def press_twice(table, key):
    """A drastic key, which asks before it acts. Returns its question."""
    with pytest.raises(Unconfirmed) as asked:
        table.press(key, fresh_id())
    table.press(key, fresh_id(), confirmed=asked.value.confirm)
    return str(asked.value)


class Player:
    """Things done at the table, by whatever way `send` and `state` reach it."""

    sender = "first phone"
    clock = staticmethod(time.monotonic)

    @property
    def seen(self):
        return self.state["seq"]

    @property
    def envelope(self):
        """As on the page, each command says who sends it, when, and what they were looking at."""
        now = 1000 * (self.clock() + 777 * len(self.sender or ""))  # each phone's clock is its own
        return {"seen": self.seen, "given_at": now, "sent_at": now} | ({"sender": self.sender} if self.sender else {})

    def command(self, kind, **fields):
        return self.send({"id": fresh_id(), "type": kind, **self.envelope, **fields})

    def roll(self, *totals):
        for total in totals:
            self.command("roll", total=total)

    def undo(self):
        self.command("undo")

    def next(self):
        self.command("next")

    def correct(self, roll, total):
        self.command("correct", roll=roll, total=total)

    def seat(self, *names):
        for name in names:
            self.command("join", name=name)

    def place(self, player, value, bet, square=0, **more):
        self.command("place", player=player, value=value, bet=bet, square=square, **more)

    @property
    def money(self):
        return {standing["name"]: standing["money"] for standing in self.state["sheet"]["standings"]}

    @property
    def race(self):
        return self.state["race"]

    @property
    def totals(self):
        return [entry["total"] for entry in self.race["log"]]

    def space(self, horse):
        return self.race["positions"][str(horse)]


class Phone(Player):
    """A host's phone. It sees the table only when it looks, and says with each command what it saw."""

    def __init__(self, table, name=None):
        self.table, self.sender, self.clock = table, name, table.clock
        self.look()

    def look(self):
        self.state = self.table.state
        return self

    @property
    def envelope(self):
        return super().envelope | {"seen_id": self.state["entry_id"]}

    def tap(self, kind, **fields):
        """A command that waits in the outbox. Call what is returned, and it arrives."""
        command = {"id": fresh_id(), "type": kind, **self.envelope, **fields}
        return lambda **more: self.send(command | {"sent_at": self.envelope["sent_at"]} | more)

    def send(self, command):
        return self.table.send(self.envelope | command)


class Script(Player):
    """A program that does not say what it saw."""

    envelope = MappingProxyType({})

    def __init__(self, table):
        self.send = table.send


class TableTop(Player, Table):
    def __init__(self, path, clock):
        self.path = path
        super().__init__(Journal(path), clock)

    def send(self, command):
        return self.submit(command)

    @property
    def seen(self):
        return self.snapshot.seq

    @property
    def state(self):
        return json.loads(self.snapshot.json)

    @property
    def latest(self):
        return [moment.kind for moment in self.snapshot.recent[-1].moments]

    @property
    def history(self):
        return History(self, self.path.parent)

    def entries(self, game):
        return self._journal.of_game(game)

    def throw(self, *faces, doubt=None, after=1.0, **seen):
        """Dice come to rest under the camera."""
        self.clock.wait(after)
        return self.see(Sighting(faces, doubt, **seen)).verdict

    def restart(self):
        self.close()
        self.__init__(self.path, self.clock)
