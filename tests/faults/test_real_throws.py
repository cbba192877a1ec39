"""Real dice, entered from every kind of control, with bounce, outages and resending. `make soak` sets EVENINGS.

The test knows which real throw each entry is for. Whenever the table says that it took two entries for one, and they
were two, somebody makes them two. Its questions are answered. In the end the race must be the real throws, in their
order.
"""

import heapq
import os
import random
from collections import Counter
from itertools import count

import pytest

from companion.games.ready_set_bet.race.horses import FINISH
from companion.games.ready_set_bet.race.race import run
from companion.table.table import fresh_id
from tests.support.runtime import runtime_for
from tests.support.table import Clock, Phone, TableTop
from tests.support.v65 import quick_race
from tests.support.worn_keys import WornKeypad, WornNumpad

EVENINGS = int(os.environ.get("EVENINGS", 5))
THROWS = 24
HANDS = ("page", "keyboard", "numpad", "keys")
HABITS = ("one hand", "in turn", "two enter each", "camera, and a hand for what it misses", "camera and a hand")


class Race:
    def __init__(self, table, game, chance, tally):
        self.table, self.clock, self.chance, self.tally = table, table.clock, chance, tally
        self.field, values = ("total", (5, 6, 7, 8, 10)) if game == "ready-set-bet" else ("trot", (2, 3, 4, 5))
        if game == "v65":
            quick_race(table, 999)
        table.next()
        controls = runtime_for(table).controls
        self.pads = {"numpad": WornNumpad(controls), "keys": WornKeypad(controls)}
        self.phones = {name: Phone(table, name) for name in ("page", "keyboard")}
        self.outboxes, self.cut_off = {name: [] for name in self.phones}, dict.fromkeys(self.phones, False)
        races = ([chance.choice(values) for _ in range(THROWS)] for _ in count())
        # No horse comes near the finish, even while a throw is out of its place.
        self.throws = next(throws for throws in races if game == "v65" or max(run(throws).positions) < FINISH - 3)
        self.real = {}  # for each roll's id, the number of its real throw
        self.plan, self.order = [], count()

    def at(self, when, deed, *details):
        heapq.heappush(self.plan, (when, next(self.order), deed, details))

    def play(self, habit):
        chance, pace, when = self.chance, self.chance.choice([1.1, 2.5]), self.clock()
        hands = chance.sample(HANDS, 3 if habit == "in turn" and chance.random() < 0.5 else 2)
        for number in range(THROWS):
            when += pace * chance.uniform(0.9, 1.2)
            missed = habit == HABITS[3] and number > 2 and chance.random() < 0.15
            if "camera" in habit:
                self.at(when - 0.5, self.table.dice_taken)
                if not missed:
                    self.at(when + 0.2, self.camera, number)
            entering = {"in turn": [hands[number % len(hands)]], "two enter each": hands, HABITS[3]: hands[:missed]}
            for hand in entering.get(habit, hands[:1]):
                self.at(when + chance.uniform(0.15, 0.4) + 0.3 * missed, self.enter, hand, number)
            if number > 3 and chance.random() < 0.12 and habit != HABITS[3]:
                self.at(when, self.cut_off.update, {(name := chance.choice(list(self.phones))): True})
                self.at(when + pace * chance.uniform(1, 3), self.reconnect, name)
        while self.plan:
            when, _, deed, details = heapq.heappop(self.plan)
            self.clock.wait(max(0, when - self.clock()))
            deed(*details)

    def camera(self, number):
        value = self.throws[number]
        faces = (value, 3) if self.field == "trot" else (value - 4, 4)
        self.arrives("camera", number, lambda: self.table.throw(*faces, after=0, marked_first=True))

    def enter(self, hand, number):
        value = self.throws[number]
        if hand in self.pads:
            bounce = self.chance.choice([(), (10, 10), (5, 5, 20, 5)])
            return self.arrives(hand, number, lambda: self.pads[hand].press(value, held=30, bounce=bounce))
        phone = self.phones[hand] if self.cut_off[hand] else self.phones[hand].look()
        tap = phone.tap("roll", **{self.field: value}) if hand == "page" else phone.tap("press", key=str(value))
        self.outboxes[hand].append((number, tap))
        return self.cut_off[hand] or self.reconnect(hand)

    def reconnect(self, name):
        self.tally["late"] += self.cut_off[name] and len(self.outboxes[name])
        self.cut_off[name] = False
        while self.outboxes[name]:
            number, tap = self.outboxes[name].pop(0)
            self.arrives(name, number, tap)
            if self.chance.random() < 0.2:  # the answer was lost
                before = self.table.snapshot
                tap()
                assert self.table.snapshot is before

    def arrives(self, hand, number, entry):
        seq = self.table.snapshot.seq
        entry()
        snapshot = self.table.snapshot
        assert snapshot.seq == seq + 1, "one entry, however the key bounced"
        self.tally[hand] += 1
        if snapshot.play.place_of(snapshot.seq):
            self.real[snapshot.seq] = number
            self.tally["put in its place"] += snapshot.play.place_of(snapshot.seq) < snapshot.state.throws
            for question in snapshot.questions:
                self.tally["asked"] += 1
                self.table.command("correct", roll=question.roll, **{self.field: self.throws[number]})
            return
        assert self.table.state["merged"]["seq"] == snapshot.seq, "what does not count by itself is told of"
        self.tally["merged"] += 1
        if self.real[snapshot.merge.roll_id] != number:
            self.tally["made two"] += 1
            self.table.send({"id": fresh_id(), "type": "split"})
            self.real[self.table.snapshot.seq] = number


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("game", ["ready-set-bet", "v65"])
def test_the_race_is_the_real_throws_in_their_order(tmp_path, game, habit):
    tally = Counter()
    for seed in range(EVENINGS):
        (folder := tmp_path / str(seed)).mkdir()
        table = TableTop(folder / "journal.sqlite", Clock())
        race = Race(table, game, random.Random(seed), tally)
        race.play(habit)
        assert [race.real[roll_id] for roll_id in table.snapshot.play.rolls] == list(range(THROWS)), seed
        assert [entry[race.field] for entry in table.race["log"]] == race.throws, seed
        table.close()
    assert sum(bool(tally[hand]) for hand in HANDS) > 2
    assert tally["made two"] + tally["asked"] < 0.03 * EVENINGS * THROWS, "the table's own judgement is seldom wrong"
    assert tally["put in its place"] or habit != "in turn"
