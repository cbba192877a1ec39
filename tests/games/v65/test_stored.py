"""Stored commands keep their meaning: those of the first release, and those that are marked `afresh`."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion.games.catalogue import GAMES
from companion.table.parsing import parse_for_game
from companion.table.play import begin, step
from tests.support.table import TableTop
from tests.support.v65 import BOX, CARDS

V65 = GAMES["v65"]


def test_a_frozen_series_and_a_frozen_game_with_late_mends(tmp_path, clock):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as journal:
        journal.executescript((Path(__file__).parents[2] / "samples/journal-1-v65.sql").read_text())
    with closing(TableTop(tmp_path / "journal.sqlite", clock)) as table:
        game, series = (table.history.export(number) for number in table.games(None, 2))
    assert {one.name: one.money for one in game["standings"]} == {"Bo": 33550, "Di": 32801, "Ada": 30800, "Cy": 30600}
    assert (game["winners"], game["ticks"]) == (("Horse 7",), {"Ada": 0, "Bo": 1, "Cy": 0, "Di": 1})
    assert {one.name: one.money for one in series["standings"]} == {"Cy": 2, "Bo": 1, "Ada": 0}
    assert series["races"][0]["positions"] == {"Bo": 9, "Ada": 0, "Cy": 9}


def test_commands_stored_without_afresh_change_only_what_they_did():
    play = begin(parse_for_game({"type": "new-game", "game": "v65", "players": ["Ada", "Bo"], "box": BOX}, V65), 1)

    def stored(kind, **fields):
        nonlocal play
        play, _ = step(play, parse_for_game({"type": kind, **fields}, V65), 2)
        return play.state

    stored("buy", number=2, player="Ada", price=8000)
    stored("buy", number=3, player="Bo", price=2000)
    assert stored("mend", entry=3, amount=8500).cash("Ada") == 73_500
    corrected = BOX | {"horses": [CARDS[2] | {"lowest": "5-"}, CARDS[3]]}
    assert stored("box", box=corrected).worth(2) == 3200
    for _ in range(3):
        stored("next", overrule=True)
    stored("form", number=3, form="5+")
    stored("roll", trot=4)
    stored("card", by=3)
    assert stored("strike", roll=1).log.race.trotters[0].progress == 3
    stored("roll", trot=5)
    stored("card", by=2)
    assert stored("card", effect="miss").log.race.trotters[0].progress == 7
    stored("home", horse="Horse 2")
    stored("stake", player="Bo", number=3, amount=700)
    stored("odds", times=3.5)
    stored("home", horse="Horse 3", place=1)
    cash = stored("next").cash("Bo")
    assert cash == 65_000 - 2000 - 100 + 3001 - 700 + 2450
    stake = next(posting.entry for posting in play.state.ledger if posting.kind == "stake")
    stored("mend", entry=stake, amount=0)
    stored("box", box=corrected | {"races": [race | {"fee": 900} for race in BOX["races"]]})
    stored("pay", player="Ada", amount=1)
    after = stored("undo")
    assert (after.cash("Bo"), after.ticks["Bo"], after.difference.money) == (cash + 700, 1, {})
