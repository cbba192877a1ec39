"""Two hosts, the box and the camera, on a network that delays, repeats and drops. `make soak` sets EVENINGS.

The test keeps its own list of the rolls, each with a tag, and changes it only as each accepted command's sender
meant. The table must agree with that list after every step. That the page names each command which got no answer
is in tests/web/test_many_hands.py.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import count

import pytest

from companion.errors import Refused
from companion.table.seen import TooSoon
from companion.table.table import fresh_id
from companion.table.throws import CORRECTION
from tests.support.table import Clock, Script, TableTop
from tests.support.v65 import quick_race

EVENINGS = int(os.environ.get("EVENINGS", 12))


@dataclass
class Tap:
    command: dict
    means: str
    tag: int | None = None  # of the roll that was tapped
    value: int | None = None
    answer: str | None = None


class Evening:
    def __init__(self, table, game, chance):
        self.table, self.chance, self.tags = table, chance, count()
        self.field, self.values = ("total", range(5, 10)) if game == "ready-set-bet" else ("trot", range(2, 6))
        self.rolls = []  # tag, value
        self.past = []  # before each entry that undo can take back: the rolls, and that entry's own tag
        self.mended, self.by_camera = set(), {}  # tags; tags and when
        self.screens, self.flying, self.tally = {}, {"Ada": [], "Bo": []}, Counter()
        if game == "v65":
            quick_race(table, 999)
        table.next()
        self.look("Ada"), self.look("Bo")

    def look(self, host):
        self.screens[host] = (self.table.snapshot.seq, list(self.rolls), self.past[-1][1] if self.past else None)

    def tap(self, host):
        seq, rolls, top = self.screens[host]
        value, means = (
            self.chance.choice(self.values),
            self.chance.choice(["roll", "roll", "correct", "strike", "undo"]),
        )
        place = self.chance.randrange(max(0, len(rolls) - 4), len(rolls)) if rolls else None
        fields, tag = {self.field: value}, None
        if means == "undo":
            if top is None or self.flying[host] or self.acted_since(host, seq):
                return
            fields, tag = {}, top
        elif means != "roll":
            if place is None:
                return
            fields, tag = {"roll": place + 1, **(fields if means == "correct" else {})}, rolls[place][0]
        command = {"id": fresh_id(), "type": means, "seen": seq, "sender": host, **fields}
        self.flying[host].append(Tap(command, means, tag, value))

    def acted_since(self, host, seq):
        return any(entry.seq > seq and entry.source.endswith(host) for entry in self.table.entries(self.number))

    @property
    def number(self):
        return self.table.snapshot.play.number

    def arrive(self, host):
        """A page sends one at a time, in order. A request may be lost, or its answer, and then it comes again."""
        if not self.flying[host]:
            return
        tap, luck, before = self.flying[host][0], self.chance.random(), self.table.snapshot
        if luck < 0.1:
            self.flying[host].pop(0)
            assert self.table.has(tap.command["id"]) == (tap.answer in ("taken", "echo")), "the page can find out"
            self.tally["given up"] += 1
            return
        try:
            answer = "echo" if self.table.send(tap.command).echoed else "taken"
        except Refused as refusal:
            answer = "too soon" if isinstance(refusal, TooSoon) else "refused"
            assert str(refusal).endswith(".") and self.table.snapshot is before
        if tap.answer in ("taken", "echo"):
            assert (answer, self.table.snapshot) == (tap.answer, before)
            self.tally["repeated"] += 1
        elif answer == "taken":
            self.did(tap)
        elif answer == "echo":
            assert tap.value in [value for _, value in self.rolls]
        elif answer == "too soon":
            assert tap.means != "roll"
        elif tap.means != "undo":
            self.could_not(tap)
        tap.answer = answer
        self.tally[answer, tap.means, tap.command["seen"] < before.seq] += 1
        if luck > 0.3:
            self.flying[host].pop(0)

    def could_not(self, tap):
        """Play going on is no reason to refuse."""
        changed = tap.tag not in dict(self.rolls) or tap.tag in self.mended
        assert self.table.race["status"] == "finished" or (tap.means != "roll" and changed)

    def did(self, tap):
        tags = [tag for tag, _ in self.rolls]
        if tap.means == "undo" and self.past[-1][1] == tap.tag:
            self.rolls = self.past.pop()[0]
        elif tap.means == "roll":
            self.thrown(tap.value)
        else:
            put = [(tap.tag, tap.value)] if tap.means == "correct" else []
            place = tags.index(tap.tag)
            self.entered([*self.rolls[:place], *put, *self.rolls[place + 1 :]], next(self.tags), tap.tag)

    def entered(self, rolls, tag, mended=None):
        self.past.append((self.rolls, tag))
        self.mended.add(mended)
        self.rolls = rolls

    def thrown(self, value):
        if self.table.latest[0] == "corrected":  # a key straight after the camera
            place = self.table.snapshot.recent[-1].moments[0].roll - 1
            tag = self.rolls[place][0]
            assert self.table.clock() - self.by_camera[tag] <= CORRECTION
            self.entered([*self.rolls[:place], (tag, value), *self.rolls[place + 1 :]], next(self.tags), tag)
        else:
            self.entered([*self.rolls, (tag := next(self.tags), value)], tag)

    def box(self):
        value = self.chance.choice(self.values)
        self.table.press(str(value), fresh_id())
        if not self.table.snapshot.echoed:
            self.thrown(value)

    def camera(self):
        value = self.chance.choice(self.values)
        faces = (value, 3) if self.field == "trot" else (value - 4, 4)
        if self.table.throw(*faces, after=self.chance.choice([0.1, 1.2]), marked_first=True) == "counted":
            self.thrown(value)
            self.by_camera[self.rolls[-1][0]] = self.table.clock()
        elif self.table.state["questions"]:
            Script(self.table).undo()


@pytest.mark.parametrize("game", ["ready-set-bet", "v65"])
def test_every_accepted_command_did_what_its_sender_saw(tmp_path, game):
    tally = Counter()
    for seed in range(EVENINGS):
        table, chance = TableTop(tmp_path / f"{seed}.sqlite", Clock()), random.Random(seed)
        evening = Evening(table, game, chance)
        while len(evening.rolls) < 25 and table.snapshot.seq < 150:
            hosts = [
                partial(act, host) for act in (evening.look, evening.tap, evening.arrive) for host in ("Ada", "Bo")
            ]
            chance.choices([*hosts, evening.box, evening.camera, table.restart], [12] * 4 + [18] * 2 + [7, 7, 1])[0]()
            table.clock.wait(chance.choice([0.05, 0.3]))
            if table.race["status"] == "finished":
                break
            assert [entry[evening.field] for entry in table.race["log"]] == [value for _, value in evening.rolls], seed
        tally += evening.tally
        table.close()
    stale = [(answer, means, True) for answer in ("taken", "refused") for means in ("correct", "strike", "undo")]
    assert all(
        tally[kind] for kind in (*stale, ("taken", "roll", True), ("echo", "roll", True), "repeated", "given up")
    )
