"""What passes from game to game is never lost, in whatever order games are resumed and edited."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.catalogue import GAMES
from companion.games.v65.demo import demo_move
from companion.storage.journal import Entry, Journal
from tests.support.table import Clock, TableTop
from tests.support.v65 import BOX


class VipCards:
    """Each of its named things is a VIP card."""

    def __init__(self, table):
        self.table = table

    def begin(self):
        return self.table.command("new-game", game="ready-set-bet").play.number

    def finish(self):
        for _ in range(4):
            self.table.roll(*[4] * 6)
            self.table.next()

    @property
    def names(self):
        return {int(card["id"]): card["name"] for card in self.table.state["vip_cards"]}

    def name(self, number, name):
        cards = [{"kind": "share", "id": str(n), "name": own} for n, own in (self.names | {number: name}).items()]
        self.table.command("vip-cards", cards=cards)


class Horses(VipCards):
    """Each is a horse of V65's box."""

    def begin(self):
        horses = [{"name": name, "form": "0"} for name in ("Ada", "Bo")]
        quick = {"length": 1, "horses": horses, "series": True}
        return self.table.command("new-game", game="v65", quick=quick).play.number

    def finish(self):
        for _ in range(100):
            if self.table.state["step"] == "game-over":
                return
            move = demo_move(self.table.snapshot.state, lambda below: 0)
            self.table.give(move or GAMES["v65"].dice.throw(2), "automatic")
        pytest.fail(f"The series is stuck at {self.table.state['step']}.")

    @property
    def names(self):
        return {card["number"]: card["name"] for card in self.table.state["box"]["horses"]}

    def name(self, number, name):
        cards = [BOX["horses"][n - 1] | {"name": own} for n, own in (self.names | {number: name}).items()]
        self.table.command("box", box={"horses": cards})


both = pytest.mark.parametrize("kind", [VipCards, Horses])


@both
def test_an_edit_in_an_older_game_outlasts_one_in_a_newer_game_that_is_put_back(table, kind):
    box = kind(table)
    older = box.begin()
    box.name(1, "First")
    newer = box.begin()
    box.finish()
    table.command("resume", number=older)
    box.name(1, "Sølvpil")
    box.name(2, "Second")
    table.command("resume", number=newer)
    box.name(3, "Third")
    table.restart()
    box.begin()
    assert box.names == {1: "Sølvpil", 2: "Second", 3: "Third"}


@both
@settings(max_examples=15)
@given(deeds=st.lists(st.tuples(st.sampled_from(["begin", "finish", "resume", "name"]), st.integers(1, 4)), min_size=8))
def test_a_new_game_has_the_latest_name_of_each(tmp_path_factory, kind, deeds):
    table = TableTop(tmp_path_factory.mktemp("table") / "journal.sqlite", Clock())
    box, latest = kind(table), {}
    games = [box.begin()]
    for count, (deed, number) in enumerate(deeds):
        if deed == "name":
            latest[number] = f"Name {count}"
            box.name(number, latest[number])
        elif deed == "resume":
            table.command("resume", number=games[number % len(games)])
        elif deed == "begin":
            games.append(box.begin())
        elif table.state["step"] != "game-over":
            box.finish()
    box.begin()
    assert box.names == latest
    table.close()


def test_a_game_begun_with_a_box_of_its_own_keeps_it_when_resumed(table):
    box = Horses(table)
    box.begin()
    box.name(1, "Remembered")
    own = table.command("new-game", game="v65", players=["Ada", "Bo"], box=BOX).play.number
    box.begin()
    table.command("resume", number=own)
    assert box.names[1] == "Horse 1"


@both
def test_a_damaged_entry_costs_only_its_own_edit(table, kind):
    box = kind(table)
    older = box.begin()
    box.name(1, "Kept")
    damaged = {"type": table.entries(older)[-1].command["type"], "damage": 1}
    with closing(Journal(table.path)) as journal:
        seq = journal.length + 1
        journal.append("damaged", Entry(seq, older, damaged, "page"))
        journal.append("later", Entry(seq + 1, seq + 1, {"type": "new-game", "game": "ready-set-bet"}, "page"))
    table.restart()
    box.begin()
    assert box.names == {1: "Kept"}
