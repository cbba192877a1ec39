"""V65 through the same camera, box, demo and history as any game."""

import csv
import io
import random

from companion.devices.automatic_dice import AutomaticDice
from companion.devices.virtual import VirtualHost
from companion.games.spreadsheet import as_csv
from companion.table.reruns import Reruns
from tests.support.camera import TableCamera
from tests.support.footage import SEED
from tests.support.v65 import quick_race
from tests.support.waiting import until
from tools.dice.footage import Rig


def test_a_race_from_rendered_video_of_both_dice(table, tmp_path):
    quick_race(table, 14, ("Ada", "3+"), ("Bo", "5-"))
    table.next()
    rig, camera, taps = Rig(SEED, trot="numerals"), TableCamera(table, tmp_path), []
    camera.watch(rig.wait(0.2))
    throws = [(5, 2), (3, 4), (2, 6), (2, 2), (4, 3), (5, 5), (3, 2), (4, 4)]
    for trot, plain in throws:
        camera.watch(rig.throw((trot, plain), rest=0.6))
        if table.state["questions"]:
            taps.append("doubt")
            table.command("correct", roll=len(table.race["log"]), trot=trot, plain=plain)
        if table.race["cards_due"]:
            taps.append("card")
            table.command("card", by=-1)
    assert [(entry["trot"], entry["plain"]) for entry in table.race["log"]] == throws
    assert (table.race["positions"], table.race["arriving"]) == ({"Bo": 12, "Ada": 16}, ["Ada"])
    assert taps.count("card") == 1 and taps.count("doubt") <= 1
    table.next()
    assert table.race["order"] == ["Ada", "Bo"]


def test_a_race_from_the_firmwares_keys_alone(pico, daemon):
    daemon.start(box=pico.port)
    quick_race(daemon, 10)
    until(lambda: daemon.health("box")["condition"] == "ok")
    # Bo draws -2 and Cy misses a turn. Ada is confirmed at the line, and so is Bo, who is 3 further than was counted.
    pico.press(5, 4, 7, 3, 9, 3, "undo", 5, "next", 5, 12, "next")
    until(lambda: daemon.race["status"] == "finished", lambda: daemon.race)
    assert (daemon.race["order"], daemon.race["positions"]) == (["Ada", "Bo", "Cy"], {"Ada": 10, "Bo": 10, "Cy": 3})
    # Cy's green pawn, on field 3 of 10.
    until(lambda: any(green > 100 and red == blue == 0 for red, green, blue in pico.pixels[40:52]))


def test_the_demo_plays_a_whole_game_from_a_box_marked_as_made_up_and_history_has_it(table, clock):
    host, dice = VirtualHost(table, "v65", random.Random(1)), AutomaticDice(table, random.Random(1))
    while table.snapshot.state.step != "game-over":
        host.act()
        clock.wait(1.3)
        dice.tick()
    assert table.state["box"]["made_up"]
    export = table.history.export(table.snapshot.play.number)
    assert export["over"] and len(export["winners"]) == len(export["races"]) == 6

    rows = csv.DictReader(io.StringIO(as_csv(table.snapshot.game.views.record(table.snapshot.state).rows)))
    balances = {row["player"]: int(row["balance"]) for row in rows if row["player"]}
    assert balances == {standing["name"]: standing["money"] for standing in export["standings"]}

    reruns = Reruns(table)
    reruns.show(table.snapshot.play, 2)
    while reruns.shown.status == "running":
        assert reruns.shown.json
        clock.wait(1)
        reruns.tick()
    assert reruns.shown.track.winner == export["winners"][1]

    quick_race(table)
    assert not table.state["box"]["horses"], "the demo's box must not pass for the owner's"
